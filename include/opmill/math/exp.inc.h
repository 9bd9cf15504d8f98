/* The template behind exp.h.
 *
 * With k = x / ln(2) rounded to sixteenths and r = x - k ln(2), exp(x) = 2^k exp(r). The fraction
 * of k picks a power from a table that fits in registers, and |r| <= ln(2) / 32 needs few terms.
 * k travels with v_scale_bias added, which makes it both the table's index and the scale.
 */

/* NaN passes through. */
V_INLINE vf VF(v_exp_clamp)(vf x, vf_lane limit) {
    return VF(v_pick_less)(VK(limit), VF(v_pick_greater)(VK(-limit), x));
}

V_INLINE vf VF(v_exp_biased)(vf x) {
    return VF(v_fma)(x, VK(VF(v_exp_log2e)), VK(VF(v_scale_bias)));
}

/* x - k ln(2). The first step is exact. */
V_INLINE vf VF(v_exp_remainder)(vf x, vf biased) {
    const vf k = biased - VF(v_scale_bias);
    return VF(v_fma)(k, VK(-VF(v_exp_ln2_low)), VF(v_fma)(k, VK(-VF(v_exp_ln2_high)), x));
}

/* (exp(r) - 1) / r, from the coefficients of (exp(r) - 1 - r) / r^2. */
V_INLINE vf VF(v_exp_slope)(vf r, const vf_lane *c, int count) {
    return VF(v_fma)(VF(v_horner)(r, c, count), r, VK(1));
}

/* 2^(k - floor(k)) * (1 + r * slope). Only the last rounding is of full size. */
V_INLINE vf VF(v_exp_fraction)(vf biased, vf r, vf slope) {
    const vf power = VF(v_lookup16)(VF(v_exp_powers), (vu)biased);
    const vf tail = VF(v_lookup16)(VF(v_exp_tails), (vu)biased);
    return VF(v_fma)(power, VF(v_fma)(r, slope, tail), power);
}

/* The same for exp(r), with a polynomial whose error is negligible, for results that are worked on
 * further. In f32 exp's own already is. */
V_INLINE vf VF(v_exp_fine_fraction)(vf biased, vf r) {
    const vf slope = VF(v_exp_slope)(r, V_TERMS(V_BY_TYPE(v_exp_poly_f32, v_expm1_poly_f64)));
    return VF(v_exp_fraction)(biased, r, slope);
}

V_MATH vf VF(v_exp)(vf x) {
    x = VF(v_exp_clamp)(x, V_BY_TYPE(105, 746));
    const vf biased = VF(v_exp_biased)(x);
    const vf r = VF(v_exp_remainder)(x, biased);
    const vf slope = VF(v_exp_slope)(r, V_TERMS(VF(v_exp_poly)));
    return VF(v_scale_biased)(VF(v_exp_fraction)(biased, r, slope), biased);
}

V_MATH vf VF(v_exp2)(vf x) {
    x = VF(v_exp_clamp)(x, V_BY_TYPE(151, 1076));
    const vf biased = x + VF(v_scale_bias);
    const vf r = x - (biased - VF(v_scale_bias));
    const vf slope = VF(v_horner)(r, V_TERMS(VF(v_exp2_poly)));
    return VF(v_scale_biased)(VF(v_exp_fraction)(biased, r, slope), biased);
}

/* Up to this size of x, exp(x) and 2^k are normal. */
static const vf_lane VF(v_exp_normal_limit) = V_BY_TYPE(87, 708);

/* (2^k - 1) + 2^k expm1(r): wherever the subtraction cancels, it is exact. */
V_INLINE vf VF(v_expm1_moderate)(vf x) {
    const vf clamped = VF(v_pick_greater)(VK(-40), x);
    const vf biased = VF(v_exp_biased)(clamped);
    const vf power = VF(v_scale_biased)(VF(v_lookup16)(VF(v_exp_powers), (vu)biased), biased);
    const vf tail = VF(v_lookup16)(VF(v_exp_tails), (vu)biased);
    /* The tail joins r, since its product with r counts here. */
    const vf k = biased - VF(v_scale_bias);
    const vf r =
        VF(v_fma)(k, VK(-VF(v_exp_ln2_high)), clamped) + VF(v_fma)(k, VK(-VF(v_exp_ln2_low)), tail);
    const vf rest = VF(v_fma)(r * r, VF(v_estrin)(r, V_TERMS(VF(v_expm1_poly))), r);
    return VF(v_or_sign)(VF(v_fma)(power, rest, power - 1), x);
}

V_COLD vf VF(v_expm1_anywhere)(vf x, vm large) {
    return VF(v_select)(large, VF(v_exp)(x), VF(v_expm1_moderate)(x));
}

V_MATH vf VF(v_expm1)(vf x) {
    const vm large = VF(v_less)(VK(VF(v_exp_normal_limit)), x);
    if (V_RARELY(VM(m_any)(large)))
        return VF(v_expm1_anywhere)(x, large);
    return VF(v_expm1_moderate)(x);
}

V_INLINE vf VF(v_scaled_exp_moderate)(vf factor, vf x, vf low) {
    const vf biased = VF(v_exp_biased)(x);
    const vf fraction = VF(v_exp_fine_fraction)(biased, VF(v_exp_remainder)(x, biased) + low);
    return factor * VF(v_scale_biased)(fraction, biased);
}

/* The factor's exponent joins k, so that only the result is ever scaled. */
V_COLD vf VF(v_scaled_exp_anywhere)(vf factor, vf x, vf low, vm large) {
    const vf clamped = VF(v_exp_clamp)(x, V_BY_TYPE(200, 1500));
    const vf correction = VF(v_select)(VF(v_equal)(clamped, x), low, VK(0));
    const vf biased = VF(v_exp_biased)(clamped);
    const vf r = VF(v_exp_remainder)(clamped, biased) + correction;
    const vf product = VF(v_mantissa)(factor) * VF(v_exp_fine_fraction)(biased, r);
    const vf exponent = VF(v_floor)(biased - VF(v_scale_bias)) + VF(v_exponent)(factor);
    const vf scaled = VF(v_or_sign)(VF(v_scale)(product, exponent), factor);

    /* A zero, infinite or NaN factor is changed only by an x that is not finite. */
    const vf size = VF(v_abs)(factor);
    const vf infinity = VK(__builtin_inf());
    const vm ordinary = VM(m_and)(VF(v_less)(VK(0), size), VF(v_less)(size, infinity));
    const vf limit =
        VF(v_select)(VF(v_less)(VF(v_abs)(x), infinity), VK(1), VF(v_pick_greater)(VK(0), x));
    return VF(v_select)(large, VF(v_select)(ordinary, scaled, factor * limit),
                        VF(v_scaled_exp_moderate)(factor, x, low));
}

V_MATH vf VF(v_scaled_exp)(vf factor, vf x, vf low) {
    const vm large = VF(v_less)(VK(VF(v_exp_normal_limit)), VF(v_abs)(x));
    if (V_RARELY(VM(m_any)(large)))
        return VF(v_scaled_exp_anywhere)(factor, x, low, large);
    return VF(v_scaled_exp_moderate)(factor, x, low);
}
