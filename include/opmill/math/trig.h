/* Trigonometry for arguments of any size, with the greatest error measured, in ULP.
 *
 *                f32   f64
 *   v_sin_F(x)   0.75  0.72
 *   v_cos_F(x)   0.75  0.70
 *   v_tan_F(x)   0.89  0.81
 */
#ifndef OPMILL_MATH_TRIG_H
#define OPMILL_MATH_TRIG_H

#include "../simd/simd.h"
#include "coefficients/trig.h"
#include "double_word.h"
#include "polynomial.h"
#include "quadrant.h"

#define V_TEMPLATE "trig.inc.h"
#include "each_float.h"

#endif
