/* The template behind quadrant.h. */

/* Cody and Waite's method with pi / 2 in three words. The first step is exact, and so is what the
 * second took away, which lets one fma recover its rounding error. */
V_INLINE VF(v_quadrants) VF(v_near_quadrant)(vf a) {
    const vf rounder = VK(V_BY_TYPE(0x1.8p23, 0x1.8p52));
    const vf rounded = VF(v_fma)(a, VK(VF(v_two_over_pi)), rounder);
    const vf count = rounded - rounder;
    const vf first = VF(v_fma)(count, VK(-VF(v_half_pi)[0]), a);
    const vf high = first - count * VF(v_half_pi)[1];
    const vf low = VF(v_fma)(count, VK(-VF(v_half_pi)[1]), first - high);
    return (VF(v_quadrants)){{high, VF(v_fma)(count, VK(-VF(v_half_pi)[2]), low)}, (vu)rounded};
}

V_INLINE vm VF(v_is_far_angle)(vf a) { return VF(v_less)(VK(V_BY_TYPE(0x1p17, 0x1p36)), a); }

V_INLINE VF(v_quadrants) VF(v_any_quadrant)(vf a) {
    const VF(v_quadrants) near = VF(v_near_quadrant)(a);
    const VF(v_quadrants) far = VF(v_far_quadrant)(a);
    const vm is_far = VF(v_is_far_angle)(a);
    return (VF(v_quadrants)){{VF(v_select)(is_far, far.angle.high, near.angle.high),
                              VF(v_select)(is_far, far.angle.low, near.angle.low)},
                             VU(v_select)(is_far, far.count, near.count)};
}
