/* Masks and partial registers for targets with no mask registers: a true lane is all ones. */
#ifndef OPMILL_SIMD_LANE_MASKS_H
#define OPMILL_SIMD_LANE_MASKS_H

#include "lanewise.h"
#include "shuffle.h"

#define V_MASK_LOGIC(N)                                                                  \
    typedef vu##N m##N;                                                                  \
    V_INLINE m##N m_and_##N(m##N a, m##N b) { return a & b; }                            \
    V_INLINE m##N m_or_##N(m##N a, m##N b) { return a | b; }                             \
    V_INLINE m##N m_xor_##N(m##N a, m##N b) { return a ^ b; }                            \
    V_INLINE m##N m_not_##N(m##N a) { return ~a; }                                       \
    V_INLINE m##N m_and_not_##N(m##N a, m##N b) { return a & ~b; }                       \
    V_INLINE m##N m_first_##N(size_t count) {                                            \
        return (m##N)((vi8)v_iota_u8() < (vi8)v_splat_u8((uint8_t)(count * ((N) / 8)))); \
    }
V_EACH_WIDTH(V_MASK_LOGIC)

#define V_ORDER(T, N, carrier)                                                           \
    V_INLINE m##N v_less_##T(carrier a, carrier b) { return (m##N)((v##T)a < (v##T)b); } \
    V_INLINE m##N v_less_equal_##T(carrier a, carrier b) { return (m##N)((v##T)a <= (v##T)b); }

#define V_COMPARE(T, N)                                                      \
    V_ORDER(T, N, v##T)                                                      \
    V_INLINE m##N v_equal_##T(v##T a, v##T b) { return (m##N)(a == b); }     \
    V_INLINE m##N v_not_equal_##T(v##T a, v##T b) { return (m##N)(a != b); } \
    V_INLINE v##T v_select_##T(m##N m, v##T a, v##T b) {                     \
        return (v##T)((m & (m##N)a) | (~m & (m##N)b));                       \
    }

#define V_COMPARE_INTEGER(N) V_COMPARE(u##N, N) V_ORDER(i##N, N, vu##N)
V_EACH_WIDTH(V_COMPARE_INTEGER)
V_COMPARE(f32, 32)
V_COMPARE(f64, 64)

/* For a target's header to use where it has no instruction. */
#define V_MAXIMUM_BY_SELECT(I, N)                     \
    V_INLINE vu##N v_maximum_##I(vu##N a, vu##N b) {  \
        return v_select_u##N(v_less_##I(a, b), b, a); \
    }                                                 \
    V_INLINE vu##N v_minimum_##I(vu##N a, vu##N b) { return v_select_u##N(v_less_##I(a, b), a, b); }

#define V_PICK_BY_SELECT(N)                                \
    V_INLINE vf##N v_pick_greater_f##N(vf##N a, vf##N b) { \
        return v_select_f##N(v_less_f##N(b, a), a, b);     \
    }                                                      \
    V_INLINE vf##N v_pick_less_f##N(vf##N a, vf##N b) {    \
        return v_select_f##N(v_less_f##N(a, b), a, b);     \
    }

V_MAXIMUM_BY_SELECT(i64, 64)
V_MAXIMUM_BY_SELECT(u64, 64)

/* The eight bytes from offset `word` on, with zeros for those past `bytes`. */
V_INLINE uint64_t v_padded_word(const char *from, size_t word, size_t bytes) {
    uint64_t bits = 0;
    if (word + 8 <= bytes) {
        memcpy(&bits, from + word, 8);
        return bits;
    }
    size_t done = 0;
#pragma GCC unroll 3
    for (size_t size = 4; size > 0; size /= 2) {
        if (word < bytes && bytes & size) {
            uint64_t piece = 0;
            memcpy(&piece, from + word + done, size);
            bits |= V_BIG_ENDIAN ? piece >> 8 * done : piece << 8 * done;
            done += size;
        }
    }
    return bits;
}

/* SIMDe's masked loads and stores touch the whole vector, so a tail moves in pieces. These call
 * nothing, so that a kernel keeps its registers across them. `bytes` is less than a register. */
V_CALLED vu8 v_load_padded(const void *from, size_t bytes) {
    vu64 v = {0};
#pragma GCC unroll 4
    for (size_t k = 0; k < V_LANES(64); k++)
        v[k] = v_padded_word(from, 8 * k, bytes);
    return (vu8)v;
}

V_CALLED void v_store_padded(void *to, vu8 v, size_t bytes) {
    size_t done = 0;
#pragma GCC unroll 5
    for (size_t size = V_BYTES / 2; size > 0; size /= 2) {
        if (bytes & size) {
            memcpy((char *)to + done, (const char *)&v + done, size);
            done += size;
        }
    }
}

V_INLINE vu8 v_load_first(const void *from, size_t bytes) {
    return __builtin_expect(bytes == V_BYTES, 1) ? v_load(from) : v_load_padded(from, bytes);
}

V_INLINE void v_store_first(void *to, vu8 v, size_t bytes) {
    if (__builtin_expect(bytes == V_BYTES, 1))
        v_store(to, v);
    else
        v_store_padded(to, v, bytes);
}

/* At most eight bytes, by way of a scalar register. */
V_INLINE vu8 v_load_word(const void *from, size_t bytes) {
    uint64_t word = 0;
    memcpy(&word, from, bytes);
    return (vu8)(vu64){word};
}

#endif
