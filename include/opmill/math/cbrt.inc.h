/* The template behind cbrt.h. |x| = 8^n z with z in [1, 8). One step of Halley's method, on an
 * exact residual, triples the bits of a polynomial guess at cbrt(z). */

V_MATH vf VF(v_cbrt)(vf x) {
    const vf mantissa = VF(v_mantissa)(x);
    const vf centred = VF(v_exponent)(x) - 1;
    const vf n = VF(v_rint)(centred * VK(1.0 / 3));
    const vf j = VF(v_fma)(n, VK(-3), centred);
    const vf z = VF(v_scale_biased)(mantissa, j + (1 + VF(v_scale_bias)));
    const vf guess = VF(v_estrin)(mantissa, V_TERMS(VF(v_cbrt_poly))) *
                     VF(v_horner)(j, V_TERMS(VF(v_cbrt_steps)));
    const vfx2 square = VF(v_two_product)(guess, guess);
    const vf residual = VF(v_fma)(-square.low, guess, VF(v_fma)(-square.high, guess, z));
    const vf root = VF(v_fma)(guess, residual / VF(v_fma)(square.high, guess + guess, z), guess);
    const vf scaled = VF(v_or_sign)(VF(v_scale_biased)(root, n + VF(v_scale_bias)), x);
    const vf size = VF(v_abs)(x);
    const vm ordinary = VM(m_and)(VF(v_less)(VK(0), size), VF(v_less)(size, VK(__builtin_inf())));
    return VF(v_select)(ordinary, scaled, x);
}
