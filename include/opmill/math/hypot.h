/* v_hypot_F(x, y), with no overflow or underflow on the way; infinite if either is, even beside
 * NaN. Greatest error measured, f32 and f64: 1.00 and 1.00 ULP. */
#ifndef OPMILL_MATH_HYPOT_H
#define OPMILL_MATH_HYPOT_H

#include "../simd/simd.h"

#define V_TEMPLATE "hypot.inc.h"
#include "each_float.h"

#endif
