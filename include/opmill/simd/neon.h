/* AArch64. Native intrinsics fill in the conversions that SIMDe 0.7 lacks. */
#ifndef OPMILL_SIMD_NEON_H
#define OPMILL_SIMD_NEON_H

#include <arm_neon.h>
#include <simde/arm/neon/fma.h>
#include <simde/arm/neon/max.h>
#include <simde/arm/neon/maxv.h>
#include <simde/arm/neon/min.h>
#include <simde/arm/neon/movn.h>
#include <simde/arm/neon/mull.h>
#include <simde/arm/neon/rnd.h>
#include <simde/arm/neon/rndm.h>
#include <simde/arm/neon/rndn.h>
#include <simde/arm/neon/rndp.h>

#define V_BYTES 16
#define V_HAS_FMA
#define V_HAS_ROUNDING
#define V_HAS_FLOAT_MAXIMUM
#define V_HAS_F16
#define V_HAS_CONVERT_64
#define V_HAS_LOOKUP
#define V_NARROWEST_LANE_SHIFT 8

#include "register128.h"

V_INLINE uint64_t m_bits_8(m8 a) {
    const uint8x16_t bits = (uint8x16_t)(a & (v_splat_u8(1) << (v_iota_u8() & 7)));
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
}
V_INLINE bool m_any_8(m8 a) { return simde_vmaxvq_u32((uint32x4_t)a) != 0; }
V_INLINE m8 m_pack_16(m16 a, m16 b) { return v_low_halves_u16(a, b); }
V_INLINE m16 m_pack_32(m32 a, m32 b) { return v_low_halves_u32(a, b); }
V_INLINE m32 m_pack_64(m64 a, m64 b) { return v_low_halves_u64(a, b); }

#define V_INTEGER_NEON(N, lanes)                                            \
    V_BIND2(v_maximum_u##N, vu##N, uint##N##x##lanes##_t, simde_vmaxq_u##N) \
    V_BIND2(v_minimum_u##N, vu##N, uint##N##x##lanes##_t, simde_vminq_u##N) \
    V_BIND2(v_maximum_i##N, vu##N, int##N##x##lanes##_t, simde_vmaxq_s##N)  \
    V_BIND2(v_minimum_i##N, vu##N, int##N##x##lanes##_t, simde_vminq_s##N)
V_INTEGER_NEON(8, 16)
V_INTEGER_NEON(16, 8)
V_INTEGER_NEON(32, 4)

#define V_FLOAT_NEON(N, native)                                          \
    V_PICK_BY_SELECT(N)                                                  \
    V_BIND1(v_sqrt_f##N, vf##N, vf##N, native, vsqrtq_f##N)              \
    V_BIND1(v_rint_f##N, vf##N, vf##N, native, simde_vrndnq_f##N)        \
    V_BIND1(v_floor_f##N, vf##N, vf##N, native, simde_vrndmq_f##N)       \
    V_BIND1(v_ceil_f##N, vf##N, vf##N, native, simde_vrndpq_f##N)        \
    V_BIND1(v_trunc_f##N, vf##N, vf##N, native, simde_vrndq_f##N)        \
    V_BIND2(v_maximum_f##N, vf##N, native, simde_vmaxq_f##N)             \
    V_BIND2(v_minimum_f##N, vf##N, native, simde_vminq_f##N)             \
    V_INLINE vf##N v_fma_f##N(vf##N a, vf##N b, vf##N c) {               \
        return (vf##N)simde_vfmaq_f##N((native)c, (native)a, (native)b); \
    }
V_FLOAT_NEON(32, float32x4_t)
V_FLOAT_NEON(64, float64x2_t)

V_INLINE vu64 v_multiply_halves_u64(vu64 a, vu64 b) {
    return (vu64)simde_vmull_u32(simde_vmovn_u64((uint64x2_t)a), simde_vmovn_u64((uint64x2_t)b));
}

/* tbl picks bytes from four registers, so each index becomes the offsets of its four bytes. */
V_INLINE uint8x16_t v_byte_offsets(vu32 index) {
    return (uint8x16_t)(index * 0x04040404 + 0x03020100);
}

V_INLINE vf32 v_lookup16_f32(const float *table, vu32 index) {
    return (vf32)vqtbl4q_u8(vld1q_u8_x4((const uint8_t *)table), v_byte_offsets(index & 15));
}

/* Several tables of this size would not fit the registers, and loading them costs more than this.
 */
V_INLINE vf32 v_lookup32_f32(const float *table, vu32 index) {
    index &= 31;
    return (vf32){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

V_INLINE vf64 v_lookup16_f64(const double *table, vu64 index) {
    return (vf64){table[index[0] % 16], table[index[1] % 16]};
}

V_BIND1(v_convert_i32_f32, vf32, vu32, int32x4_t, vcvtq_f32_s32)
V_BIND1(v_convert_u32_f32, vf32, vu32, uint32x4_t, vcvtq_f32_u32)
V_BIND1(v_convert_i64_f64, vf64, vu64, int64x2_t, vcvtq_f64_s64)
V_BIND1(v_convert_u64_f64, vf64, vu64, uint64x2_t, vcvtq_f64_u64)
V_BIND1(v_convert_f32_i32, vu32, vf32, float32x4_t, vcvtq_s32_f32)
V_BIND1(v_convert_f64_i64, vu64, vf64, float64x2_t, vcvtq_s64_f64)
V_INLINE vf64 v_convert_i32_f64(vu32 a) { return v_convert_i64_f64(v_convert_i32_u64(a)); }
V_INLINE vu32 v_convert_f64_i32(vf64 a) { return v_convert_u64_u32(v_convert_f64_i64(a)); }
V_INLINE vf64 v_convert_f32_f64(vf32 a) { return (vf64)vcvt_f64_f32(vget_low_f32((float32x4_t)a)); }
V_INLINE vf32 v_convert_f64_f32(vf64 a) {
    return (vf32)vcombine_f32(vcvt_f32_f64((float64x2_t)a), vdup_n_f32(0));
}
V_INLINE vf32 v_convert_f16_f32(vu16 a) {
    return (vf32)vcvt_f32_f16(vreinterpret_f16_u16(vget_low_u16((uint16x8_t)a)));
}
V_INLINE vu16 v_convert_f32_f16(vf32 a) {
    return (vu16)vcombine_u16(vreinterpret_u16_f16(vcvt_f16_f32((float32x4_t)a)), vdup_n_u16(0));
}

/* These cores detect streams of whole lines by themselves. */
#endif
