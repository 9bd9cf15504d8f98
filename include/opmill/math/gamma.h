/* log|Gamma(x)| and its derivative, with the greatest error measured, in ULP.
 *
 *                    x > 0         x < 0
 *                    f32   f64     f32   f64
 *   v_lgamma_F(x)    2.09  1.87    2.39  2.36   +inf at the poles and at -inf
 *   v_digamma_F(x)   1.81  1.81    5.36  5.30   -1 / x at 0; NaN at the other poles and at -inf
 *
 * Both have zeros between their poles, so for x < 0 the ULP is that of the largest of 1, the
 * result, and the function at 1 - x.
 */
#ifndef OPMILL_MATH_GAMMA_H
#define OPMILL_MATH_GAMMA_H

#include "../simd/simd.h"
#include "coefficients/gamma.h"
#include "log.h"
#include "piecewise.h"
#include "polynomial.h"

#define V_TEMPLATE "gamma.inc.h"
#include "each_float.h"

#endif
