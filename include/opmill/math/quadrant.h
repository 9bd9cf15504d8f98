/* Trigonometric argument reduction, which writes an a >= 0 as count * pi / 2 + angle.
 *
 *   v_near_quadrant_F(a)    fast, for lanes where v_is_far_angle_F(a) is false
 *   v_any_quadrant_F(a)     for any lanes, with the same bits for the near ones
 *
 * The angle is a double word, at most a little over pi / 4 in size, and good to several bits past
 * the working precision even next to a multiple of pi / 2. It is NaN if a is not finite. Only the
 * two lowest bits of the count are meaningful.
 */
#ifndef OPMILL_MATH_QUADRANT_H
#define OPMILL_MATH_QUADRANT_H

#include "../simd/simd.h"
#include "coefficients/quadrant.h"
#include "double_word.h"

typedef struct {
    vf32x2 angle;
    vu32 count;
} v_quadrants_f32;

typedef struct {
    vf64x2 angle;
    vu64 count;
} v_quadrants_f64;

/* A sum modulo 4 in fixed point. `coarse` is a multiple of 2^-45 and `fine` of 2^-90, so both
 * stay exact. */
typedef struct {
    vf64 coarse, fine, rest;
} v_quarter_turns;

V_INLINE void v_add_quarter_turns(v_quarter_turns *sum, vf64 term) {
    term -= 4 * v_rint_f64(term * 0.25);
    const vf64 coarse = (term + 0x1.8p7) - 0x1.8p7;
    const vf64 fine = ((term - coarse) + 0x1.8p-38) - 0x1.8p-38;
    sum->coarse += coarse;
    sum->fine += fine;
    sum->rest += (term - coarse) - fine;
}

/* Payne and Hanek's method, for a >= 1. For each band of 64 exponents, a is scaled to an integer,
 * and the table holds 2 / pi scaled the other way, less the multiple of 4 that cannot matter. */
V_CALLED v_quadrants_f64 v_far_quadrant_f64(vf64 a) {
    const vu64 band = (((vu64)a >> 52) - 1023) >> 6;
    const vf64 whole = a * (vf64)((1023 + 52 - (band << 6)) << 52);
    v_quarter_turns sum = {{0}, {0}, {0}};
    for (size_t row = 0; row < sizeof v_two_over_pi_bands_f64 / sizeof(double); row += 16) {
        const vf64x2 product =
            v_two_product_f64(whole, v_lookup16_f64(v_two_over_pi_bands_f64 + row, band));
        v_add_quarter_turns(&sum, product.high);
        v_add_quarter_turns(&sum, product.low);
    }
    const vf64 count = sum.coarse + 0x1.8p52;
    vf64x2 fraction = v_two_sum_f64(sum.coarse - (count - 0x1.8p52), sum.fine);
    fraction.low += sum.rest;
    const vf64x2 half_pi = {v_splat_f64(v_half_pi_f64[0]), v_splat_f64(v_half_pi_f64[1])};
    const vf64x2 angle = v_multiply_words_f64(fraction, half_pi);
    return (v_quadrants_f64){v_fast_two_sum_f64(angle.high, angle.low), (vu64)count};
}

V_INLINE v_quadrants_f32 v_far_quadrant_f32(vf32 a) {
    const v_quadrants_f64 first = v_far_quadrant_f64(v_convert_f32_f64(a));
    const v_quadrants_f64 second = v_far_quadrant_f64(v_convert_high_f32_f64(a));
    const vf32 high = v_convert_both_f64_f32(first.angle.high, second.angle.high);
    const vf32 low = v_convert_both_f64_f32(first.angle.high - v_convert_f32_f64(high),
                                            second.angle.high - v_convert_high_f32_f64(high));
    const vu8 count =
        v_join_halves((vu8)v_convert_u64_u32(first.count), (vu8)v_convert_u64_u32(second.count));
    return (v_quadrants_f32){{high, low}, (vu32)count};
}

#define V_TEMPLATE "quadrant.inc.h"
#include "each_float.h"

#endif
