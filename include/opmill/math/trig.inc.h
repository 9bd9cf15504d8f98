/* The template behind trig.h. */

/* Each is a leading term and a small correction, not yet added. */
typedef struct {
    vfx2 sin, cos;
} VF(v_sin_and_cos);

/* For a reduced angle. The cosine's 1 - r^2 / 2 is kept to two words, and the angle's low word
 * enters through each function's derivative. */
V_INLINE VF(v_sin_and_cos) VF(v_reduced_sin_and_cos)(vfx2 angle) {
    const vf r = angle.high;
    const vf square = r * r;
    const vfx2 parabola = VF(v_fast_two_fma)(r * (vf_lane)-0.5, r, VK(1));
    const vf sin_rest = VF(v_fma)(r * square, VF(v_horner)(square, V_TERMS(VF(v_sin_poly))),
                                  angle.low * parabola.high);
    const vf cos_rest = VF(v_fma)(square * square, VF(v_horner)(square, V_TERMS(VF(v_cos_poly))),
                                  VF(v_fma)(-r, angle.low, parabola.low));
    return (VF(v_sin_and_cos)){{r, sin_rest}, {parabola.high, cos_rest}};
}

V_INLINE vm VF(v_is_even_quadrant)(vu count) { return VU(v_equal)(count & 1, (vu){0}); }

V_INLINE vf VF(v_sin_from)(VF(v_quadrants) at, vf x) {
    const VF(v_sin_and_cos) both = VF(v_reduced_sin_and_cos)(at.angle);
    const vf value = VF(v_select)(VF(v_is_even_quadrant)(at.count), both.sin.high + both.sin.low,
                                  both.cos.high + both.cos.low);
    return VF(v_flip_sign)(value, (vu)x ^ at.count << (V_BITS - 2));
}

V_INLINE vf VF(v_cos_from)(VF(v_quadrants) at, vf x) {
    (void)x;
    at.count += 1;
    return VF(v_sin_from)(at, VK(0));
}

V_INLINE vf VF(v_tan_from)(VF(v_quadrants) at, vf x) {
    const VF(v_sin_and_cos) both = VF(v_reduced_sin_and_cos)(at.angle);
    const vfx2 sin = VF(v_fast_two_sum)(both.sin.high, both.sin.low);
    const vfx2 cos = VF(v_fast_two_sum)(both.cos.high, both.cos.low);
    const vm even = VF(v_is_even_quadrant)(at.count);
    const vfx2 ratio = VF(v_divide_words)(
        (vfx2){VF(v_select)(even, sin.high, cos.high), VF(v_select)(even, sin.low, cos.low)},
        (vfx2){VF(v_select)(even, cos.high, sin.high), VF(v_select)(even, cos.low, sin.low)});
    return VF(v_flip_sign)(ratio.high + ratio.low, (vu)x ^ at.count << (V_BITS - 1));
}

/* The rare path finishes the whole function, so nothing is kept alive across its call. */
#define V_PERIODIC(name)                                                  \
    V_COLD vf VF(v_far_##name)(vf x) {                                    \
        return VF(v_##name##_from)(VF(v_any_quadrant)(VF(v_abs)(x)), x);  \
    }                                                                     \
    V_MATH vf VF(v_##name)(vf x) {                                        \
        if (V_RARELY(VM(m_any)(VF(v_is_far_angle)(VF(v_abs)(x)))))        \
            return VF(v_far_##name)(x);                                   \
        return VF(v_##name##_from)(VF(v_near_quadrant)(VF(v_abs)(x)), x); \
    }
V_PERIODIC(sin)
V_PERIODIC(cos)
V_PERIODIC(tan)
#undef V_PERIODIC
