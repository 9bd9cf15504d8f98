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

/* SIMDe's masked loads and stores touch the whole vector, so a tail goes through a padded one. */
V_CALLED vu8 v_load_padded(const void *from, size_t bytes) {
    vu8 v = {0};
    memcpy(&v, from, bytes);
    return v;
}

V_CALLED void v_store_padded(void *to, vu8 v, size_t bytes) { memcpy(to, &v, bytes); }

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
