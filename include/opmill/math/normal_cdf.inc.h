/* The template behind normal_cdf.h. Both functions reflect x into the negative tail. */

/* -|x|, held at the limit past which the tail is zero. NaN passes through. */
V_INLINE vf VF(v_normal_reflect)(vf x) {
    return VF(v_pick_greater)(VK(VF(v_normal_limit)), (vf)((vu)x | (vu)VK(-0.0)));
}

V_MATH vf VF(v_normal_cdf)(vf x) {
    const vf sign = VF(v_copysign)(VK(1), -x);
    return VF(v_normal_tail)(sign, VF(v_normal_reflect)(x), VF(v_pick_greater)(-sign, VK(0)));
}

V_MATH vf VF(v_gelu)(vf x) {
    const vf n = VF(v_normal_reflect)(x);
    return VF(v_normal_tail)(n, n, VF(v_pick_greater)(VK(-0.0), x));
}
