/* The template behind erfinv.h. */

/* erfinv(x) / x is smooth in w = -log(1 - x^2), which is at most 16 in f32 and 37 in f64. */
V_INLINE vf VF(v_erfinv_depth)(vf x) { return -VF(v_log)(VF(v_fma)(-x, x, VK(1))); }

/* For an x inside (-1, 1), but not -0, and its w. */
V_INLINE vf VF(v_erfinv_inside)(vf x, vf w) {
    const vu piece = VF(v_quarter_octave)(VF(v_fma)(w, VK(VF(v_erfinv_density)), VK(2)));
    return VF(v_piecewise_times)(x, w, piece, V_TERMS(VF(v_erfinv_pieces)));
}

V_MATH vf VF(v_erfinv)(vf x) {
    const vf w = VF(v_erfinv_depth)(x);
    const vm inside = VF(v_less)(w, VK(__builtin_inf()));
    return VF(v_or_sign)(VF(v_select)(inside, VF(v_erfinv_inside)(x, w), w), x);
}
