/* Polynomials over constant arrays of coefficients, lowest power first, fully unrolled.
 *
 *   v_horner_F(x, c, count)    the fewest instructions and the least rounding error
 *   v_estrin_F(x, c, count)    Horner in x^2 over pairs: half the chain, for one more product
 *
 * V_TERMS(array) supplies both `c` and `count`: v_horner_f32(x, V_TERMS(v_exp_poly_f32)).
 */
#ifndef OPMILL_MATH_POLYNOMIAL_H
#define OPMILL_MATH_POLYNOMIAL_H

#include "../simd/simd.h"

#define V_TERMS(array) (array), (int)(sizeof(array) / sizeof *(array))

#define V_TEMPLATE "polynomial.inc.h"
#include "each_float.h"

#endif
