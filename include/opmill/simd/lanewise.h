/* The register types, and the primitives that are a C operator on every target. */
#ifndef OPMILL_SIMD_LANEWISE_H
#define OPMILL_SIMD_LANEWISE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "strict.h"

#define V_INLINE static inline __attribute__((always_inline, unused))
/* Kept out of line, so that its code exists once per file. */
#define V_CALLED static __attribute__((noinline, unused))
#define V_COLD static __attribute__((noinline, cold, unused))
#define V_UNUSED __attribute__((unused))
#define V_RARELY(condition) __builtin_expect(!!(condition), 0)

#define V_LANES(bits) ((size_t)V_BYTES * 8 / (bits))
#define V_EACH_WIDTH(define) define(8) define(16) define(32) define(64)
#define V_EACH_FLOAT(define) define(32) define(64)

typedef float f32_lane;
typedef double f64_lane;

#define V_ARITHMETIC(T, lane)                                      \
    typedef lane v##T __attribute__((vector_size(V_BYTES)));       \
    V_INLINE v##T v_splat_##T(lane x) { return x - (v##T){0}; }    \
    V_INLINE v##T v_add_##T(v##T a, v##T b) { return a + b; }      \
    V_INLINE v##T v_subtract_##T(v##T a, v##T b) { return a - b; } \
    V_INLINE v##T v_multiply_##T(v##T a, v##T b) { return a * b; } \
    V_INLINE v##T v_negative_##T(v##T a) { return -a; }

#define V_INTEGER(N)                                                                \
    V_ARITHMETIC(u##N, uint##N##_t)                                                 \
    typedef int##N##_t vi##N __attribute__((vector_size(V_BYTES)));                 \
    V_INLINE vu##N v_bitwise_and_u##N(vu##N a, vu##N b) { return a & b; }           \
    V_INLINE vu##N v_bitwise_or_u##N(vu##N a, vu##N b) { return a | b; }            \
    V_INLINE vu##N v_bitwise_xor_u##N(vu##N a, vu##N b) { return a ^ b; }           \
    V_INLINE vu##N v_bitwise_not_u##N(vu##N a) { return ~a; }                       \
    V_INLINE vu##N v_shift_left_by_u##N(vu##N a, int count) { return a << count; }  \
    V_INLINE vu##N v_shift_right_by_u##N(vu##N a, int count) { return a >> count; } \
    V_INLINE vu##N v_shift_right_by_i##N(vu##N a, int count) { return (vu##N)((vi##N)a >> count); }
V_EACH_WIDTH(V_INTEGER)

#define V_SIGN_BIT(N) ((uint##N##_t)1 << ((N)-1))

#define V_FLOAT(N)                                                                    \
    V_ARITHMETIC(f##N, f##N##_lane)                                                   \
    V_INLINE vf##N v_divide_f##N(vf##N a, vf##N b) { return a / b; }                  \
    V_INLINE vf##N v_abs_f##N(vf##N a) { return (vf##N)((vu##N)a & ~V_SIGN_BIT(N)); } \
    V_INLINE vf##N v_flip_sign_f##N(vf##N a, vu##N bits) {                            \
        return (vf##N)((vu##N)a ^ (bits & V_SIGN_BIT(N)));                            \
    }                                                                                 \
    V_INLINE vf##N v_or_sign_f##N(vf##N a, vf##N sign) {                              \
        return (vf##N)((vu##N)a | ((vu##N)sign & V_SIGN_BIT(N)));                     \
    }                                                                                 \
    V_INLINE vf##N v_copysign_f##N(vf##N size, vf##N sign) {                          \
        return v_or_sign_f##N(v_abs_f##N(size), sign);                                \
    }
V_EACH_FLOAT(V_FLOAT)

V_INLINE vu8 v_load(const void *from) {
    vu8 v;
    memcpy(&v, from, sizeof v);
    return v;
}

V_INLINE void v_store(void *to, vu8 v) { memcpy(to, &v, sizeof v); }

/* How a target's header binds a primitive to an intrinsic whose operands have type `native`. */
#define V_BIND1(name, result, operand, native, intrinsic) \
    V_INLINE result name(operand a) { return (result)intrinsic((native)a); }
#define V_BIND2(name, type, native, intrinsic) \
    V_INLINE type name(type a, type b) { return (type)intrinsic((native)a, (native)b); }

#endif
