/* Any CPU: SSE2, which SIMDe translates where it is not native. */
#ifndef OPMILL_SIMD_SIMD128_H
#define OPMILL_SIMD_SIMD128_H

#include <simde/x86/sse2.h>

#define V_BYTES 16
#define V_NARROWEST_LANE_SHIFT 64
/* Emulated FMA makes maths functions too large to repeat in every kernel. */
#define V_MATH V_CALLED

#include "register128.h"

#define V_INT simde__m128i

V_INLINE uint64_t m_bits_8(m8 a) { return (uint16_t)simde_mm_movemask_epi8((V_INT)a); }
V_INLINE bool m_any_8(m8 a) { return m_bits_8(a) != 0; }
V_INLINE m8 m_pack_16(m16 a, m16 b) { return (m8)simde_mm_packs_epi16((V_INT)a, (V_INT)b); }
V_INLINE m16 m_pack_32(m32 a, m32 b) { return (m16)m_pack_16((m16)a, (m16)b); }
V_INLINE m32 m_pack_64(m64 a, m64 b) { return (m32)m_pack_16((m16)a, (m16)b); }

V_BIND2(v_maximum_u8, vu8, V_INT, simde_mm_max_epu8)
V_BIND2(v_minimum_u8, vu8, V_INT, simde_mm_min_epu8)
V_BIND2(v_maximum_i16, vu16, V_INT, simde_mm_max_epi16)
V_BIND2(v_minimum_i16, vu16, V_INT, simde_mm_min_epi16)
V_MAXIMUM_BY_SELECT(i8, 8)
V_MAXIMUM_BY_SELECT(u16, 16)
V_MAXIMUM_BY_SELECT(i32, 32)
V_MAXIMUM_BY_SELECT(u32, 32)

V_BIND1(v_sqrt_f32, vf32, vf32, simde__m128, simde_mm_sqrt_ps)
V_BIND1(v_sqrt_f64, vf64, vf64, simde__m128d, simde_mm_sqrt_pd)

#ifdef SIMDE_X86_SSE2_NATIVE
V_BIND2(v_pick_greater_f32, vf32, simde__m128, simde_mm_max_ps)
V_BIND2(v_pick_less_f32, vf32, simde__m128, simde_mm_min_ps)
V_BIND2(v_pick_greater_f64, vf64, simde__m128d, simde_mm_max_pd)
V_BIND2(v_pick_less_f64, vf64, simde__m128d, simde_mm_min_pd)
V_BIND2(v_multiply_halves_u64, vu64, V_INT, simde_mm_mul_epu32)
V_BIND1(v_convert_f32_i32, vu32, vf32, simde__m128, simde_mm_cvttps_epi32)
V_BIND1(v_convert_f64_i32, vu32, vf64, simde__m128d, simde_mm_cvttpd_epi32)
#else
/* The translations of these differ between hosts, for NaN, for byte order and at the ends of i32.
 */
V_EACH_FLOAT(V_PICK_BY_SELECT)
V_INLINE vu64 v_multiply_halves_u64(vu64 a, vu64 b) { return (a & UINT32_MAX) * (b & UINT32_MAX); }
/* NaN is cleared first: on POWER, QEMU 7 lets it spoil the lanes after it. */
V_INLINE vu32 v_convert_f32_i32(vf32 a) {
    return (vu32) __builtin_convertvector(v_select_f32(v_equal_f32(a, a), a, (vf32){0}), vi32);
}
V_INLINE vu32 v_convert_f64_i32(vf64 a) { return (vu32)(vi32){(int32_t)a[0], (int32_t)a[1]}; }
#endif

V_BIND1(v_convert_i32_f32, vf32, vu32, V_INT, simde_mm_cvtepi32_ps)
V_BIND1(v_convert_i32_f64, vf64, vu32, V_INT, simde_mm_cvtepi32_pd)
V_BIND1(v_convert_f32_f64, vf64, vf32, simde__m128, simde_mm_cvtps_pd)
V_BIND1(v_convert_f64_f32, vf32, vf64, simde__m128d, simde_mm_cvtpd_ps)

#endif
