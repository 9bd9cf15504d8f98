/* Double words: a number held as the unevaluated sum `high + low`, of type vf32x2 or vf64x2
 * (vfx2 in a template). Nothing here allows for overflow or underflow.
 *
 * Exact:
 *   v_two_sum_F(a, b)               a + b
 *   v_fast_two_sum_F(a, b)          a + b, where a is zero or its exponent is at least b's
 *   v_two_product_F(a, b)           a * b
 * To about twice the working precision, with a `low` that may reach a few ULP of `high`:
 *   v_fast_two_fma_F(a, b, c)       a * b + c, where c is zero or |a * b| <= |c| / 2
 *   v_add_words_F(a, b), v_multiply_words_F(a, b), v_divide_words_F(a, b)
 *   v_sqrt_words_F(a)               for a > 0
 */
#ifndef OPMILL_MATH_DOUBLE_WORD_H
#define OPMILL_MATH_DOUBLE_WORD_H

#include "../simd/simd.h"

#define V_TEMPLATE "double_word.inc.h"
#include "each_float.h"

#endif
