/* x86-64-v4. Native intrinsics fill in the parts of AVX-512 that SIMDe lacks. */
#ifndef OPMILL_SIMD_AVX512_H
#define OPMILL_SIMD_AVX512_H

#include <immintrin.h>
#include <simde/x86/avx512/blend.h>
#include <simde/x86/avx512/fmadd.h>
#include <simde/x86/avx512/max.h>
#include <simde/x86/avx512/min.h>
#include <simde/x86/avx512/mul.h>
#include <simde/x86/avx512/sqrt.h>

#define V_BYTES 64
#define V_HAS_MASK_REGISTERS
#define V_HAS_FMA
#define V_HAS_ROUNDING
#define V_HAS_FLOAT_MAXIMUM
#define V_HAS_F16
#define V_HAS_BF16_ROUNDING
#define V_HAS_CONVERT_64
#define V_HAS_ALL_RESIZES
#define V_HAS_EXPONENT
#define V_HAS_LOOKUP
#define V_NARROWEST_LANE_SHIFT 16

#include "lanewise.h"

#define V_MASK_LOGIC(N, K)                                                       \
    typedef __mmask##K m##N;                                                     \
    V_INLINE m##N m_and_##N(m##N a, m##N b) { return _kand_mask##K(a, b); }      \
    V_INLINE m##N m_or_##N(m##N a, m##N b) { return _kor_mask##K(a, b); }        \
    V_INLINE m##N m_xor_##N(m##N a, m##N b) { return _kxor_mask##K(a, b); }      \
    V_INLINE m##N m_not_##N(m##N a) { return _knot_mask##K(a); }                 \
    V_INLINE m##N m_and_not_##N(m##N a, m##N b) { return _kandn_mask##K(b, a); } \
    V_INLINE uint64_t m_bits_##N(m##N a) { return a; }                           \
    V_INLINE bool m_any_##N(m##N a) { return !_kortestz_mask##K##_u8(a, a); }    \
    V_INLINE m##N m_first_##N(size_t count) { return (m##N)_bzhi_u64(~0ULL, (unsigned)count); }
V_MASK_LOGIC(8, 64)
V_MASK_LOGIC(16, 32)
V_MASK_LOGIC(32, 16)
V_MASK_LOGIC(64, 8)

V_INLINE m8 m_pack_16(m16 a, m16 b) { return _mm512_kunpackd(b, a); }
V_INLINE m16 m_pack_32(m32 a, m32 b) { return _mm512_kunpackw(b, a); }
V_INLINE m32 m_pack_64(m64 a, m64 b) { return _mm512_kunpackb(b, a); }

#define V_TEST(name, N, type, native, suffix, predicate)                    \
    V_INLINE m##N name(type a, type b) {                                    \
        return _mm512_cmp_##suffix##_mask((native)a, (native)b, predicate); \
    }

