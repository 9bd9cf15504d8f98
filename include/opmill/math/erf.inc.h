/* The template behind erf.h. */

/* Equal pieces, up to where erf rounds to 1. The first fits erf(a) - a, so that its leading term
 * is exact. */
V_MATH vf VF(v_erf)(vf x) {
    const vf a = VF(v_pick_less)(VK(VF(v_erf_limit)), VF(v_abs)(x));
    const vf rounder = VK(V_BY_TYPE(0x1p23, 0x1p52));
    const vf piece = VF(v_fma)(a, VK(VF(v_erf_density)), rounder);
    const vf fit = VF(v_piecewise)(a, (vu)piece, V_TERMS(VF(v_erf_pieces)));
    return VF(v_or_sign)(VF(v_select)(VF(v_equal)(piece, rounder), fit + a, fit), x);
}
