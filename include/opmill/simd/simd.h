/* The vector layer: one width-agnostic set of primitives, with the same bits on every target.
 *
 * Define OPM_TARGET as a target's name (avx512, avx2, neon, simd128) and compile with that
 * target's flags and -ffp-contract=off. Only this folder names SIMDe or an intrinsic.
 *
 * Every value is one register of V_BYTES bytes: vu8, vu16, vu32, vu64, vf32 or vf64. Integers of
 * either sign travel in the unsigned types, so they wrap; where the sign matters it is in the
 * primitive's name. f16 and bf16 travel in vu16. A cast between vector types keeps the bits. A
 * mask (m8, m16, m32, m64) holds one truth per lane of that width. Where widths meet, the narrower
 * value fills the first lanes of its register and the rest are unspecified.
 *
 * Below, T is any numeric dtype, F is f32 or f64, I is an integer dtype, U an unsigned one, and N
 * a lane width in bits.
 *
 * Memory, at any alignment, touching only the bytes named:
 *   v_load(p), v_store(p, v)            a whole register
 *   v_load_part(p, bytes), v_store_part  the first 1, 1/2, 1/4 or 1/8 of one; `bytes` is constant
 *   v_stream_part(p, v, bytes)          the same past the cache, for V_LEAST_STREAMED bytes or more
 *                                       and a p aligned to as many; v_stream_fence() is its barrier
 *   v_load_first(p, bytes), v_store_first  the first 0 to V_BYTES bytes; a load zeroes the rest
 *   v_load_pieces(p, stride)            each 16 bytes from `stride` past the last
 *   v_load_splat(p, size)               one element of a constant size, in every lane
 *   v_bools_N(m)                        a mask as bytes of 0 or 1
 *
 * Arithmetic, IEEE 754 for floats and wrapping for integers:
 *   v_splat_{U,F}(x), v_add, v_subtract, v_multiply, v_negative, v_divide_F, v_sqrt_F
 *   v_abs_T, v_copysign_F(size, sign), v_fma_F(a, b, c) = a * b + c rounded once
 *   v_flip_sign_F(a, bits)              -a where the top bit of `bits` is set, else a
 *   v_or_sign_F(a, sign)                a, made negative where `sign` is; cheaper than v_copysign
 *   v_rint_F (ties to even), v_floor_F, v_ceil_F, v_trunc_F
 *   v_maximum_T, v_minimum_T            NaN if either is; -0 < +0
 *   v_pick_greater_F, v_pick_less_F     a > b ? a : b, and a < b ? a : b; cheaper
 *   v_bitwise_{and,or,xor,not}_U
 *   v_shift_left_U, v_shift_right_I     per-lane counts; one outside [0, N) shifts everything out
 *   v_shift_left_by_U, v_shift_right_by_I  one count in [0, N)
 *   v_multiply_halves_u64               the product of each lane's low 32 bits
 *
 * Masks:
 *   v_equal, v_not_equal_{U,F}, v_less_T, v_less_equal_T, v_isnan_F; only not_equal holds for NaN
 *   v_select_{U,F}(m, a, b) = m ? a : b
 *   m_and_N, m_or_N, m_xor_N, m_not_N, m_and_not_N(a, b) = a and not b
 *   m_bits_N(m)                         bit k is lane k
 *   m_any_N, m_first_N(count), m_resize_N_N, m_pack_N(a, b) = both, in lanes half as wide
 *
 * A function that other code calls ends with v_leave(). GCC 12 omits vzeroupper after passing a
 * register to a function, and the caller's SSE code then runs several times slower.
 *
 * Conversions (convert.h), lane order (shuffle.h), horizontal folds (fold.h), the parts of a map's
 * loops (rows.h) and the helpers of maths functions (exponent.h) state their contracts where they
 * are defined.
 */
#ifndef OPMILL_SIMD_SIMD_H
#define OPMILL_SIMD_SIMD_H

#define V_STRING_(text) #text
#define V_STRING(text) V_STRING_(text)
#define V_JOIN_(a, b) a##_##b
#define V_JOIN(a, b) V_JOIN_(a, b)

/* A symbol's name in this target's copy of a file. */
#define V_SYMBOL(name) V_JOIN(name, OPM_TARGET)

#include V_STRING(OPM_TARGET.h)

#include "convert.h"
#include "derived.h"
#include "emulated.h"
#include "exponent.h"
#include "fold.h"
#include "rows.h"
#include "shuffle.h"

#endif
