/* The template behind erfinv.h. */

/* erfinv(x) / x is smooth in w = -log(1 - x^2), which is at most 16 in f32 and 37 in f64. */
V_MATH vf VF(v_erfinv)(vf x) {
    const vf w = -VF(v_log)(VF(v_fma)(-x, x, VK(1)));
    const vu piece = VF(v_quarter_octave)(VF(v_fma)(w, VK(VF(v_erfinv_density)), VK(2)));
    const vf product = VF(v_piecewise_times)(x, w, piece, V_TERMS(VF(v_erfinv_pieces)));
    return VF(v_or_sign)(VF(v_select)(VF(v_less)(w, VK(__builtin_inf())), product, w), x);
}
