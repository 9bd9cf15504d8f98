/* The template behind inverse_trig.h. */

#define V_RIGHT_ANGLE VK(VF(v_right_angle))

/* Every angle here is base + z + z * square * series, where `base` is a whole number of rounded
 * right angles. This is the last term, joined by what that rounding lost. */
V_INLINE vf VF(v_angle_rest)(vf base, vf z, vf square, vf series) {
    return VF(v_fma)(z * square, series, base * VF(v_right_angle_error));
}

/* asin(|x|) is z + ... up to 1/2, and beyond it acos(|x|) is: there z = 2 sqrt((1 - |x|) / 2). */
typedef struct {
    vf z, square, series;
    vm steep;
} VF(v_arcsine);

V_INLINE VF(v_arcsine) VF(v_reduced_asin)(vf x) {
    const vf a = VF(v_abs)(x);
    const vm steep = VF(v_less)(VK(0.5), a);
    const vf gap = VF(v_fma)(a, VK(-0.5), VK(0.5));
    const vf root = VF(v_sqrt)(gap);
    const vf square = VF(v_select)(steep, gap, a * a);
    return (VF(v_arcsine)){VF(v_select)(steep, root + root, a), square,
                           VF(v_estrin)(square, V_TERMS(VF(v_asin_poly))), steep};
}

V_MATH vf VF(v_asin)(vf x) {
    const VF(v_arcsine) arc = VF(v_reduced_asin)(x);
    const vf base = VF(v_select)(arc.steep, -V_RIGHT_ANGLE, VK(0));
    /* This sum can lie a binade above the result, where its rounding would count double. */
    const vfx2 lead = VF(v_fast_two_sum)(base, arc.z);
    const vf rest = VF(v_angle_rest)(base, arc.z, arc.square, arc.series);
    return VF(v_copysign)(lead.high + (lead.low + rest), x);
}

V_MATH vf VF(v_acos)(vf x) {
    const VF(v_arcsine) arc = VF(v_reduced_asin)(x);
    const vf end = VF(v_copysign)(V_RIGHT_ANGLE, x) - V_RIGHT_ANGLE;
    const vf base = VF(v_select)(arc.steep, end, VF(v_copysign)(V_RIGHT_ANGLE, -x));
    return VF(v_abs)((base + arc.z) + VF(v_angle_rest)(base, arc.z, arc.square, arc.series));
}

/* The size of base + atan(z), for z in [0, 1], with the sign of `sign`. */
V_INLINE vf VF(v_atan_from)(vf base, vf z, vf sign) {
    const vf square = z * z;
    const vf series = VF(v_estrin)(square, V_TERMS(VF(v_atan_poly)));
    return VF(v_copysign)((base + z) + VF(v_angle_rest)(base, z, square, series), sign);
}

V_MATH vf VF(v_atan)(vf x) {
    const vf a = VF(v_abs)(x);
    const vm steep = VF(v_less)(VK(1), a);
    const vf z = VF(v_select)(steep, 1 / VF(v_pick_greater)(a, VK(1)), a);
    return VF(v_atan_from)(VF(v_select)(steep, -V_RIGHT_ANGLE, VK(0)), z, x);
}

V_MATH vf VF(v_atan2)(vf y, vf x) {
    const vf rise = VF(v_abs)(y);
    const vf run = VF(v_abs)(x);
    /* These operand orders pass on a NaN from either side. The floor turns 0 / 0 into 0. */
    const vf less = VF(v_pick_less)(run, rise);
    const vf greater =
        VF(v_pick_greater)(VK(V_BY_TYPE(0x1p-149, 0x1p-1074)), VF(v_pick_greater)(rise, run));
    const vf z = VF(v_select)(VF(v_equal)(less, greater), VK(1), less / greater);
    const vf axis = VF(v_select)(VI(v_less)((vu)x, (vu){0}), -2 * V_RIGHT_ANGLE, VK(0));
    const vf base =
        VF(v_select)(VF(v_less)(run, rise), VF(v_flip_sign)(-V_RIGHT_ANGLE, (vu)x), axis);
    return VF(v_atan_from)(base, z, y);
}

#undef V_RIGHT_ANGLE
