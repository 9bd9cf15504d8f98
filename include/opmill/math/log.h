/* Logarithms, with the greatest error measured, in ULP.
 *
 *                  f32   f64
 *   v_log_F(x)     0.77  0.83
 *   v_log2_F(x)    0.95  0.89
 *   v_log10_F(x)   0.91  1.03
 *   v_log1p_F(x)   1.50  1.35
 */
#ifndef OPMILL_MATH_LOG_H
#define OPMILL_MATH_LOG_H

#include "../simd/simd.h"
#include "coefficients/log.h"
#include "polynomial.h"

#define V_TEMPLATE "log.inc.h"
#include "each_float.h"

#endif
