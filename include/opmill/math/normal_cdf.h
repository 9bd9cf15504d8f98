/* The standard normal distribution, down through subnormal results in its negative tail, with the
 * greatest error measured, in ULP.
 *
 *                       f32   f64
 *   v_normal_cdf_F(x)   2.76  1.90   Phi(x)
 *   v_gelu_F(x)         3.11  2.60   x * Phi(x); -0 at -inf
 */
#ifndef OPMILL_MATH_NORMAL_CDF_H
#define OPMILL_MATH_NORMAL_CDF_H

#include "../simd/simd.h"
#include "coefficients/normal_cdf.h"
#include "double_word.h"
#include "exp.h"
#include "piecewise.h"
#include "polynomial.h"

/* v_normal_tail_F(factor, n, addend) is factor * Phi(n) + addend, for n from v_normal_limit to 0.
 *
 * In f32, Phi(n) = Phi(c) * 2^(d * slope + d^2 * bend(d)), where c is the nearest half and
 * d = n - c. The product d * slope is fused with taking away its whole part, so the exponent keeps
 * its absolute accuracy. Phi(c) is stored scaled up and the polynomial scaled down, so only the
 * last step meets a subnormal. */
V_INLINE vf32 v_normal_tail_f32(vf32 factor, vf32 n, vf32 addend) {
    const vf32 rounded = 0x1p22F - n;
    const vu32 piece = (vu32)rounded;
    const vf32 d = n + (rounded - 0x1p22F);
    const float *const rows = v_normal_pieces_f32;
    const vf32 slope = v_lookup32_f32(rows + 32, piece);
    vf32 bend = v_fma_f32(v_lookup32_f32(rows + 128, piece), d, v_lookup32_f32(rows + 96, piece));
    bend = v_fma_f32(bend, d, v_lookup32_f32(rows + 64, piece));

    const vf32 whole = v_fma_f32(d, slope, v_splat_f32(0x1.8p23F));
    const vf32 fraction = v_fma_f32(d * d, bend, v_fma_f32(d, slope, 0x1.8p23F - whole));
    const vf32 scale = (vf32)((vu32)v_lookup32_f32(rows, piece) + ((vu32)whole << 23));
    return v_fma_f32(factor * scale, v_horner_f32(fraction, V_TERMS(v_normal_power_f32)), addend);
}

/* In f64, Phi(n) is exp(-n^2 / 2), with the square kept exact, times a slowly varying rest. */
V_INLINE vf64 v_normal_tail_f64(vf64 factor, vf64 n, vf64 addend) {
    const vf64 density = v_splat_f64(v_normal_density_f64);
    const vu64 piece = v_quarter_octave_f64(v_fma_f64(-n, density, v_splat_f64(2)));
    const vf64 rest = v_piecewise_f64(-n, piece, V_TERMS(v_normal_pieces_f64));
    const vf64x2 exponent = v_two_product_f64(n * -0.5, n);
    return v_scaled_exp_f64(factor * rest, exponent.high, exponent.low) + addend;
}

#define V_TEMPLATE "normal_cdf.inc.h"
#include "each_float.h"

#endif
