/* Float primitives for targets that lack the instruction. simd.h states their contracts. */
#ifndef OPMILL_SIMD_EMULATED_H
#define OPMILL_SIMD_EMULATED_H

#include "derived.h"

#ifndef V_HAS_FLOAT_MAXIMUM
/* The two operand orders disagree only on zeros and NaN, and their bits combine to settle both. */
#define V_FLOAT_MAXIMUM(N)                                                             \
    V_INLINE vf##N v_minimum_f##N(vf##N a, vf##N b) {                                  \
        return (vf##N)((vu##N)v_pick_less_f##N(a, b) | (vu##N)v_pick_less_f##N(b, a)); \
    }                                                                                  \
    V_INLINE vf##N v_maximum_f##N(vf##N a, vf##N b) {                                  \
        const vu##N one = (vu##N)v_pick_greater_f##N(a, b);                            \
        const vu##N other = (vu##N)v_pick_greater_f##N(b, a);                          \
        return (vf##N)((one | other) ^ ((one ^ other) & V_SIGN_BIT(N)));               \
    }
V_EACH_FLOAT(V_FLOAT_MAXIMUM)
#endif

#ifndef V_HAS_ROUNDING
/* From `whole` up every float is an integer, so adding it drops the fraction. */
#define V_ROUNDING(N, whole)                                                      \
    V_INLINE vf##N v_rint_f##N(vf##N a) {                                         \
        const vf##N size = v_abs_f##N(a);                                         \
        const vf##N rounded = v_copysign_f##N((size + (whole)) - (whole), a);     \
        return v_select_f##N(v_less_f##N(size, v_splat_f##N(whole)), rounded, a); \
    }                                                                             \
    V_INLINE vf##N v_floor_f##N(vf##N a) {                                        \
        const vf##N nearest = v_rint_f##N(a);                                     \
        return v_select_f##N(v_less_f##N(a, nearest), nearest - 1, nearest);      \
    }                                                                             \
    V_INLINE vf##N v_ceil_f##N(vf##N a) { return -v_floor_f##N(-a); }             \
    V_INLINE vf##N v_trunc_f##N(vf##N a) { return v_copysign_f##N(v_floor_f##N(v_abs_f##N(a)), a); }
V_ROUNDING(32, 0x1p23F)
V_ROUNDING(64, 0x1p52)
#endif

#ifndef V_HAS_FMA
#include "software_fma.h"
#endif

#endif
