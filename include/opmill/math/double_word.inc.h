/* The template behind double_word.h. */

typedef struct {
    vf high, low;
} vfx2;

V_INLINE vfx2 VF(v_two_sum)(vf a, vf b) {
    const vf sum = a + b;
    const vf from_b = sum - a;
    return (vfx2){sum, (a - (sum - from_b)) + (b - from_b)};
}

V_INLINE vfx2 VF(v_fast_two_sum)(vf a, vf b) {
    const vf sum = a + b;
    return (vfx2){sum, (a - sum) + b};
}

V_INLINE vfx2 VF(v_two_product)(vf a, vf b) {
    const vf product = a * b;
    return (vfx2){product, VF(v_fma)(a, b, -product)};
}

V_INLINE vfx2 VF(v_fast_two_fma)(vf a, vf b, vf c) {
    const vf sum = VF(v_fma)(a, b, c);
    return (vfx2){sum, VF(v_fma)(a, b, c - sum)};
}

V_INLINE vfx2 VF(v_add_words)(vfx2 a, vfx2 b) {
    const vfx2 sum = VF(v_two_sum)(a.high, b.high);
    return (vfx2){sum.high, sum.low + (a.low + b.low)};
}

V_INLINE vfx2 VF(v_multiply_words)(vfx2 a, vfx2 b) {
    const vfx2 product = VF(v_two_product)(a.high, b.high);
    return (vfx2){product.high, VF(v_fma)(a.high, b.low, VF(v_fma)(a.low, b.high, product.low))};
}

V_INLINE vfx2 VF(v_divide_words)(vfx2 a, vfx2 b) {
    const vf inverse = 1 / b.high;
    const vf quotient = a.high * inverse;
    const vf rest = VF(v_fma)(-quotient, b.high, a.high) + VF(v_fma)(-quotient, b.low, a.low);
    return (vfx2){quotient, rest * inverse};
}

V_INLINE vfx2 VF(v_sqrt_words)(vfx2 a) {
    const vf root = VF(v_sqrt)(a.high);
    return (vfx2){root, (VF(v_fma)(-root, root, a.high) + a.low) / (root + root)};
}
