/* v_pow_I(base, exponent), wrapping. A negative exponent gives the truncated value: 1 or -1 for a
 * base of that size, and otherwise 0. */
#ifndef OPMILL_MATH_INTEGER_POWER_H
#define OPMILL_MATH_INTEGER_POWER_H

#include "../simd/simd.h"

/* By squaring. A lane whose exponent has run out takes no more factors. */
#define V_INTEGER_POWER(N)                                                                     \
    V_INLINE vu##N v_pow_u##N(vu##N base, vu##N exponent) {                                    \
        const vu##N zero = {0};                                                                \
        vu##N power = v_splat_u##N(1);                                                         \
        for (; m_any_##N(v_not_equal_u##N(exponent, zero)); exponent >>= 1) {                  \
            power = v_select_u##N(v_equal_u##N(exponent & 1, zero), power, power * base);      \
            base *= base;                                                                      \
        }                                                                                      \
        return power;                                                                          \
    }                                                                                          \
    V_INLINE vu##N v_pow_i##N(vu##N base, vu##N exponent) {                                    \
        const vu##N zero = {0};                                                                \
        const m##N negative = v_less_i##N(exponent, zero);                                     \
        const m##N unit = v_equal_u##N(v_abs_i##N(base), v_splat_u##N(1));                     \
        const vu##N power = v_pow_u##N(base, v_select_u##N(negative, exponent & 1, exponent)); \
        return v_select_u##N(m_and_not_##N(negative, unit), zero, power);                      \
    }
V_EACH_WIDTH(V_INTEGER_POWER)

#endif
