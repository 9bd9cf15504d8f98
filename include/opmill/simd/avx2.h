/* x86-64-v3: AVX2, FMA and F16C. */
#ifndef OPMILL_SIMD_AVX2_H
#define OPMILL_SIMD_AVX2_H

#include <simde/x86/avx2.h>
#include <simde/x86/f16c.h>
#include <simde/x86/fma.h>

#define V_BYTES 32
#define V_HAS_FMA
#define V_HAS_ROUNDING
#define V_HAS_F16
#define V_HAS_ALL_RESIZES
#define V_HAS_LOOKUP
#define V_NARROWEST_LANE_SHIFT 32

#include "lane_masks.h"

#define V_INT simde__m256i
#define V_LOW_128(a) simde_mm256_castsi256_si128((V_INT)(a))
#define V_FROM_128(a) simde_mm256_castsi128_si256((simde__m128i)(a))

V_INLINE uint64_t m_bits_8(m8 a) { return (uint32_t)simde_mm256_movemask_epi8((V_INT)a); }
V_INLINE bool m_any_8(m8 a) { return m_bits_8(a) != 0; }

/* Packs work within 128-bit halves; this restores the order of their quarters. */
V_INLINE V_INT v_order_packed(V_INT a) { return simde_mm256_permute4x64_epi64(a, 0xd8); }
V_INLINE m8 m_pack_16(m16 a, m16 b) {
    return (m8)v_order_packed(simde_mm256_packs_epi16((V_INT)a, (V_INT)b));
}
V_INLINE m16 m_pack_32(m32 a, m32 b) { return (m16)m_pack_16((m16)a, (m16)b); }
V_INLINE m32 m_pack_64(m64 a, m64 b) { return (m32)m_pack_16((m16)a, (m16)b); }

