/* v_erfinv_F(x), the inverse of erf: infinite at -1 and 1, and NaN beyond. */
#ifndef OPMILL_MATH_ERFINV_H
#define OPMILL_MATH_ERFINV_H

#include "../simd/simd.h"
#include "coefficients/erfinv.h"
#include "log.h"
#include "piecewise.h"

#define V_TEMPLATE "erfinv.inc.h"
#include "each_float.h"

#endif
