/* The template behind pow.h: exp(y log(x)). The product multiplies the logarithm's relative error
 * by up to 104 or 745, so the logarithm is a double word. */

V_INLINE vfx2 VF(v_pow_log)(VF(v_log_parts) parts) {
    /* log(1 + r) = r + r * bend, where bend = -r / 2 + r^2 * poly(r). */
    const vf r = parts.r;
    const vfx2 square = VF(v_two_product)(r, r);
    const vf poly = VF(v_estrin)(r, V_TERMS(VF(v_pow_poly)));
    vfx2 bend = VF(v_fast_two_fma)(square.high, poly, r * VK(-0.5));
    if (V_BITS == 64)
        bend.low = VF(v_fma)(square.low, poly, bend.low);
    const vfx2 line = VF(v_fast_two_sum)(parts.high, r);
    const vfx2 sum = VF(v_fast_two_fma)(r, bend.high, line.high);
    return (vfx2){sum.high, VF(v_fma)(r, bend.low, line.low + parts.low) + sum.low};
}

/* y log(x) to within 2%, with the right infinity or NaN where the logarithm is one. */
V_INLINE vf VF(v_pow_estimate)(VF(v_log_parts) parts, vf y) { return y * (parts.high + parts.r); }

/* Past any finite result but zero, and short of where v_pow_moderate fails. */
static const vf_lane VF(v_pow_limit) = V_BY_TYPE(128, 1024);

V_INLINE vf VF(v_pow_moderate)(VF(v_log_parts) parts, vf y) {
    const vfx2 logarithm = VF(v_pow_log)(parts);
    /* In f32 the low word is large enough to move k. */
    const vf rounded = V_BY_TYPE(logarithm.high + logarithm.low, logarithm.high);
    const vf biased = VF(v_exp_biased)(y * rounded);
    const vf k = biased - VF(v_scale_bias);
    /* The fused product cancels against k ln(2) before it is rounded. */
    const vf lead = VF(v_fma)(y, logarithm.high, k * -VF(v_exp_ln2_high));
    const vf r = lead + VF(v_fma)(k, VK(-VF(v_exp_ln2_low)), y * logarithm.low);
    return VF(v_scale_biased)(VF(v_exp_fine_fraction)(biased, r), biased);
}

V_COLD vf VF(v_pow_anywhere)(vf x, vf y) {
    const vf infinity = VK(__builtin_inf());
    const vf base = VF(v_abs)(x);
    const VF(v_log_parts) parts = VF(v_log_reduce_anywhere)(base);
    const vf estimate = VF(v_pow_estimate)(parts, y);
    const vf saturated = VF(v_select)(VF(v_less)(estimate, VK(0)), VK(0), estimate * infinity);
    const vm moderate = VF(v_less)(VF(v_abs)(estimate), VK(VF(v_pow_limit)));
    vf size = VF(v_select)(moderate, VF(v_pow_moderate)(parts, y), saturated);
    size = VF(v_select)(VF(v_equal)(y, VK(0)), VK(1), size);
    size = VF(v_select)(VF(v_equal)(base, VK(1)), VK(1), size);

    const vf half = y * VK(0.5);
    const vm whole = VF(v_equal)(VF(v_rint)(y), y);
    const vm odd = VM(m_and)(whole, VF(v_not_equal)(VF(v_rint)(half), half));
    const vm negative = VM(m_and)(VF(v_less)(x, VK(0)), VF(v_less)(base, infinity));
    const vf power = VF(v_select)(odd, VF(v_copysign)(size, x), size);
    return VF(v_select)(VM(m_and_not)(negative, whole), VK(__builtin_nan("")), power);
}

V_MATH vf VF(v_pow)(vf x, vf y) {
    const VF(v_log_parts) parts = VF(v_log_reduce_shifted)(x, VK(0));
    const vf estimate = VF(v_abs)(VF(v_pow_estimate)(parts, y));
    const vm extreme = VM(m_not)(VF(v_less)(estimate, VK(VF(v_pow_limit))));
    if (V_RARELY(VM(m_any)(VM(m_or)(VF(v_log_is_hard)(x), extreme))))
        return VF(v_pow_anywhere)(x, y);
    return VF(v_pow_moderate)(parts, y);
}
