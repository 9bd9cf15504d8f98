/* Piecewise polynomials in 16 pieces, whose coefficients are looked up in registers.
 *
 *   v_piecewise_F(x, piece, table, count)
 *       The table is rows of 16: each piece's centre, then its coefficients in x - centre, lowest
 *       power first. V_TERMS(table) supplies `table` and `count`, for a degree up to 16. The fitter
 * picks centres where the function is almost exactly a float, so the last rounding is nearly all of
 * the error. In f64 the rows are interleaved in twos, which halves the loads of narrower targets.
 *   v_piecewise_times_F(factor, x, piece, table, count)
 *       Its product with `factor`, again with only one rounding of full size.
 *   v_quarter_octave_F(y)
 *       The piece for a y in [2, 32), four to each power of two.
 */
#ifndef OPMILL_MATH_PIECEWISE_H
#define OPMILL_MATH_PIECEWISE_H

#include "../simd/simd.h"
#include "polynomial.h"

#define V_TEMPLATE "piecewise.inc.h"
#include "each_float.h"

#endif
