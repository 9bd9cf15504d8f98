/* Inverse hyperbolic functions, with the greatest error measured, in ULP.
 *
 *                  f32   f64
 *   v_asinh_F(x)   1.05  1.12
 *   v_acosh_F(x)   1.12  1.19
 *   v_atanh_F(x)   1.05  1.07
 */
#ifndef OPMILL_MATH_INVERSE_HYPERBOLIC_H
#define OPMILL_MATH_INVERSE_HYPERBOLIC_H

#include "../simd/simd.h"
#include "double_word.h"
#include "log.h"

#define V_TEMPLATE "inverse_hyperbolic.inc.h"
#include "each_float.h"

#endif
