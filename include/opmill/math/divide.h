/* Division with a whole quotient, and its remainders.
 *
 * Integers, where anything divided by 0 gives 0 and the least value divided by -1 wraps:
 *   v_trunc_divide_I(a, b), v_fmod_I(a, b)         C's / and %
 *   v_floor_divide_I(a, b), v_remainder_I(a, b)    Python's // and %
 *
 * Floats, for a quotient of any size:
 *   v_fmod_F(x, y)              exact, with the sign of x
 *   v_ieee_remainder_F(x, y)    exact, from the nearest quotient; C's remainder
 *   v_remainder_F(x, y)         Python's %: rounded once, with the sign of y
 *   v_floor_divide_F(x, y)      the floor of the exact quotient wherever that is representable;
 *                               as in NumPy, x / y if y is 0, and otherwise NaN if x is infinite
 */
#ifndef OPMILL_MATH_DIVIDE_H
#define OPMILL_MATH_DIVIDE_H

#include "../simd/simd.h"

/* v_quotient_U(a, b) is a / b for any b but 0. A quotient of integers that a float holds exactly
 * never rounds up to a whole number, so truncating it is exact. Each half of a wider lane is
 * divided where it lies, which needs no shuffle. */
V_INLINE vu32 v_quotient_of_halves_u32(vu32 a, vu32 b) {
    return v_convert_f32_i32(v_convert_i32_f32(a) / v_convert_i32_f32(b));
}

/* Integers enter and leave f64 as the mantissa of 2^52, as few targets convert 64-bit lanes. */
V_INLINE vu64 v_quotient_of_halves_u64(vu64 a, vu64 b) {
    const vu64 planted = (vu64)v_splat_f64(0x1p52);
    const vf64 quotient = ((vf64)(a | planted) - 0x1p52) / ((vf64)(b | planted) - 0x1p52);
    return (vu64)(v_floor_f64(quotient) + 0x1p52) ^ planted;
}

#define V_QUOTIENT_BY_HALVES(N, wide, divide)                                                  \
    V_INLINE vu##N v_quotient_u##N(vu##N a, vu##N b) {                                         \
        const vu##wide low = divide((vu##wide)a & UINT##N##_MAX, (vu##wide)b & UINT##N##_MAX); \
        const vu##wide high = divide((vu##wide)a >> (N), (vu##wide)b >> (N));                  \
        return (vu##N)(low | high << (N));                                                     \
    }
V_QUOTIENT_BY_HALVES(32, 64, v_quotient_of_halves_u64)
V_QUOTIENT_BY_HALVES(16, 32, v_quotient_of_halves_u32)
V_QUOTIENT_BY_HALVES(8, 16, v_quotient_u16)

/* Two estimates from a reciprocal that errs low: the first leaves a quotient below 2^15, and the
 * second at most 1. The first is halved to fit an i64. */
V_INLINE vu64 v_quotient_u64(vu64 a, vu64 b) {
    const vf64 inverse = (1 - 0x1p-50) / v_convert_u64_f64(b);
    const vu64 first = v_convert_f64_i64(v_convert_u64_f64(a >> 1) * inverse) << 1;
    const vu64 rest = a - first * b;
    const vu64 second = v_convert_f64_i64(v_convert_u64_f64(rest) * inverse);
    const vu64 sum = first + second;
    return v_select_u64(v_less_u64(rest - second * b, b), sum, sum + 1);
}

#define V_REMAINDER(name, divide, I, N)                               \
    V_INLINE vu##N v_##name##_##I(vu##N a, vu##N b) {                 \
        return v_unless_zero_u##N(b, a - v_##divide##_##I(a, b) * b); \
    }

/* A zero divisor is kept from the quotient, where it could spoil the lane that shares its wider
 * one. A negative quotient's floor is ~((|a| - 1) / |b|). */
#define V_INTEGER_DIVISION(N)                                                                     \
    V_INLINE vu##N v_unless_zero_u##N(vu##N test, vu##N a) {                                      \
        return v_select_u##N(v_equal_u##N(test, (vu##N){0}), (vu##N){0}, a);                      \
    }                                                                                             \
    V_INLINE vu##N v_trunc_divide_u##N(vu##N a, vu##N b) {                                        \
        return v_unless_zero_u##N(b, v_quotient_u##N(a, v_maximum_u##N(b, v_splat_u##N(1))));     \
    }                                                                                             \
    V_INLINE vu##N v_floor_divide_u##N(vu##N a, vu##N b) { return v_trunc_divide_u##N(a, b); }    \
    V_INLINE vu##N v_trunc_divide_i##N(vu##N a, vu##N b) {                                        \
        const vu##N negative = v_shift_right_by_i##N(a ^ b, (N)-1);                               \
        return (v_trunc_divide_u##N(v_abs_i##N(a), v_abs_i##N(b)) ^ negative) - negative;         \
    }                                                                                             \
    V_INLINE vu##N v_floor_divide_i##N(vu##N a, vu##N b) {                                        \
        const vu##N negative = v_unless_zero_u##N(a, v_shift_right_by_i##N(a ^ b, (N)-1));        \
        const vu##N divisor = v_maximum_u##N(v_abs_i##N(b), v_splat_u##N(1));                     \
        return v_unless_zero_u##N(b,                                                              \
                                  v_quotient_u##N(v_abs_i##N(a) + negative, divisor) ^ negative); \
    }                                                                                             \
    V_REMAINDER(fmod, trunc_divide, u##N, N)                                                      \
    V_REMAINDER(fmod, trunc_divide, i##N, N)                                                      \
    V_REMAINDER(remainder, floor_divide, u##N, N)                                                 \
    V_REMAINDER(remainder, floor_divide, i##N, N)
V_EACH_WIDTH(V_INTEGER_DIVISION)

#define V_TEMPLATE "divide.inc.h"
#include "each_float.h"

#endif
