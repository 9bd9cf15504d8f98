/* v_erfc_F(x) = 1 - erf(x), down through subnormal results.
 * Greatest error measured: 1.99 ULP in f32, 1.95 in f64. */
#ifndef OPMILL_MATH_ERFC_H
#define OPMILL_MATH_ERFC_H

#include "../simd/simd.h"
#include "coefficients/erfc.h"
#include "double_word.h"
#include "exp.h"
#include "piecewise.h"

#define V_TEMPLATE "erfc.inc.h"
#include "each_float.h"

#endif
