/* What maths functions need beyond arithmetic.
 *
 *   v_scale_F(a, k)                 a * 2^k rounded once, for a whole k below 2^20 in size and an a
 *                                   that is zero, or between 2^-24 and 2^24 in size
 *   v_scale_biased_F(a, biased)     a * 2^floor(k) rounded once, where biased = k + v_scale_bias_F
 *                                   and |k| <= 200 or 1800; `a` as for v_scale, or any if k >= 0.
 *                                   The bias rounds k to sixteenths, left in the last four bits
 *   v_exponent_F(a)                 floor(log2(|a|)), for a finite and not zero, subnormals too
 *   v_mantissa_F(a)                 |a| / 2^exponent, in [1, 2), for the same a
 *   v_lookup16_F(table, index)      table[index % 16]
 *   v_lookup32_f32(table, index)    table[index % 32]
 *   v_lookup16_pair_f64(table, index, second)
 *                                   table[index % 16 * 2 + second], for a constant table and
 *                                   `second`; the two halves of a pair share their loads
 *
 * v_scale gives NaN for an a that is NaN. Other results outside these domains vary by target.
 */
#ifndef OPMILL_SIMD_EXPONENT_H
#define OPMILL_SIMD_EXPONENT_H

#include "derived.h"

#ifndef V_HAS_EXPONENT
/* M is the mantissa's width and `whole` is 2^M. A scale is split in two, so that the first
 * product is exact; `reach` is past what takes any allowed value to zero or infinity. */
#define V_EXPONENT(N, M, bias, whole, reach, least_normal)                                         \
    V_INLINE vf##N v_scale_f##N(vf##N a, vf##N k) {                                                \
        k = v_pick_less_f##N(v_pick_greater_f##N(k, v_splat_f##N(-(reach))), v_splat_f##N(reach)); \
        const vu##N both = (vu##N)(k + ((whole) + 2 * (bias)));                                    \
        const vu##N first = both >> 1;                                                             \
        return a * (vf##N)(first << (M)) * (vf##N)((both - first) << (M));                         \
    }                                                                                              \
    V_INLINE m##N v_is_subnormal_f##N(vf##N a) {                                                   \
        return v_less_f##N(v_abs_f##N(a), v_splat_f##N(least_normal));                             \
    }                                                                                              \
    V_INLINE vu##N v_normalised_f##N(vf##N a) {                                                    \
        return (vu##N)v_abs_f##N(v_select_f##N(v_is_subnormal_f##N(a), a * (whole), a));           \
    }                                                                                              \
    V_INLINE vf##N v_exponent_f##N(vf##N a) {                                                      \
        const vf##N planted = (vf##N)((v_normalised_f##N(a) >> (M)) | (vu##N)v_splat_f##N(whole)); \
        return planted - v_select_f##N(v_is_subnormal_f##N(a),                                     \
                                       v_splat_f##N((whole) + (bias) + (M)),                       \
                                       v_splat_f##N((whole) + (bias)));                            \
    }                                                                                              \
    V_INLINE vf##N v_mantissa_f##N(vf##N a) {                                                      \
        const vu##N fraction = v_normalised_f##N(a) & (((uint##N##_t)1 << (M)) - 1);               \
        return (vf##N)(fraction | (vu##N)v_splat_f##N(1));                                         \
    }
V_EXPONENT(32, 23, 127, 0x1p23F, 200, 0x1p-126F)
V_EXPONENT(64, 52, 1023, 0x1p52, 1200, 0x1p-1022)
#endif

/* The bias includes two exponent biases, one for each half of the scale. */
static const float v_scale_bias_f32 = 0x1.8p19F + 2 * 127;
static const double v_scale_bias_f64 = 0x1.8p48 + 2 * 1023;

#ifdef V_HAS_EXPONENT
/* The instruction floors k itself. */
#define V_SCALE_BIASED(N, M)                                    \
    V_INLINE vf##N v_scale_biased_f##N(vf##N a, vf##N biased) { \
        return v_scale_f##N(a, biased - v_scale_bias_f##N);     \
    }
#else
#define V_SCALE_BIASED(N, M)                                                    \
    V_INLINE vf##N v_scale_biased_f##N(vf##N a, vf##N biased) {                 \
        const vu##N first = (vu##N)biased >> 5 << (M);                          \
        return a * (vf##N)first * (vf##N)(((vu##N)biased >> 4 << (M)) - first); \
    }
#endif
V_SCALE_BIASED(32, 23)
V_SCALE_BIASED(64, 52)

#ifndef V_HAS_LOOKUP
#define V_LOOKUP(entries, N)                                                                    \
    V_INLINE vf##N v_lookup##entries##_f##N(const f##N##_lane *table, vu##N index) {            \
        vf##N found = {0};                                                                      \
        _Pragma("GCC unroll 16") for (size_t lane = 0; lane < V_LANES(N); lane++) found[lane] = \
            table[index[lane] % (entries)];                                                     \
        return found;                                                                           \
    }
V_LOOKUP(16, 32)
V_LOOKUP(32, 32)
V_LOOKUP(16, 64)
#endif

#if V_BYTES == 16
V_INLINE vf64 v_lookup16_pair_f64(const double *table, vu64 index, bool second) {
    const vu64 a = (vu64)v_load(table + index[0] % 16 * 2);
    const vu64 b = (vu64)v_load(table + index[1] % 16 * 2);
    return (vf64)(second ? v_zip_high_u64(a, b) : v_zip_low_u64(a, b));
}
#endif

#endif
