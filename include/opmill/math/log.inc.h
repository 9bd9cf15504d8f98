/* The template behind log.h.
 *
 * x's exponent and first four bits give k, a count of sixteenths of a binade from 1, and pick a
 * short inverse from a table. With z for x's mantissa, r = z * inverse - 1 is exact and |r| <
 * 0.034. Around 1 the inverse is 1 and the table's logarithm is 0, so nothing cancels.
 */

/* log(x) = high + low + log(1 + r), where high is exact and 1 + r = x * inverse. */
typedef struct {
    vf high, low, r, inverse;
} VF(v_log_parts);

/* The fast path takes x from log_start * 2^-reach up to log_start * 2^reach. */
enum { VF(v_log_reach) = V_BY_TYPE(125, 1021), VF(v_log_places) = V_BY_TYPE(23, 52) };

/* How many floats lie between the start of that range and x. */
V_INLINE vu VF(v_log_position)(vf x) {
    return (vu)x - ((vu)VK(VF(v_log_start)) - (VU(v_splat)(VF(v_log_reach)) << VF(v_log_places)));
}

V_INLINE vm VF(v_log_is_hard)(vf x) {
    const vu span = VU(v_splat)(2 * VF(v_log_reach)) << VF(v_log_places);
    return VU(v_less_equal)(span, VF(v_log_position)(x));
}

/* The parts of x / 2^shift. Above the fast path's range, all but `inverse` still hold. */
V_INLINE VF(v_log_parts) VF(v_log_reduce_shifted)(vf x, vf shift) {
    const vu position = VF(v_log_position)(x);
    const vu index = position >> (VF(v_log_places) - 4);
    const vf whole = VK(V_BY_TYPE(0x1p23, 0x1p52));
    const vf k = (vf)(index | (vu)whole) - (whole + 16 * (shift + (vf_lane)VF(v_log_reach)));
    const vu fraction = position & ((VU(v_splat)(1) << VF(v_log_places)) - 1);
    const vf z = (vf)(fraction + (vu)VK(VF(v_log_start)));
    const vf inverse = VF(v_lookup16)(VF(v_log_inverses), index);
    return (VF(v_log_parts)){
        .high = VF(v_fma)(k, VK(VF(v_log_step_high)), VF(v_lookup16)(VF(v_log_highs), index)),
        .low = VF(v_fma)(k, VK(VF(v_log_step_low)), VF(v_lookup16)(VF(v_log_lows), index)),
        .r = VF(v_fma)(z, inverse, VK(-1)),
        .inverse = (vf)((vu)inverse + ((vu)z - (vu)x)),
    };
}

/* An infinite or NaN logarithm is put in `high`; the other parts are finite whatever x is. */
V_INLINE VF(v_log_parts) VF(v_log_reduce_anywhere)(vf x) {
    const vf infinity = VK(__builtin_inf());
    const vm tiny = VF(v_less)(x, VK(V_BY_TYPE(0x1p-124, 0x1p-1020)));
    const vf raised = VF(v_select)(tiny, x * VK(0x1p64), x);
    VF(v_log_parts) parts = VF(v_log_reduce_shifted)(raised, VF(v_select)(tiny, VK(64), VK(0)));
    parts.high = VF(v_select)(VF(v_less)(x, infinity), parts.high, x);
    parts.high = VF(v_select)(VF(v_equal)(x, VK(0)), -infinity, parts.high);
    parts.high = VF(v_select)(VF(v_less)(x, VK(0)), VK(__builtin_nan("")), parts.high);
    return parts;
}

/* log(x) - high - r. */
V_INLINE vf VF(v_log_tail)(VF(v_log_parts) parts) {
    const vf r = parts.r;
    return VF(v_fma)(r * r, VF(v_estrin)(r, V_TERMS(VF(v_log_poly))), parts.low);
}

V_INLINE vf VF(v_log_sum)(VF(v_log_parts) parts) {
    return parts.high + (parts.r + VF(v_log_tail)(parts));
}

/* log(x) * (factor[0] + factor[1]), smallest terms first. */
V_INLINE vf VF(v_log_product)(VF(v_log_parts) parts, const vf_lane *factor) {
    const vf lead = VK(factor[0]);
    const vf small = VF(v_fma)(VF(v_log_tail)(parts), lead, (parts.high + parts.r) * factor[1]);
    return VF(v_fma)(parts.high, lead, VF(v_fma)(parts.r, lead, small));
}

V_COLD vf VF(v_log_anywhere)(vf x) { return VF(v_log_sum)(VF(v_log_reduce_anywhere)(x)); }

V_MATH vf VF(v_log)(vf x) {
    if (V_RARELY(VM(m_any)(VF(v_log_is_hard)(x))))
        return VF(v_log_anywhere)(x);
    return VF(v_log_sum)(VF(v_log_reduce_shifted)(x, VK(0)));
}

V_COLD vf VF(v_log_times_anywhere)(vf x, const vf_lane *factor) {
    return VF(v_log_product)(VF(v_log_reduce_anywhere)(x), factor);
}

V_INLINE vf VF(v_log_times)(vf x, const vf_lane *factor) {
    if (V_RARELY(VM(m_any)(VF(v_log_is_hard)(x))))
        return VF(v_log_times_anywhere)(x, factor);
    return VF(v_log_product)(VF(v_log_reduce_shifted)(x, VK(0)), factor);
}

V_MATH vf VF(v_log2)(vf x) { return VF(v_log_times)(x, VF(v_log2_factor)); }
V_MATH vf VF(v_log10)(vf x) { return VF(v_log_times)(x, VF(v_log10_factor)); }

/* The parts of 1 + x, for a sum in the fast path's range. The rounded sum only picks the inverse;
 * r comes from x itself. inverse - 1 is exact until x is too large for that to matter. */
V_INLINE VF(v_log_parts) VF(v_log1p_reduce)(vf x) {
    VF(v_log_parts) parts = VF(v_log_reduce_shifted)(1 + x, VK(0));
    parts.r = VF(v_fma)(x, parts.inverse, parts.inverse - 1);
    return parts;
}

V_INLINE vf VF(v_log1p_moderate)(vf x) {
    return VF(v_or_sign)(VF(v_log_sum)(VF(v_log1p_reduce)(x)), x);
}

V_COLD vf VF(v_log1p_anywhere)(vf x, vm hard) {
    return VF(v_select)(hard, VF(v_log_anywhere)(1 + x), VF(v_log1p_moderate)(x));
}

V_MATH vf VF(v_log1p)(vf x) {
    const vm hard = VF(v_log_is_hard)(1 + x);
    if (V_RARELY(VM(m_any)(hard)))
        return VF(v_log1p_anywhere)(x, hard);
    return VF(v_log1p_moderate)(x);
}