#define V_INTEGER_256(N)                                          \
    V_BIND2(v_maximum_u##N, vu##N, V_INT, simde_mm256_max_epu##N) \
    V_BIND2(v_minimum_u##N, vu##N, V_INT, simde_mm256_min_epu##N) \
    V_BIND2(v_maximum_i##N, vu##N, V_INT, simde_mm256_max_epi##N) \
    V_BIND2(v_minimum_i##N, vu##N, V_INT, simde_mm256_min_epi##N)
V_INTEGER_256(8)
V_INTEGER_256(16)
V_INTEGER_256(32)

#define V_ROUND_256(name, N, p, mode)                                     \
    V_INLINE vf##N v_##name##_f##N(vf##N a) {                             \
        return simde_mm256_round_##p(a, (mode) | SIMDE_MM_FROUND_NO_EXC); \
    }

#define V_FLOAT_256(N, p)                                           \
    V_BIND1(v_sqrt_f##N, vf##N, vf##N, vf##N, simde_mm256_sqrt_##p) \
    V_BIND2(v_pick_greater_f##N, vf##N, vf##N, simde_mm256_max_##p) \
    V_BIND2(v_pick_less_f##N, vf##N, vf##N, simde_mm256_min_##p)    \
    V_ROUND_256(rint, N, p, SIMDE_MM_FROUND_TO_NEAREST_INT)         \
    V_ROUND_256(floor, N, p, SIMDE_MM_FROUND_TO_NEG_INF)            \
    V_ROUND_256(ceil, N, p, SIMDE_MM_FROUND_TO_POS_INF)             \
    V_ROUND_256(trunc, N, p, SIMDE_MM_FROUND_TO_ZERO)               \
    V_INLINE vf##N v_fma_f##N(vf##N a, vf##N b, vf##N c) { return simde_mm256_fmadd_##p(a, b, c); }
V_FLOAT_256(32, ps)
V_FLOAT_256(64, pd)

V_BIND2(v_multiply_halves_u64, vu64, V_INT, simde_mm256_mul_epu32)

V_INLINE vf32 v_lookup16_f32(const float *table, vu32 index) {
    const vf32 low = simde_mm256_permutevar8x32_ps((vf32)v_load(table), (V_INT)index);
    const vf32 high = simde_mm256_permutevar8x32_ps((vf32)v_load(table + 8), (V_INT)index);
    return simde_mm256_blendv_ps(low, high, (vf32)(index << 28));
}

V_INLINE vf32 v_lookup32_f32(const float *table, vu32 index) {
    return simde_mm256_blendv_ps(v_lookup16_f32(table, index), v_lookup16_f32(table + 16, index),
                                 (vf32)(index << 27));
}

/* Four scalar loads beat vgatherqpd on AMD, and on Intel with its gather mitigation. */
V_INLINE vf64 v_lookup16_f64(const double *table, vu64 index) {
    index &= 15;
    return (vf64){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

V_INLINE vf64 v_load_pairs(const double *low, const double *high) {
    return simde_mm256_insertf128_pd(simde_mm256_castpd128_pd256(simde_mm_loadu_pd(low)),
                                     simde_mm_loadu_pd(high), 1);
}

V_INLINE vf64 v_lookup16_pair_f64(const double *table, vu64 index, bool second) {
    index = index % 16 * 2;
    const vf64 evens = v_load_pairs(table + index[0], table + index[2]);
    const vf64 odds = v_load_pairs(table + index[1], table + index[3]);
    return second ? simde_mm256_unpackhi_pd(evens, odds) : simde_mm256_unpacklo_pd(evens, odds);
}

#define V_WIDEN_256(A, B)                                           \
    V_INLINE vu##B v_convert_u##A##_u##B(vu##A a) {                 \
        return (vu##B)simde_mm256_cvtepu##A##_epi##B(V_LOW_128(a)); \
    }                                                               \
    V_INLINE vu##B v_convert_i##A##_u##B(vu##A a) {                 \
        return (vu##B)simde_mm256_cvtepi##A##_epi##B(V_LOW_128(a)); \
    }
V_WIDEN_256(8, 16)
V_WIDEN_256(8, 32)
V_WIDEN_256(8, 64)
V_WIDEN_256(16, 32)
V_WIDEN_256(16, 64)
V_WIDEN_256(32, 64)

/* Each 128-bit half gathers its kept bytes at its front, and then the two fronts are joined. */
#define V_KEPT_BYTE(k, from, to) ((k) % 16 / (to) * (from) + (k) % (to)) % 16
#define V_KEPT_16_8(k, n) V_KEPT_BYTE(k, 2, 1)
#define V_KEPT_32_8(k, n) V_KEPT_BYTE(k, 4, 1)
#define V_KEPT_32_16(k, n) V_KEPT_BYTE(k, 4, 2)
#define V_KEEP(a, kept) simde_mm256_shuffle_epi8((V_INT)(a), (V_INT)(vu8){V_LANES_8(kept)})

V_INLINE vu8 v_convert_u16_u8(vu16 a) { return (vu8)v_order_packed(V_KEEP(a, V_KEPT_16_8)); }
V_INLINE vu16 v_convert_u32_u16(vu32 a) { return (vu16)v_order_packed(V_KEEP(a, V_KEPT_32_16)); }
V_INLINE vu8 v_convert_u32_u8(vu32 a) {
    return (vu8)simde_mm256_permutevar8x32_epi32(V_KEEP(a, V_KEPT_32_8), (V_INT)(vu32){0, 4});
}
V_INLINE vu32 v_convert_u64_u32(vu64 a) { return v_evens_u32((vu32)a, (vu32)a); }
V_INLINE vu16 v_convert_u64_u16(vu64 a) { return (vu16)V_KEEP(v_convert_u64_u32(a), V_KEPT_32_16); }
V_INLINE vu8 v_convert_u64_u8(vu64 a) { return (vu8)V_KEEP(v_convert_u64_u32(a), V_KEPT_32_8); }

V_BIND1(v_convert_i32_f32, vf32, vu32, V_INT, simde_mm256_cvtepi32_ps)
V_BIND1(v_convert_f32_i32, vu32, vf32, vf32, simde_mm256_cvttps_epi32)
V_INLINE vf64 v_convert_i32_f64(vu32 a) { return simde_mm256_cvtepi32_pd(V_LOW_128(a)); }
V_INLINE vu32 v_convert_f64_i32(vf64 a) { return (vu32)V_FROM_128(simde_mm256_cvttpd_epi32(a)); }
V_INLINE vf64 v_convert_f32_f64(vf32 a) { return simde_mm256_cvtps_pd((simde__m128)V_LOW_128(a)); }
V_INLINE vf32 v_convert_f64_f32(vf64 a) { return (vf32)V_FROM_128(simde_mm256_cvtpd_ps(a)); }
V_INLINE vf32 v_convert_f16_f32(vu16 a) { return simde_mm256_cvtph_ps(V_LOW_128(a)); }
V_INLINE vu16 v_convert_f32_f16(vf32 a) {
    return (vu16)V_FROM_128(simde_mm256_cvtps_ph(a, SIMDE_MM_FROUND_TO_NEAREST_INT));
}

V_INLINE vu8 v_join_halves(vu8 low, vu8 high) {
    return (vu8)simde_mm256_inserti128_si256((V_INT)low, V_LOW_128(high), 1);
}

V_INLINE vu8 v_load_part(const void *from, size_t bytes) {
    if (bytes == 32)
        return v_load(from);
    return bytes == 16 ? (vu8)V_FROM_128(simde_mm_loadu_si128(from)) : v_load_word(from, bytes);
}

V_INLINE vu8 v_load_pieces(const char *from, ptrdiff_t stride) {
    return v_join_halves(v_load_part(from, 16), v_load_part(from + stride, 16));
}

V_INLINE void v_store_part(void *to, vu8 v, size_t bytes) {
    const simde__m128i low = V_LOW_128(v);
    if (bytes == 32)
        v_store(to, v);
    else
        memcpy(to, &low, bytes);
}

#define V_LEAST_STREAMED 16
V_INLINE void v_stream_part(void *to, vu8 v, size_t bytes) {
    if (bytes == 32)
        simde_mm256_stream_si256(to, (V_INT)v);
    else
        simde_mm_stream_si128(to, V_LOW_128(v));
}
V_INLINE void v_stream_fence(void) { simde_mm_sfence(); }

V_INLINE void v_leave(void) { _mm256_zeroupper(); }

#endif
