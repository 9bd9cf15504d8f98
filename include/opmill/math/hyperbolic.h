/* Hyperbolic functions, with the greatest error measured, in ULP.
 *
 *                 f32   f64
 *   v_sinh_F(x)   1.21  1.62
 *   v_cosh_F(x)   1.82  1.37
 *   v_tanh_F(x)   1.44  1.52
 */
#ifndef OPMILL_MATH_HYPERBOLIC_H
#define OPMILL_MATH_HYPERBOLIC_H

#include "../simd/simd.h"
#include "coefficients/hyperbolic.h"
#include "exp.h"
#include "polynomial.h"

#define V_TEMPLATE "hyperbolic.inc.h"
#include "each_float.h"

#endif
