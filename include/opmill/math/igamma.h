/* The regularised incomplete gamma functions, with the special cases of SciPy's gammainc and
 * gammaincc: v_igamma_F(a, x) = P(a, x) and v_igammac_F(a, x) = Q(a, x) = 1 - P(a, x).
 *
 * Whichever of P and Q may be small is computed, as a multiple of x^a exp(-x) / Gamma(1 + a), and
 * the other by subtraction. No loop takes more than about 120 steps. f32 goes through f64.
 * Greatest error measured: 0.5 ULP in f32 and 9.4 in f64, where a is just under 6.
 */
#ifndef OPMILL_MATH_IGAMMA_H
#define OPMILL_MATH_IGAMMA_H

#include "../simd/simd.h"
#include "coefficients/igamma.h"
#include "double_word.h"
#include "erfc.h"
#include "exp.h"
#include "gamma.h"
#include "log.h"
#include "polynomial.h"

V_INLINE vf64x2 v_igamma_word(vf64 a) { return (vf64x2){a, {0}}; }

V_INLINE vf64x2 v_igamma_select(m64 m, vf64x2 a, vf64x2 b) {
    return (vf64x2){v_select_f64(m, a.high, b.high), v_select_f64(m, a.low, b.low)};
}

/* log(1 + u) - u for a double word |u| < 1/4, as 2 atanh(s) - u with s = u / (2 + u). That is
 * s (s^2 * series - u), where nothing cancels. */
V_INLINE vf64x2 v_log1p_minus_words(vf64x2 u) {
    const vf64x2 s = v_divide_words_f64(u, v_add_words_f64(v_igamma_word(v_splat_f64(2)), u));
    const vf64x2 square = v_multiply_words_f64(s, s);
    const vf64 bend = square.high * v_horner_f64(square.high, V_TERMS(v_igamma_atanh_f64));
    vf64x2 series = v_fast_two_sum_f64(v_splat_f64(v_igamma_two_thirds_f64[0]), bend);
    series.low += v_igamma_two_thirds_f64[1];
    const vf64x2 curve = v_multiply_words_f64(square, series);
    return v_multiply_words_f64(s, v_add_words_f64(curve, (vf64x2){-u.high, -u.low}));
}

V_INLINE vf64x2 v_igamma_log(vf64 x) {
    const v_log_parts_f64 parts = v_log_reduce_anywhere_f64(x);
    vf64x2 line = v_two_sum_f64(parts.high, parts.r);
    line.low += parts.low;
    return v_add_words_f64(line, v_log1p_minus_words(v_igamma_word(parts.r)));
}

/* x^a exp(-x) / Gamma(1 + a) = scale * exp(exponent). */
typedef struct {
    vf64 scale;
    vf64x2 exponent;
} v_igamma_weight;

/* From a = 6 up, Stirling's formula makes the exponent a log(x / a) - (x - a), so that its large
 * terms cancel before they are rounded. */
V_INLINE v_igamma_weight v_igamma_weigh(vf64 a, vf64 x) {
    const m64 large = v_less_equal_f64(v_splat_f64(6), a);
    const vf64 unit = v_select_f64(large, a, v_splat_f64(1));
    const vf64 ratio = x / unit;
    vf64x2 logarithm = v_igamma_log(ratio);
    logarithm.low += v_fma_f64(-ratio, unit, x) / x;
    const vf64x2 gap = v_two_sum_f64(v_select_f64(large, a, -v_lgamma1p_f64(a)), -x);
    const vf64x2 far = v_add_words_f64(v_multiply_words_f64(v_igamma_word(a), logarithm), gap);

    const vf64 u = -gap.high / a;
    const vf64x2 shift = {u, v_fma_f64(-u, a, -gap.high) / a};
    const vf64x2 near = v_multiply_words_f64(v_igamma_word(a), v_log1p_minus_words(shift));
    const m64 is_near = m_and_64(large, v_less_f64(v_abs_f64(u), v_splat_f64(0.25)));
    const vf64x2 exponent = v_igamma_select(is_near, near, far);

    /* An exponent that overflowed on the way is far below any that matters. */
    const vf64x2 vanishing = v_igamma_word(v_splat_f64(-2000));
    const vf64 stirling =
        v_exp_f64(-v_stirling_rest_f64(unit)) / (v_sqrt_f64(a) * v_igamma_root_two_pi_f64);
    return (v_igamma_weight){v_select_f64(large, stirling, v_splat_f64(1)),
                             v_igamma_select(v_less_f64(vanishing.high, exponent.high),
                                             v_two_sum_f64(exponent.high, exponent.low),
                                             vanishing)};
}

