/* The template behind hypot.h. */

V_MATH vf VF(v_hypot)(vf x, vf y) {
    const vf infinity = VK(__builtin_inf());
    x = VF(v_abs)(x);
    y = VF(v_abs)(y);
    /* Opposite operand orders, so that a NaN lands in one of the two. */
    const vf larger = VF(v_pick_greater)(x, y);
    const vf smaller = VF(v_pick_less)(y, x);
    /* The power of two below `larger`, held to where it and its inverse are both normal. */
    const vf least = VK(V_BY_TYPE(0x1p-126, 0x1p-1022));
    const vf binade = (vf)((vu)larger & (vu)infinity);
    const vf unit = VF(v_pick_less)(VF(v_pick_greater)(binade, least), 1 / least);
    const vf inverse = (vf)(2 * (vu)VK(1) - (vu)unit);
    const vf a = larger * inverse;
    const vf b = smaller * inverse;
    const vm infinite = VM(m_or)(VF(v_equal)(x, infinity), VF(v_equal)(y, infinity));
    return VF(v_select)(infinite, infinity, VF(v_sqrt)(VF(v_fma)(a, a, b * b)) * unit);
}
