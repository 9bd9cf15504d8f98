/* v_erf_F(x), the error function. Greatest error measured: 1.30 ULP in f32, 1.34 in f64. */
#ifndef OPMILL_MATH_ERF_H
#define OPMILL_MATH_ERF_H

#include "../simd/simd.h"
#include "coefficients/erf.h"
#include "piecewise.h"

#define V_TEMPLATE "erf.inc.h"
#include "each_float.h"

#endif
