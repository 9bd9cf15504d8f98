/* Conversions, named v_convert_FROM_TO. The generator chains them to reach any pair of dtypes.
 *
 *   u or i to a wider u                 extended with zeros, or with the sign
 *   u to a narrower u                   the low bits
 *   i32, u32 to f32; i32, i64, u64 to f64; f32 to f64, f16, bf16 and back
 *                                       rounded to nearest, ties to even
 *   f32 to i32; f64 to i32, i64         truncated; unspecified if that does not fit
 *   v_convert_odd_f64_f32               rounded to odd, so that rounding again rounds once
 *   v_convert_high_f32_f64(a)           the second half of a's lanes
 *   v_convert_both_f64_f32(low, high)   two registers into one
 *   v_join_halves(low, high)            the first half of each
 */
#ifndef OPMILL_SIMD_CONVERT_H
#define OPMILL_SIMD_CONVERT_H

#include "lanewise.h"
#include "shuffle.h"

#ifndef V_HAS_ALL_RESIZES
#define V_RESIZE_VIA(A, via, B)                                     \
    V_INLINE vu##B v_convert_u##A##_u##B(vu##A a) {                 \
        return v_convert_u##via##_u##B(v_convert_u##A##_u##via(a)); \
    }                                                               \
    V_INLINE vu##B v_convert_i##A##_u##B(vu##A a) {                 \
        return v_convert_i##via##_u##B(v_convert_i##A##_u##via(a)); \
    }                                                               \
    V_INLINE vu##A v_convert_u##B##_u##A(vu##B a) {                 \
        return v_convert_u##via##_u##A(v_convert_u##B##_u##via(a)); \
    }
V_RESIZE_VIA(8, 16, 32)
V_RESIZE_VIA(16, 32, 64)
V_RESIZE_VIA(8, 32, 64)
#endif

#ifndef V_HAS_CONVERT_64
/* Each half converts exactly, so the sum is the only rounding. */
V_INLINE vf32 v_convert_u32_f32(vu32 a) {
    return v_convert_i32_f32(a >> 16) * 65536.0F + v_convert_i32_f32(a & 0xffff);
}

/* Each half is planted in the mantissa of a power of two; `bias` is what the high half gained. */
V_INLINE vf64 v_convert_halves_f64(vu64 a, double bias) {
    const vf64 low = (vf64)((a & UINT32_MAX) | (vu64)v_splat_f64(0x1p52));
    const vf64 high = (vf64)((a >> 32) | (vu64)v_splat_f64(0x1p84));
    return (high - (0x1p84 + 0x1p52 + bias)) + low;
}
V_INLINE vf64 v_convert_u64_f64(vu64 a) { return v_convert_halves_f64(a, 0); }
V_INLINE vf64 v_convert_i64_f64(vu64 a) { return v_convert_halves_f64(a ^ V_SIGN_BIT(64), 0x1p63); }

/* The mantissa, placed at the top of the lane and shifted down by what the exponent lacks. */
V_INLINE vu64 v_convert_f64_i64(vf64 a) {
    const vu64 lack = (1023 + 63) - ((vu64)v_abs_f64(a) >> 52);
    const vu64 top = ((vu64)a << 11) | V_SIGN_BIT(64);
    const vu64 size =
        v_select_u64(v_less_f64(v_abs_f64(a), v_splat_f64(1)), (vu64){0}, top >> (lack & 63));
    const vu64 sign = -((vu64)a >> 63);
    return (size ^ sign) - sign;
}
#endif

#ifndef V_HAS_F16
V_INLINE vf32 v_convert_f16_f32(vu16 a) {
    const vu32 bits = v_convert_u16_u32(a);
    const vu32 size = bits & 0x7fff;
    const m32 special = v_less_i32(v_splat_u32(0x7bff), size);
    const vu32 rebias = v_splat_u32((127 - 15) << 23);
    const vu32 normal = (size << 13) + rebias + v_select_u32(special, rebias, (vu32){0});
    const vu32 subnormal = (vu32)(v_convert_i32_f32(size) * 0x1p-24F);
    return (vf32)(v_select_u32(v_less_i32(size, v_splat_u32(0x400)), subnormal, normal) |
                  ((bits ^ size) << 16));
}