/* P / weight = 1 + x / (a + 1) + x^2 / ((a + 1) (a + 2)) + ..., for x < max(a, 1). */
V_INLINE vf64 v_igamma_series(vf64 a, vf64 x, m64 active) {
    vf64 term = v_splat_f64(1);
    vf64x2 sum = v_igamma_word(term);
    for (double n = 1; m_any_64(active); n++) {
        term = v_select_f64(active, term * (x / (a + n)), (vf64){0});
        const vf64x2 next = v_fast_two_sum_f64(sum.high, term);
        sum = (vf64x2){next.high, sum.low + next.low};
        active = v_less_f64(v_splat_f64(0x1p-56), term);
    }
    return sum.high + sum.low;
}

/* Q / weight by Legendre's continued fraction, for x >= max(a, 1). It is evaluated from the back,
 * as a ratio, with each level divided by x so that the two sides stay in range. */
V_INLINE vf64 v_igamma_fraction(vf64 a, vf64 x, m64 active) {
    const vf64 inverse = 1 / x;
    const vf64 depth = v_select_f64(active, 100 * inverse + 24, (vf64){0});
    double n = 0;
    while (m_any_64(v_less_f64(v_splat_f64(n), depth)))
        n += 4;
    vf64 above = {0}, below = v_splat_f64(1);
    for (; n > 0; n--) {
        const m64 started = v_less_equal_f64(v_splat_f64(n), depth);
        const vf64 next = v_fma_f64(((x - a) + (2 * n + 1)) * inverse, below, above);
        above = v_select_f64(started, (n * inverse) * ((a - n) * inverse) * below, above);
        below = v_select_f64(started, next, below);
    }
    return a / v_fma_f64(x, above / below, (x - a) + 1);
}

/* Q for a < 1 and x < 1, where 1 - P would cancel. With g = x^a / Gamma(1 + a), it is
 * 1 - g - g a (-x / (a + 1) + x^2 / (2! (a + 2)) - ...). */
V_INLINE vf64 v_igammac_near_origin(vf64 a, vf64 x) {
    vf64 sum = {0};
    for (double n = 19; n > 0; n--)
        sum = (sum + 1 / (a + n)) * (x / -n);
    const vf64 excess = v_expm1_f64(v_fma_f64(a, v_log_f64(x), -v_lgamma1p_f64(a)));
    return -v_fma_f64(1 + excess, a * sum, excess);
}

/* Temme's uniform expansion, for a >= 20 and |eta| <= 1, where the exponent is -a eta^2 / 2. It
 * gives the lesser side over exp(exponent). A recurrence turns one Taylor series into the
 * coefficients for this a. */
V_INLINE vf64 v_igamma_uniform(vf64 a, vf64 x, v_igamma_weight weight) {
    const vf64 side = v_copysign_f64(v_splat_f64(1), x - a);
    const vf64 square = v_abs_f64(weight.exponent.high);
    const vf64 inverse = 1 / a;
    const vf64 eta = side * v_sqrt_f64(2 * square * inverse);
    vf64 sum = {0}, next = {0}, after_next = {0};
    for (int n = sizeof v_igamma_taylor_f64 / sizeof(double) - 1; n >= 0; n--) {
        const vf64 coefficient =
            v_fma_f64((n + 2.0) * inverse, after_next, v_splat_f64(v_igamma_taylor_f64[n]));
        sum = v_fma_f64(sum, eta, coefficient);
        after_next = next;
        next = coefficient;
    }
    const vf64 z = v_pick_less_f64(v_sqrt_f64(square), v_splat_f64(v_erfc_limit_f64));
    return v_fma_f64(side * weight.scale, sum, 0.5 * v_scaled_erfc_f64(z));
}

