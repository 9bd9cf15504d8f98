/* Exponentials, with the greatest error measured, in ULP.
 *
 *                                    f32   f64
 *   v_exp_F(x)                       0.78  0.79
 *   v_exp2_F(x)                      0.77  0.77
 *   v_expm1_F(x)                     1.29  1.40
 *   v_scaled_exp_F(factor, x, low)   1.50  1.48
 *
 * v_scaled_exp is factor * exp(x + low), also where exp(x) alone would overflow or underflow.
 * `low` is at most a few ULP of x, and is ignored where x is too large for it to matter. As for
 * the plain product, infinity * exp(-infinity) and 0 * exp(infinity) are NaN.
 */
#ifndef OPMILL_MATH_EXP_H
#define OPMILL_MATH_EXP_H

#include "../simd/simd.h"
#include "coefficients/exp.h"
#include "polynomial.h"

#define V_TEMPLATE "exp.inc.h"
#include "each_float.h"

#endif
