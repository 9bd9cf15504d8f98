/* The template behind gamma.h.
 *
 * From 1/2 to 8 each function is a piecewise polynomial times factors that hold its zeros. Smaller
 * arguments are raised by 1, larger ones take Stirling's series, and negative ones are reflected.
 */

/* For x in [1/2, 8). */
V_INLINE vf VF(v_gamma_piecewise)(vf x, const vf_lane *table, int count) {
    return VF(v_piecewise)(x, VF(v_quarter_octave)(4 * x), table, count);
}

/* lgamma(1 + t), for t in [-1/2, 7). */
V_INLINE vf VF(v_lgamma1p)(vf t) {
    return VF(v_fma)(t, t, -t) * VF(v_gamma_piecewise)(1 + t, V_TERMS(VF(v_lgamma_pieces)));
}

/* lgamma(a) - ((a - 1/2) log(a) - a + log(2 pi) / 2), for a >= 6. */
V_INLINE vf VF(v_stirling_rest)(vf a) {
    const vf inverse = 1 / a;
    return inverse * VF(v_horner)(inverse * inverse, V_TERMS(VF(v_lgamma_series)));
}

/* sin(pi f) / pi, for f in [-1/2, 1/2]. */
V_INLINE vf VF(v_gamma_sine)(vf f) {
    const vf square = f * f;
    return VF(v_fma)(f * square, VF(v_horner)(square, V_TERMS(VF(v_gamma_sine_poly))), f);
}

/* Whether a, whose distance from the nearest whole number is f, is whole or infinite. */
V_INLINE vm VF(v_gamma_is_pole)(vf a, vf f) {
    return VM(m_or)(VF(v_equal)(f, VK(0)), VF(v_equal)(a, VK(__builtin_inf())));
}

V_CALLED vf VF(v_lgamma)(vf x) {
    const vf a = VF(v_abs)(x);
    const vm small = VF(v_less)(a, VK(0.5));
    const vf log_a = VF(v_log)(a);
    const vf stirling =
        VF(v_fma)(a - VK(0.5), log_a - 1, VF(v_stirling_rest)(a) + VF(v_stirling_constant));
    const vf raised =
        VF(v_select)(VF(v_less)(a, VK(8)), VF(v_lgamma1p)(VF(v_select)(small, a, a - 1)), stirling);
    const vf positive = VF(v_select)(small, raised - log_a, raised);
    const vm negative = VF(v_less)(x, VK(0));
    if (!VM(m_any)(negative))
        return positive;

    /* |Gamma(-a)| Gamma(1 + a) = pi / |sin(pi a)|. */
    const vf f = VF(v_abs)(a - VF(v_rint)(a));
    const vf sine = VF(v_gamma_sine)(f);
    const vf reflected = (0 - VF(v_log)(VF(v_select)(small, sine, sine * a))) - raised;
    return VF(v_select)(negative,
                        VF(v_select)(VF(v_gamma_is_pole)(a, f), VK(__builtin_inf()), reflected),
                        positive);
}

V_CALLED vf VF(v_digamma)(vf x) {
    const vf a = VF(v_abs)(x);
    const vm small = VF(v_less)(a, VK(0.5));
    const vf inverse = 1 / a;
    const vf series = VF(v_horner)(inverse * inverse, V_TERMS(VF(v_digamma_series)));
    const vf stirling = VF(v_fma)(-inverse, VF(v_fma)(inverse, series, VK(0.5)), VF(v_log)(a));
    const vf root = VF(v_select)(small, VK(VF(v_digamma_root)[0] - 1), VK(VF(v_digamma_root)[0]));
    const vf fit =
        ((a - root) - VF(v_digamma_root)[1]) *
        VF(v_gamma_piecewise)(VF(v_select)(small, 1 + a, a), V_TERMS(VF(v_digamma_pieces)));
    const vf raised = VF(v_select)(VF(v_less)(a, VK(8)), fit, stirling);
    const vf positive = VF(v_select)(small, raised - VF(v_copysign)(inverse, x), raised);
    const vm negative = VF(v_less)(x, VK(0));
    if (!VM(m_any)(negative))
        return positive;

    /* digamma(-a) = digamma(1 + a) + pi cot(pi a). */
    const vf f = a - VF(v_rint)(a);
    const vf cosine = VF(v_gamma_sine)(VK(0.5) - VF(v_abs)(f)) * VF(v_gamma_pi);
    const vf reflected =
        VF(v_select)(small, raised, raised + inverse) + cosine / VF(v_gamma_sine)(f);
    return VF(v_select)(negative,
                        VF(v_select)(VF(v_gamma_is_pole)(a, f), VK(__builtin_nan("")), reflected),
                        positive);
}
