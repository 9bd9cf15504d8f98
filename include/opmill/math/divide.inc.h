/* The template behind divide.h. Below, a and b are the sizes of x and y. */

#define V_FRACTION_BITS V_BY_TYPE(23, 52)
#define V_LARGE_QUOTIENT VK((uint64_t)1 << V_FRACTION_BITS)

typedef struct {
    vf quotient, rest;
} VF(v_division);

/* a - quotient * b, where a zero quotient cancels an infinite b. */
V_INLINE vf VF(v_rest_after)(vf a, vf b, vf quotient) {
    const vf largest = VK(V_BY_TYPE(0x1.fffffep127, 0x1.fffffffffffffp1023));
    return VF(v_fma)(-quotient, VF(v_pick_less)(b, largest), a);
}

/* For a / b up to V_LARGE_QUOTIENT, rounding can only lift it to the next whole number, and the
 * rest is exact either way. */
V_INLINE VF(v_division) VF(v_short_division)(vf a, vf b) {
    const vf quotient = VF(v_floor)(a / b);
    const vf rest = VF(v_rest_after)(a, b, quotient);
    const vm over = VF(v_less)(rest, VK(0));
    return (VF(v_division)){VF(v_select)(over, quotient - 1, quotient),
                            VF(v_select)(over, rest + b, rest)};
}

/* Takes even multiples of b from a, a mantissa's worth at a time, until the quotient is short. */
V_COLD VF(v_division) VF(v_long_division)(vf a, vf b) {
    const vm undefined = VM(m_or)(VF(v_equal)(a, VK(__builtin_inf())), VF(v_equal)(b, VK(0)));
    a = VF(v_select)(undefined, VK(__builtin_nan("")), a);
    for (vm large; large = VF(v_less)(V_LARGE_QUOTIENT, a / b), VM(m_any)(large);) {
        const vf multiple =
            VF(v_scale)(VF(v_mantissa)(b), VF(v_exponent)(a) - (V_FRACTION_BITS - 1));
        a = VF(v_select)(large, VF(v_short_division)(a, multiple).rest, a);
    }
    return VF(v_short_division)(a, b);
}

/* The rest is exact; of a large quotient only the parity is kept. */
V_INLINE VF(v_division) VF(v_divide_sizes)(vf a, vf b) {
    if (V_RARELY(VM(m_any)(VF(v_less)(V_LARGE_QUOTIENT, a / b))))
        return VF(v_long_division)(a, b);
    return VF(v_short_division)(a, b);
}

V_MATH vf VF(v_fmod)(vf x, vf y) {
    return VF(v_copysign)(VF(v_divide_sizes)(VF(v_abs)(x), VF(v_abs)(y)).rest, x);
}

V_MATH vf VF(v_remainder)(vf x, vf y) {
    const vf b = VF(v_abs)(y);
    const vf rest = VF(v_divide_sizes)(VF(v_abs)(x), b).rest;
    const vm wraps = VF(v_less)(VF(v_flip_sign)(rest, (vu)x ^ (vu)y), VK(0));
    return VF(v_copysign)(VF(v_select)(wraps, b - rest, rest), y);
}

V_MATH vf VF(v_ieee_remainder)(vf x, vf y) {
    const vf b = VF(v_abs)(y);
    const VF(v_division) down = VF(v_divide_sizes)(VF(v_abs)(x), b);
    const vf gap = b - down.rest;
    const vu odd = (vu)(down.quotient + V_LARGE_QUOTIENT) & 1;
    /* Sizes order as their bits do, so adding the parity sends an odd quotient's tie up. */
    const vm up = VI(v_less)((vu)gap, (vu)down.rest + odd);
    return VF(v_flip_sign)(VF(v_select)(up, -gap, down.rest), (vu)x);
}

V_MATH vf VF(v_floor_divide)(vf x, vf y) {
    const vf a = VF(v_flip_sign)(x, (vu)y);
    const vf b = VF(v_abs)(y);
    const vf quotient = VF(v_floor)(a / b);
    const vf rest = VF(v_rest_after)(a, b, quotient);
    const vm undefined = VM(m_and)(VF(v_isnan)(rest), VF(v_not_equal)(b, VK(0)));
    const vf floor = VF(v_select)(VF(v_less)(rest, VK(0)), quotient - 1, quotient);
    return VF(v_select)(undefined, rest, floor);
}

#undef V_LARGE_QUOTIENT
#undef V_FRACTION_BITS
