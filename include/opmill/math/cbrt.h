/* v_cbrt_F(x), exact for a perfect cube. Greatest error measured, f32 and f64: 0.51 and 0.51 ULP.
 */
#ifndef OPMILL_MATH_CBRT_H
#define OPMILL_MATH_CBRT_H

#include "../simd/simd.h"
#include "coefficients/cbrt.h"
#include "double_word.h"
#include "polynomial.h"

#define V_TEMPLATE "cbrt.inc.h"
#include "each_float.h"

#endif