#define V_INTEGER_512(N)                                                        \
    V_TEST(v_equal_u##N, N, vu##N, __m512i, epu##N, _MM_CMPINT_EQ)              \
    V_TEST(v_not_equal_u##N, N, vu##N, __m512i, epu##N, _MM_CMPINT_NE)          \
    V_TEST(v_less_u##N, N, vu##N, __m512i, epu##N, _MM_CMPINT_LT)               \
    V_TEST(v_less_equal_u##N, N, vu##N, __m512i, epu##N, _MM_CMPINT_LE)         \
    V_TEST(v_less_i##N, N, vu##N, __m512i, epi##N, _MM_CMPINT_LT)               \
    V_TEST(v_less_equal_i##N, N, vu##N, __m512i, epi##N, _MM_CMPINT_LE)         \
    V_BIND2(v_maximum_u##N, vu##N, __m512i, simde_mm512_max_epu##N)             \
    V_BIND2(v_minimum_u##N, vu##N, __m512i, simde_mm512_min_epu##N)             \
    V_BIND2(v_maximum_i##N, vu##N, __m512i, simde_mm512_max_epi##N)             \
    V_BIND2(v_minimum_i##N, vu##N, __m512i, simde_mm512_min_epi##N)             \
    V_INLINE vu##N v_select_u##N(m##N m, vu##N a, vu##N b) {                    \
        return (vu##N)simde_mm512_mask_blend_epi##N(m, (__m512i)b, (__m512i)a); \
    }
V_EACH_WIDTH(V_INTEGER_512)

#define V_ROUND_512(name, N, p, mode)                                \
    V_INLINE vf##N v_##name##_f##N(vf##N a) {                        \
        return _mm512_roundscale_##p(a, (mode) | _MM_FROUND_NO_EXC); \
    }

/* vrange orders the zeros but drops a quiet NaN, so unordered lanes take a NaN instead. */
#define V_RANGE_512(name, N, p, control)                                                        \
    V_INLINE vf##N v_##name##_f##N(vf##N a, vf##N b) {                                          \
        const m##N ordered = _mm512_cmp_##p##_mask(a, b, _CMP_ORD_Q);                           \
        return _mm512_mask_range_##p(v_splat_f##N(__builtin_nanf("")), ordered, a, b, control); \
    }

#define V_FLOAT_512(N, p)                                                    \
    V_TEST(v_equal_f##N, N, vf##N, vf##N, p, _CMP_EQ_OQ)                     \
    V_TEST(v_not_equal_f##N, N, vf##N, vf##N, p, _CMP_NEQ_UQ)                \
    V_TEST(v_less_f##N, N, vf##N, vf##N, p, _CMP_LT_OQ)                      \
    V_TEST(v_less_equal_f##N, N, vf##N, vf##N, p, _CMP_LE_OQ)                \
    V_BIND1(v_sqrt_f##N, vf##N, vf##N, vf##N, simde_mm512_sqrt_##p)          \
    V_BIND2(v_pick_greater_f##N, vf##N, vf##N, simde_mm512_max_##p)          \
    V_BIND2(v_pick_less_f##N, vf##N, vf##N, simde_mm512_min_##p)             \
    V_BIND2(v_scale_f##N, vf##N, vf##N, _mm512_scalef_##p)                   \
    V_BIND1(v_exponent_f##N, vf##N, vf##N, vf##N, _mm512_getexp_##p)         \
    V_RANGE_512(maximum, N, p, 5)                                            \
    V_RANGE_512(minimum, N, p, 4)                                            \
    V_ROUND_512(rint, N, p, _MM_FROUND_TO_NEAREST_INT)                       \
    V_ROUND_512(floor, N, p, _MM_FROUND_TO_NEG_INF)                          \
    V_ROUND_512(ceil, N, p, _MM_FROUND_TO_POS_INF)                           \
    V_ROUND_512(trunc, N, p, _MM_FROUND_TO_ZERO)                             \
    V_INLINE vf##N v_mantissa_f##N(vf##N a) {                                \
        return _mm512_getmant_##p(a, _MM_MANT_NORM_1_2, _MM_MANT_SIGN_zero); \
    }                                                                        \
    V_INLINE vf##N v_fma_f##N(vf##N a, vf##N b, vf##N c) {                   \
        return simde_mm512_fmadd_##p(a, b, c);                               \
    }                                                                        \
    V_INLINE vf##N v_select_f##N(m##N m, vf##N a, vf##N b) {                 \
        return simde_mm512_mask_blend_##p(m, b, a);                          \
    }
V_FLOAT_512(32, ps)
V_FLOAT_512(64, pd)

V_BIND2(v_multiply_halves_u64, vu64, __m512i, simde_mm512_mul_epu32)

V_INLINE vf32 v_lookup16_f32(const float *table, vu32 index) {
    return _mm512_permutexvar_ps((__m512i)index, (vf32)v_load(table));
}

V_INLINE vf32 v_lookup32_f32(const float *table, vu32 index) {
    return _mm512_permutex2var_ps((vf32)v_load(table), (__m512i)index, (vf32)v_load(table + 16));
}

V_INLINE vf64 v_lookup16_f64(const double *table, vu64 index) {
    return _mm512_permutex2var_pd((vf64)v_load(table), (__m512i)index, (vf64)v_load(table + 8));
}

/* The compiler separates a constant table's pairs ahead of time. */
V_INLINE vf64 v_lookup16_pair_f64(const double *table, vu64 index, bool second) {
    const double *const t = table + second;
    const vf64 low = {t[0], t[2], t[4], t[6], t[8], t[10], t[12], t[14]};
    const vf64 high = {t[16], t[18], t[20], t[22], t[24], t[26], t[28], t[30]};
    return _mm512_permutex2var_pd(low, (__m512i)index, high);
}

#define V_LOW_256(a) _mm512_castsi512_si256((__m512i)(a))
#define V_LOW_128(a) _mm512_castsi512_si128((__m512i)(a))
#define V_FROM_256(a) _mm512_castsi256_si512((__m256i)(a))
#define V_FROM_128(a) _mm512_castsi128_si512((__m128i)(a))

#define V_RESIZE_512(A, B, part)                                            \
    V_INLINE vu##B v_convert_u##A##_u##B(vu##A a) {                         \
        return (vu##B)_mm512_cvtepu##A##_epi##B(V_LOW_##part(a));           \
    }                                                                       \
    V_INLINE vu##B v_convert_i##A##_u##B(vu##A a) {                         \
        return (vu##B)_mm512_cvtepi##A##_epi##B(V_LOW_##part(a));           \
    }                                                                       \
    V_INLINE vu##A v_convert_u##B##_u##A(vu##B a) {                         \
        return (vu##A)V_FROM_##part(_mm512_cvtepi##B##_epi##A((__m512i)a)); \
    }
V_RESIZE_512(8, 16, 256)
V_RESIZE_512(8, 32, 128)
V_RESIZE_512(8, 64, 128)
V_RESIZE_512(16, 32, 256)
V_RESIZE_512(16, 64, 128)
V_RESIZE_512(32, 64, 256)

V_BIND1(v_convert_i32_f32, vf32, vu32, __m512i, _mm512_cvtepi32_ps)
V_BIND1(v_convert_u32_f32, vf32, vu32, __m512i, _mm512_cvtepu32_ps)
V_BIND1(v_convert_i64_f64, vf64, vu64, __m512i, _mm512_cvtepi64_pd)
V_BIND1(v_convert_u64_f64, vf64, vu64, __m512i, _mm512_cvtepu64_pd)
V_BIND1(v_convert_f32_i32, vu32, vf32, vf32, _mm512_cvttps_epi32)
V_BIND1(v_convert_f64_i64, vu64, vf64, vf64, _mm512_cvttpd_epi64)
V_INLINE vf64 v_convert_i32_f64(vu32 a) { return _mm512_cvtepi32_pd(V_LOW_256(a)); }
V_INLINE vu32 v_convert_f64_i32(vf64 a) { return (vu32)V_FROM_256(_mm512_cvttpd_epi32(a)); }
V_INLINE vf64 v_convert_f32_f64(vf32 a) { return _mm512_cvtps_pd(_mm512_castps512_ps256(a)); }
V_INLINE vf32 v_convert_f64_f32(vf64 a) { return _mm512_castps256_ps512(_mm512_cvtpd_ps(a)); }
V_INLINE vf32 v_convert_f16_f32(vu16 a) { return _mm512_cvtph_ps(V_LOW_256(a)); }
V_INLINE vu16 v_convert_f32_f16(vf32 a) {
    return (vu16)V_FROM_256(_mm512_maskz_cvtps_ph(0xffff, a, _MM_FROUND_TO_NEAREST_INT));
}

/* Adds just under a half to an even result and a half to an odd one; NaN is replaced. */
V_INLINE vu32 v_round_to_bf16(vf32 a) {
    const m32 is_odd = _mm512_test_epi32_mask((__m512i)a, (__m512i)v_splat_u32(0x10000));
    const vu32 half = v_select_u32(is_odd, v_splat_u32(0x8000), v_splat_u32(0x7fff));
    return (vu32)_mm512_mask_add_epi32((__m512i)v_splat_u32(0x7fc00000), v_equal_f32(a, a),
                                       (__m512i)a, (__m512i)half);
}

V_INLINE vu8 v_join_halves(vu8 low, vu8 high) {
    return (vu8)_mm512_inserti64x4((__m512i)low, V_LOW_256(high), 1);
}

V_INLINE vu8 v_load_part(const void *from, size_t bytes) {
    if (bytes == 64)
        return v_load(from);
    if (bytes == 32)
        return (vu8)V_FROM_256(_mm256_loadu_si256(from));
    return (vu8)V_FROM_128(bytes == 16 ? _mm_loadu_si128(from) : _mm_loadl_epi64(from));
}

V_INLINE vu8 v_load_pieces(const char *from, ptrdiff_t stride) {
    __m512i all = V_FROM_128(_mm_loadu_si128((const void *)from));
    all = _mm512_mask_broadcast_i32x4(all, 0x00f0, _mm_loadu_si128((const void *)(from + stride)));
    all = _mm512_mask_broadcast_i32x4(all, 0x0f00,
                                      _mm_loadu_si128((const void *)(from + 2 * stride)));
    return (vu8)_mm512_mask_broadcast_i32x4(all, 0xf000,
                                            _mm_loadu_si128((const void *)(from + 3 * stride)));
}

V_INLINE void v_store_part(void *to, vu8 v, size_t bytes) {
    if (bytes == 64)
        v_store(to, v);
    else if (bytes == 32)
        _mm256_storeu_si256(to, V_LOW_256(v));
    else if (bytes == 16)
        _mm_storeu_si128(to, V_LOW_128(v));
    else
        _mm_storel_epi64(to, V_LOW_128(v));
}

V_INLINE vu8 v_load_first(const void *from, size_t bytes) {
    return (vu8)_mm512_maskz_loadu_epi8(m_first_8(bytes), from);
}

V_INLINE void v_store_first(void *to, vu8 v, size_t bytes) {
    _mm512_mask_storeu_epi8(to, m_first_8(bytes), (__m512i)v);
}

#define V_LEAST_STREAMED 16
V_INLINE void v_stream_part(void *to, vu8 v, size_t bytes) {
    if (bytes == 64)
        _mm512_stream_si512(to, (__m512i)v);
    else if (bytes == 32)
        _mm256_stream_si256(to, V_LOW_256(v));
    else
        _mm_stream_si128(to, V_LOW_128(v));
}
V_INLINE void v_stream_fence(void) { _mm_sfence(); }

V_INLINE void v_leave(void) { _mm256_zeroupper(); }

#endif
