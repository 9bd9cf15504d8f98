/* v_pow_F(x, y), with C99's special cases. A power that is representable comes out exact.
 * Greatest error measured, f32 and f64: 0.77 and 0.88 ULP. */
#ifndef OPMILL_MATH_POW_H
#define OPMILL_MATH_POW_H

#include "../simd/simd.h"
#include "coefficients/pow.h"
#include "double_word.h"
#include "exp.h"
#include "log.h"
#include "polynomial.h"

#define V_TEMPLATE "pow.inc.h"
#include "each_float.h"

#endif
