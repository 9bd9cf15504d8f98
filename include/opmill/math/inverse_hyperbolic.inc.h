/* The template behind inverse_hyperbolic.h. Each function is log(1 + t), with t a double word so
 * that forming it adds no error. */

/* For a finite t >= 0 within log's fast range. */
V_INLINE vf VF(v_log1p_words)(vfx2 t) {
    VF(v_log_parts) parts = VF(v_log1p_reduce)(t.high);
    const vf step = t.low * parts.inverse;
    parts.low += VF(v_fma)(-step, parts.r, step);
    return VF(v_log_sum)(parts);
}

/* sqrt(x^2 + addend). */
V_INLINE vfx2 VF(v_root_of_square_plus)(vf x, vf_lane addend) {
    const vfx2 square = VF(v_two_product)(x, x);
    const vfx2 sum = VF(v_two_sum)(square.high, VK(addend));
    return VF(v_sqrt_words)((vfx2){sum.high, sum.low + square.low});
}

/* Beyond this, asinh(x) and acosh(x) are log(2 x), and x^2 nears overflow in f32. */
static const vf_lane VF(v_inverse_hyperbolic_limit) = (vf_lane)0x1p60;

V_COLD vf VF(v_log_doubled_where)(vm chosen, vf x, vf otherwise) {
    VF(v_log_parts) parts = VF(v_log_reduce_anywhere)(x);
    parts.high += 16 * VF(v_log_step_high);
    parts.low += 16 * VF(v_log_step_low);
    return VF(v_select)(chosen, VF(v_log_sum)(parts), otherwise);
}

/* log(x + root), where `larger` and `smaller` are x and root.high in order, and larger >= 1. */
V_INLINE vf VF(v_log_plus_root)(vf x, vf larger, vf smaller, vf root_low) {
    const vfx2 t = VF(v_two_sum)(larger - 1, smaller);
    const vf result = VF(v_log1p_words)((vfx2){t.high, t.low + root_low});
    const vm large = VF(v_less)(VK(VF(v_inverse_hyperbolic_limit)), x);
    if (V_RARELY(VM(m_any)(large)))
        return VF(v_log_doubled_where)(large, x, result);
    return result;
}

V_MATH vf VF(v_asinh)(vf x) {
    const vf size = VF(v_abs)(x);
    const vfx2 root = VF(v_root_of_square_plus)(size, 1);
    return VF(v_or_sign)(VF(v_log_plus_root)(size, root.high, size, root.low), x);
}

V_MATH vf VF(v_acosh)(vf x) {
    const vfx2 root = VF(v_root_of_square_plus)(x, -1);
    const vf edge = VF(v_select)(VF(v_equal)(x, VK(1)), VK(0), VK(__builtin_nan("")));
    return VF(v_select)(VF(v_less)(VK(1), x), VF(v_log_plus_root)(x, x, root.high, root.low), edge);
}

/* t = 2 |x| / (1 - |x|). */
V_MATH vf VF(v_atanh)(vf x) {
    const vf size = VF(v_abs)(x);
    const vfx2 t = VF(v_divide_words)((vfx2){size + size, VK(0)}, VF(v_fast_two_sum)(VK(1), -size));
    const vf edge =
        VF(v_select)(VF(v_equal)(size, VK(1)), VK(__builtin_inf()), VK(__builtin_nan("")));
    return VF(v_or_sign)(
        VF(v_select)(VF(v_less)(size, VK(1)), VK(0.5) * VF(v_log1p_words)(t), edge), x);
}
