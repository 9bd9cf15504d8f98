/* Partial registers for the 16-byte targets, where any proper part fits a scalar register. */
#ifndef OPMILL_SIMD_REGISTER128_H
#define OPMILL_SIMD_REGISTER128_H

#include "lane_masks.h"

V_INLINE vu8 v_load_part(const void *from, size_t bytes) {
    return bytes == 16 ? v_load(from) : v_load_word(from, bytes);
}

V_INLINE vu8 v_load_pieces(const char *from, V_UNUSED ptrdiff_t stride) { return v_load(from); }

V_INLINE void v_store_part(void *to, vu8 v, size_t bytes) { memcpy(to, &v, bytes); }

/* Arm cores notice a run of whole lines by themselves, and simd128 is kept small. */
#define V_LEAST_STREAMED (2 * V_BYTES)
V_INLINE void v_stream_part(void *to, vu8 v, size_t bytes) { v_store_part(to, v, bytes); }
V_INLINE void v_stream_fence(void) {}

V_INLINE void v_leave(void) {}

V_INLINE vu8 v_join_halves(vu8 low, vu8 high) { return (vu8)v_zip_low_u64((vu64)low, (vu64)high); }

/* Integer resizes by a factor of two, as shuffles: `high` is the half that widening adds. */
#define V_RESIZE_128(A, B)                                                                        \
    V_INLINE vu##B v_extend_u##A(vu##A low, vu##A high) {                                         \
        return (vu##B)(V_BIG_ENDIAN ? v_zip_low_u##A(high, low) : v_zip_low_u##A(low, high));     \
    }                                                                                             \
    V_INLINE vu##A v_low_halves_u##B(vu##B a, vu##B b) {                                          \
        return V_BIG_ENDIAN ? v_odds_u##A((vu##A)a, (vu##A)b) : v_evens_u##A((vu##A)a, (vu##A)b); \
    }                                                                                             \
    V_INLINE vu##B v_convert_u##A##_u##B(vu##A a) { return v_extend_u##A(a, (vu##A){0}); }        \
    V_INLINE vu##B v_convert_i##A##_u##B(vu##A a) {                                               \
        return v_extend_u##A(a, v_less_i##A(a, (vu##A){0}));                                      \
    }                                                                                             \
    V_INLINE vu##A v_convert_u##B##_u##A(vu##B a) { return v_low_halves_u##B(a, a); }
V_RESIZE_128(8, 16)
V_RESIZE_128(16, 32)
V_RESIZE_128(32, 64)

#endif
