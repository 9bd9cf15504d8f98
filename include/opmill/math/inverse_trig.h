/* Inverse trigonometry with C99's special cases, and the greatest error measured, in ULP.
 *
 *                     f32   f64
 *   v_asin_F(x)       1.20  1.20
 *   v_acos_F(x)       1.17  1.22
 *   v_atan_F(x)       1.41  1.28
 *   v_atan2_F(y, x)   1.67  1.60
 */
#ifndef OPMILL_MATH_INVERSE_TRIG_H
#define OPMILL_MATH_INVERSE_TRIG_H

#include "../simd/simd.h"
#include "coefficients/inverse_trig.h"
#include "double_word.h"
#include "polynomial.h"

#define V_TEMPLATE "inverse_trig.inc.h"
#include "each_float.h"

#endif
