/* A fused multiply-add for targets with none of their own. SIMDe's fallbacks round twice. */
#ifndef OPMILL_SIMD_SOFTWARE_FMA_H
#define OPMILL_SIMD_SOFTWARE_FMA_H

#include "derived.h"

#define V_FMA_BY_LANE(declaration, N, scalar)            \
    declaration(vf##N a, vf##N b, vf##N c) {             \
        for (size_t lane = 0; lane < V_LANES(N); lane++) \
            a[lane] = scalar(a[lane], b[lane], c[lane]); \
        return a;                                        \
    }

#ifdef __VSX__
/* Left to itself, GCC 12.2 may pick AltiVec's vmaddfp, which flushes subnormals. */
V_INLINE vf32 v_fma_f32(vf32 a, vf32 b, vf32 c) {
    __asm__("xvmaddasp %x0, %x1, %x2" : "+wa"(c) : "wa"(a), "wa"(b));
    return c;
}
V_FMA_BY_LANE(V_INLINE vf64 v_fma_f64, 64, __builtin_fma)
#elif defined(__FP_FAST_FMA)
V_FMA_BY_LANE(V_INLINE vf32 v_fma_f32, 32, __builtin_fmaf)
V_FMA_BY_LANE(V_INLINE vf64 v_fma_f64, 64, __builtin_fma)
#else
#include "scalar_fma.h"

V_FMA_BY_LANE(V_COLD vf64 v_fma_by_lane_f64, 64, v_scalar_fma)

/* What sum = a + b lost to rounding (Knuth). */
V_INLINE vf64 v_fma_sum_error(vf64 a, vf64 b, vf64 sum) {
    const vf64 from_b = sum - a;
    return (a - (sum - from_b)) + (b - from_b);
}

/* a + b rounded to odd: truncated, with the last bit set if anything was lost. */
V_INLINE vf64 v_fma_add_odd(vf64 a, vf64 b) {
    const vf64 sum = a + b;
    const vf64 error = v_fma_sum_error(a, b, sum);
    const vu64 truncated = (vu64)sum - (((vu64)sum ^ (vu64)error) >> 63);
    return v_select_f64(v_less_f64((vf64){0}, v_abs_f64(error)), (vf64)(truncated | 1), sum);
}

/* The product is exact in f64, and rounding to odd there makes the last rounding the only one. */
V_CALLED vf32 v_fma_f32(vf32 a, vf32 b, vf32 c) {
    const vf64 low = v_convert_f32_f64(a) * v_convert_f32_f64(b);
    const vf64 high = v_convert_high_f32_f64(a) * v_convert_high_f32_f64(b);
    return v_convert_both_f64_f32(v_fma_add_odd(low, v_convert_f32_f64(c)),
                                  v_fma_add_odd(high, v_convert_high_f32_f64(c)));
}

/* The leading 26 bits (Veltkamp). */
V_INLINE vf64 v_fma_head(vf64 a) {
    const vf64 scaled = a * (0x1p27 + 1);
    return scaled - (scaled - a);
}

/* Boldo and Melquiond's emulation, exact while no step overflows or underflows. */
V_CALLED vf64 v_fma_f64(vf64 a, vf64 b, vf64 c) {
    const vf64 zero = {0};
    const vf64 product = a * b;
    const vf64 a_head = v_fma_head(a);
    const vf64 b_head = v_fma_head(b);
    const vf64 a_tail = a - a_head;
    const vf64 b_tail = b - b_head;
    const vf64 product_error =
        ((a_head * b_head - product) + a_head * b_tail + a_tail * b_head) + a_tail * b_tail;
    const vf64 sum = c + product;
    const vf64 rest = v_fma_add_odd(v_fma_sum_error(c, product, sum), product_error);
    const vf64 result = v_select_f64(v_equal_f64(rest, zero), sum, sum + rest);

    const m64 finite = v_less_f64(v_abs_f64(result), v_splat_f64(0x1p1023));
    const m64 tiny = v_less_f64(v_abs_f64(product), v_splat_f64(0x1p-900));
    const m64 underflow =
        m_and_64(tiny, m_and_64(v_not_equal_f64(a, zero), v_not_equal_f64(b, zero)));
    if (V_RARELY(m_any_64(m_or_64(m_not_64(finite), underflow))))
        return v_fma_by_lane_f64(a, b, c);
    return result;
}
#endif

#endif