V_INLINE vu16 v_convert_f32_f16(vf32 a) {
    const vf32 size = v_pick_less_f32(v_abs_f32(a), v_splat_f32(65536.0F));
    const vu32 bits = (vu32)size;
    const vu32 normal = (bits - ((127 - 15) << 23) + 0xfff + ((bits >> 13) & 1)) >> 13;
    /* The last place of 0.5 is f16's smallest subnormal, so this addition does the rounding. */
    const vu32 subnormal = (vu32)(size + 0.5F) - (vu32)v_splat_f32(0.5F);
    vu32 half = v_select_u32(v_less_f32(size, v_splat_f32(0x1p-14F)), subnormal, normal);
    half = v_select_u32(v_not_equal_f32(a, a), v_splat_u32(0x7e00), half);
    return v_convert_u32_u16(half | (((vu32)a >> 16) & 0x8000));
}
#endif

/* Except on AVX2, one shuffle moves 16 bits into or out of the top of each lane. */
#define V_SHUFFLES_HALVES (V_BYTES != 32 && !V_BIG_ENDIAN)

V_INLINE vf32 v_convert_bf16_f32(vu16 a) {
    return V_SHUFFLES_HALVES ? (vf32)v_zip_low_u16((vu16){0}, a)
                             : (vf32)(v_convert_u16_u32(a) << 16);
}

#ifndef V_HAS_BF16_ROUNDING
/* The top half of each lane is the result. */
V_INLINE vu32 v_round_to_bf16(vf32 a) {
    const vu32 bits = (vu32)a;
    return v_select_u32(v_equal_f32(a, a), bits + 0x7fff + ((bits >> 16) & 1),
                        v_splat_u32(0x7fc00000));
}
#endif

V_INLINE vu16 v_convert_f32_bf16(vf32 a) {
    const vu32 rounded = v_round_to_bf16(a);
    return V_SHUFFLES_HALVES ? v_odds_u16((vu16)rounded, (vu16)rounded)
                             : v_convert_u32_u16(rounded >> 16);
}

#ifdef V_HAS_MASK_REGISTERS
#define V_RESIZE_MASK(A, B)                                      \
    V_INLINE m##B m_resize_##A##_##B(m##A a) { return (m##B)a; } \
    V_INLINE m##A m_resize_##B##_##A(m##B a) { return a; }
#else
#define V_RESIZE_MASK(A, B)                                                       \
    V_INLINE m##B m_resize_##A##_##B(m##A a) { return v_convert_i##A##_u##B(a); } \
    V_INLINE m##A m_resize_##B##_##A(m##B a) { return v_convert_u##B##_u##A(a); }
#endif
V_RESIZE_MASK(8, 16)
V_RESIZE_MASK(8, 32)
V_RESIZE_MASK(8, 64)
V_RESIZE_MASK(16, 32)
V_RESIZE_MASK(16, 64)
V_RESIZE_MASK(32, 64)

V_INLINE vf32 v_convert_odd_f64_f32(vf64 a) {
    const vf32 nearest = v_convert_f64_f32(a);
    const vf64 size = v_abs_f64(a);
    const vf64 rounded = v_abs_f64(v_convert_f32_f64(nearest));
    const m32 grew = m_resize_64_32(v_less_f64(size, rounded));
    const m32 shrank = m_resize_64_32(v_less_f64(rounded, size));
    const vu32 truncated = v_select_u32(grew, (vu32)nearest - 1, (vu32)nearest);
    return (vf32)v_select_u32(m_or_32(grew, shrank), truncated | 1, truncated);
}

V_INLINE vf64 v_convert_high_f32_f64(vf32 a) {
    return v_convert_f32_f64((vf32)v_slide((vu8)a, V_BYTES / 2));
}

V_INLINE vf32 v_convert_both_f64_f32(vf64 low, vf64 high) {
    return (vf32)v_join_halves((vu8)v_convert_f64_f32(low), (vu8)v_convert_f64_f32(high));
}

#endif
