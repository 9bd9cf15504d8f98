/* The template behind pow.h: exp(y log(x)). The product multiplies the logarithm's relative error
 * by up to 104 or 745, so the logarithm is a double word. */

/* log(1 + r) / r - 1 = -r / 2 + r^2 * poly(r). Only f64 feels the second term's rounding. */
V_INLINE vfx2 VF(v_pow_bend)(vf r) {
    const vf poly = VF(v_estrin)(r, V_TERMS(VF(v_pow_poly)));
    const vfx2 square = VF(v_two_product)(r, r);
    if (V_BITS == 32)
        return (vfx2){r * VK(-0.5), square.high * poly};
    const vfx2 bend = VF(v_fast_two_fma)(square.high, poly, r * VK(-0.5));
    return (vfx2){bend.high, VF(v_fma)(square.low, poly, bend.low)};
}

/* x^y = 2^k exp(r), with k also in exp's biased form. */
typedef struct {
    vf biased, k, r;
} VF(v_pow_parts);

V_INLINE VF(v_pow_parts) VF(v_pow_reduce)(VF(v_log_parts) base, vf y) {
    const vfx2 bend = VF(v_pow_bend)(base.r);
    const vf high = VF(v_fma)(base.r, bend.high, base.high + base.r);
    const vf tail = VF(v_fma)(base.r, bend.low, base.low);
    /* What both roundings of `high` lost: the two sums inside are exact. */
    const vf lost = VF(v_fma)(base.r, bend.high, (base.high - high) + base.r);

    /* In f32 the tail is large enough to move k. */
    const vf logarithm = V_BY_TYPE(high + tail, high);
    const vf biased = VF(v_fma)(y * VF(v_exp_log2e), logarithm, VK(VF(v_scale_bias)));
    const vf k = biased - VF(v_scale_bias);
    /* The fused product cancels against k ln(2) before it is rounded. */
    const vf lead = VF(v_fma)(y, high, k * -VF(v_exp_ln2_high));
    const vf r = lead + VF(v_fma)(k, VK(-VF(v_exp_ln2_low)), y * (tail + lost));
    return (VF(v_pow_parts)){biased, k, r};
}

/* Where k is NaN, or far past any finite result but zero. */
V_INLINE vm VF(v_pow_is_extreme)(VF(v_pow_parts) parts) {
    return VI(v_less)((vu)VK(V_BY_TYPE(200, 1800)), (vu)VF(v_abs)(parts.k));
}

V_INLINE vf VF(v_pow_moderate)(VF(v_pow_parts) parts) {
    return VF(v_scale_biased)(VF(v_exp_fine_fraction)(parts.biased, parts.r), parts.biased);
}

V_COLD vf VF(v_pow_anywhere)(vf x, vf y) {
    const vf infinity = VK(__builtin_inf());
    const vf base = VF(v_abs)(x);
    const VF(v_pow_parts) parts = VF(v_pow_reduce)(VF(v_log_reduce_anywhere)(base), y);
    const vf saturated = VF(v_select)(VF(v_less)(parts.k, VK(0)), VK(0), parts.k * infinity);
    vf size = VF(v_select)(VF(v_pow_is_extreme)(parts), saturated, VF(v_pow_moderate)(parts));
    size = VF(v_select)(VF(v_equal)(y, VK(0)), VK(1), size);
    size = VF(v_select)(VF(v_equal)(base, VK(1)), VK(1), size);

    const vf half = y * VK(0.5);
    const vm whole = VF(v_equal)(VF(v_rint)(y), y);
    const vm odd = VM(m_and)(whole, VF(v_not_equal)(VF(v_rint)(half), half));
    const vm negative = VM(m_and)(VF(v_less)(x, VK(0)), VF(v_less)(base, infinity));
    const vf power = VF(v_select)(odd, VF(v_or_sign)(size, x), size);
    return VF(v_select)(VM(m_and_not)(negative, whole), VK(__builtin_nan("")), power);
}

V_MATH vf VF(v_pow)(vf x, vf y) {
    const VF(v_pow_parts) parts = VF(v_pow_reduce)(VF(v_log_reduce_shifted)(x, VK(0)), y);
    if (V_RARELY(VM(m_any)(VM(m_or)(VF(v_log_is_hard)(x), VF(v_pow_is_extreme)(parts)))))
        return VF(v_pow_anywhere)(x, y);
    return VF(v_pow_moderate)(parts);
}
