/* The template behind erfc.h. */

/* exp(a^2) erfc(a), which varies slowly, for a from 0 to v_erfc_limit. */
V_INLINE vf VF(v_scaled_erfc)(vf a) {
    const vu piece = VF(v_quarter_octave)(VF(v_fma)(a, VK(VF(v_erfc_density)), VK(2)));
    return VF(v_piecewise)(a, piece, V_TERMS(VF(v_erfc_pieces)));
}

/* The square is kept exact, as exp would multiply its rounding error by up to 745. */
V_MATH vf VF(v_erfc)(vf x) {
    const vf a = VF(v_pick_less)(VK(VF(v_erfc_limit)), VF(v_abs)(VF(v_pick_greater)(VK(-6), x)));
    const vfx2 exponent = VF(v_two_product)(-a, a);
    const vf tail = VF(v_scaled_exp)(VF(v_scaled_erfc)(a), exponent.high, exponent.low);
    return VF(v_select)(VF(v_less)(x, VK(0)), 2 - tail, tail);
}