/* For finite a > 0 and x > 0. */
V_INLINE vf64 v_igamma_interior(vf64 a, vf64 x, bool upper) {
    const vf64 one = v_splat_f64(1);
    const v_igamma_weight weight = v_igamma_weigh(a, x);
    const m64 gives_lower = v_less_f64(x, v_pick_greater_f64(a, one));
    const m64 uniform = m_and_64(v_less_equal_f64(v_splat_f64(20), a),
                                 v_less_equal_f64(-0.5 * a, weight.exponent.high));
    const m64 by_series = m_and_not_64(gives_lower, uniform);
    const m64 by_fraction = m_not_64(m_or_64(gives_lower, uniform));
    vf64 factor = weight.scale * v_select_f64(gives_lower, v_igamma_series(a, x, by_series),
                                              v_igamma_fraction(a, x, by_fraction));
    if (m_any_64(uniform))
        factor = v_select_f64(uniform, v_igamma_uniform(a, x, weight), factor);
    const vf64 direct =
        v_pick_less_f64(one, v_scaled_exp_f64(factor, weight.exponent.high, weight.exponent.low));
    if (!upper)
        return v_select_f64(gives_lower, direct, 1 - direct);

    const vf64 result = v_select_f64(gives_lower, 1 - direct, direct);
    const m64 near_origin = m_and_64(gives_lower, v_less_f64(a, one));
    return m_any_64(near_origin) ? v_select_f64(near_origin, v_igammac_near_origin(a, x), result)
                                 : result;
}

/* On the edges of the domain P steps from 0 to 1 as x passes a, and is NaN where they meet. */
V_CALLED vf64 v_igamma_side_f64(vf64 a, vf64 x, bool upper) {
    const vf64 zero = {0}, one = v_splat_f64(1);
    const vf64 least = v_minimum_f64(a, x);
    const m64 interior = m_and_64(v_less_f64(zero, least),
                                  v_less_f64(v_maximum_f64(a, x), v_splat_f64(__builtin_inf())));
    const vf64 inside = v_igamma_interior(v_select_f64(interior, a, one),
                                          v_select_f64(interior, x, 8 * one), upper);
    const vf64 step = v_select_f64(upper ? v_less_f64(x, a) : v_less_f64(a, x), one, zero);
    const m64 defined = m_and_64(v_less_equal_f64(zero, least), v_not_equal_f64(a, x));
    return v_select_f64(interior, inside,
                        v_select_f64(defined, step, v_splat_f64(__builtin_nan(""))));
}

V_CALLED vf32 v_igamma_side_f32(vf32 a, vf32 x, bool upper) {
    return v_convert_both_f64_f32(
        v_igamma_side_f64(v_convert_f32_f64(a), v_convert_f32_f64(x), upper),
        v_igamma_side_f64(v_convert_high_f32_f64(a), v_convert_high_f32_f64(x), upper));
}

V_INLINE vf32 v_igamma_f32(vf32 a, vf32 x) { return v_igamma_side_f32(a, x, false); }
V_INLINE vf64 v_igamma_f64(vf64 a, vf64 x) { return v_igamma_side_f64(a, x, false); }
V_INLINE vf32 v_igammac_f32(vf32 a, vf32 x) { return v_igamma_side_f32(a, x, true); }
V_INLINE vf64 v_igammac_f64(vf64 a, vf64 x) { return v_igamma_side_f64(a, x, true); }

#endif
