/* Primitives that every target builds from its others. simd.h states their contracts. */
#ifndef OPMILL_SIMD_DERIVED_H
#define OPMILL_SIMD_DERIVED_H

#include "convert.h"

/* How a maths function is declared; a target may keep them out of line. */
#ifndef V_MATH
#define V_MATH V_INLINE
#endif

#ifndef V_HAS_MASK_REGISTERS
V_INLINE bool m_any_16(m16 a) { return m_any_8((m8)a); }
V_INLINE bool m_any_32(m32 a) { return m_any_8((m8)a); }
V_INLINE bool m_any_64(m64 a) { return m_any_8((m8)a); }
#endif

/* How many lanes the next register fills, with `left` elements to go. */
V_INLINE size_t v_live(size_t left, size_t lanes) { return left < lanes ? left : lanes; }

V_INLINE vu8 v_load_splat(const void *element, size_t size) {
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } value;
    memcpy(&value, element, size);
    if (size <= 2)
        return size == 1 ? v_splat_u8(value.u8) : (vu8)v_splat_u16(value.u16);
    return size == 4 ? (vu8)v_splat_u32(value.u32) : (vu8)v_splat_u64(value.u64);
}

#ifndef V_HAS_MASK_REGISTERS
#define V_MASK_BITS(N)                                                   \
    V_INLINE uint64_t m_bits_##N(m##N a) {                               \
        return m_bits_8(m_resize_##N##_8(a)) & ((1U << V_LANES(N)) - 1); \
    }
V_MASK_BITS(16)
V_MASK_BITS(32)
V_MASK_BITS(64)
#endif

V_INLINE m32 v_isnan_f32(vf32 a) { return v_not_equal_f32(a, a); }
V_INLINE m64 v_isnan_f64(vf64 a) { return v_not_equal_f64(a, a); }

/* Lanes too narrow for a per-lane shift are shifted by each bit of the count in turn. */
#define V_SHIFT(name, T, N, operator)                                              \
    V_INLINE vu##N v_##name##_within_##T(vu##N a, vu##N count) {                   \
        if ((N) >= V_NARROWEST_LANE_SHIFT)                                         \
            return (vu##N)((v##T)a operator(v##T)(count &((N)-1)));                \
        _Pragma("GCC unroll 5") for (int step = 1; step < (N); step *= 2) {        \
            const m##N skip = v_equal_u##N(count & (uint##N##_t)step, (vu##N){0}); \
            a = v_select_u##N(skip, a, v_##name##_by_##T(a, step));                \
        }                                                                          \
        return a;                                                                  \
    }

#define V_DERIVED_INTEGER(N)                                                             \
    V_SHIFT(shift_left, u##N, N, <<)                                                     \
    V_SHIFT(shift_right, u##N, N, >>)                                                    \
    V_SHIFT(shift_right, i##N, N, >>)                                                    \
    V_INLINE vu##N v_shift_left_u##N(vu##N a, vu##N count) {                             \
        return v_select_u##N(v_less_u##N(count, v_splat_u##N(N)),                        \
                             v_shift_left_within_u##N(a, count), (vu##N){0});            \
    }                                                                                    \
    V_INLINE vu##N v_shift_right_u##N(vu##N a, vu##N count) {                            \
        return v_select_u##N(v_less_u##N(count, v_splat_u##N(N)),                        \
                             v_shift_right_within_u##N(a, count), (vu##N){0});           \
    }                                                                                    \
    V_INLINE vu##N v_shift_right_i##N(vu##N a, vu##N count) {                            \
        return v_shift_right_within_i##N(a, v_minimum_u##N(count, v_splat_u##N((N)-1))); \
    }                                                                                    \
    V_INLINE vu##N v_abs_u##N(vu##N a) { return a; }                                     \
    V_INLINE vu##N v_abs_i##N(vu##N a) { return v_maximum_i##N(a, -a); }
V_EACH_WIDTH(V_DERIVED_INTEGER)

V_INLINE vu8 v_bools_8(m8 m) { return v_select_u8(m, v_splat_u8(1), (vu8){0}); }

V_INLINE vu8 v_bools_16(m16 m) { return v_bools_8(m_resize_16_8(m)); }
V_INLINE vu8 v_bools_32(m32 m) { return v_bools_8(m_resize_32_8(m)); }
V_INLINE vu8 v_bools_64(m64 m) { return v_bools_8(m_resize_64_8(m)); }

#endif
