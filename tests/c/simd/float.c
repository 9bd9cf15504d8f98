/* Float arithmetic, order, rounding, and the helpers of maths functions. */
#include "check.h"

#include <stdlib.h>
#include <tgmath.h>

#define CHECK_ARITHMETIC(N)                                               \
    CHECK(f##N, f##N, v_splat_f##N(a[1]), a[1])                           \
    CHECK(f##N, f##N, v_add_f##N(a, b), x + y)                            \
    CHECK(f##N, f##N, v_subtract_f##N(a, b), x - y)                       \
    CHECK(f##N, f##N, v_multiply_f##N(a, b), (x * y))                     \
    CHECK(f##N, f##N, v_divide_f##N(a, b), x / y)                         \
    CHECK(f##N, f##N, v_negative_f##N(a), -x)                             \
    CHECK(f##N, f##N, v_sqrt_f##N(a), sqrt(x))                            \
    CHECK(f##N, f##N, v_abs_f##N(a), fabs(x))                             \
    CHECK(f##N, f##N, v_flip_sign_f##N(a, (vu##N)b), signbit(y) ? -x : x) \
    CHECK(f##N, f##N, v_or_sign_f##N(a, b), signbit(y) ? -fabs(x) : x)    \
    CHECK(f##N, f##N, v_copysign_f##N(a, b), copysign(x, y))

static void arithmetic_is_ieee(void **state) {
    (void)state;
    V_EACH_FLOAT(CHECK_ARITHMETIC)
}

static double maximum(double x, double y) {
    if (isnan(x) || isnan(y))
        return NAN;
    return x > y || (x == y && signbit(y)) ? x : y;
}

#define CHECK_ORDER(N)                                          \
    CHECK_MASK(N, f##N, v_equal_f##N(a, b), x == y)             \
    CHECK_MASK(N, f##N, v_not_equal_f##N(a, b), x != y)         \
    CHECK_MASK(N, f##N, v_less_f##N(a, b), x < y)               \
    CHECK_MASK(N, f##N, v_less_equal_f##N(a, b), x <= y)        \
    CHECK_MASK(N, f##N, v_isnan_f##N(a), isnan(x) != 0)         \
    CHECK(f##N, f##N, v_pick_greater_f##N(a, b), x > y ? x : y) \
    CHECK(f##N, f##N, v_pick_less_f##N(a, b), x < y ? x : y)    \
    CHECK(f##N, f##N, v_maximum_f##N(a, b), maximum(x, y))      \
    CHECK(f##N, f##N, v_minimum_f##N(a, b), -maximum(-x, -y))

static void order_handles_nan_and_zeros(void **state) {
    (void)state;
    V_EACH_FLOAT(CHECK_ORDER)
}

#define CHECK_ROUNDING(N)                        \
    CHECK(f##N, f##N, v_rint_f##N(a), rint(x))   \
    CHECK(f##N, f##N, v_floor_f##N(a), floor(x)) \
    CHECK(f##N, f##N, v_ceil_f##N(a), ceil(x))   \
    CHECK(f##N, f##N, v_trunc_f##N(a), trunc(x))

static void rounding_keeps_the_sign(void **state) {
    (void)state;
    V_EACH_FLOAT(CHECK_ROUNDING)
}

/* Cases that rounding twice gets wrong: c cancels the rounded product, or the product is a hair
 * from half of c's last place, or the product is itself a tie that a tiny c breaks. */
#define FMA_SAMPLER(N, precision, exponent_range)                                          \
    static void sample_fma_f##N(operands *in, lane_kind kind, size_t first) {              \
        (void)kind;                                                                        \
        vf##N a = {0}, b = {0}, c = {0};                                                   \
        for (size_t lane = 0; lane < V_LANES(N); lane++) {                                 \
            const uint64_t bits = random_bits(first + lane), more = random_bits(bits);     \
            const int scale = (int)(more / 8 % (2 * (exponent_range))) - (exponent_range); \
            const double any = ldexp((double)(int64_t)bits, scale - 63);                   \
            const double hair = ldexp((double)(bits % 64), 1 - (precision));               \
            if (more % 3 == 0) {                                                           \
                a[lane] = any, b[lane] = ldexp((double)more, -64);                         \
                c[lane] = -a[lane] * b[lane];                                              \
            } else if (more % 3 == 1) {                                                    \
                a[lane] = 1 + hair, b[lane] = ldexp(1 - hair, scale - 1 - (precision));    \
                c[lane] = any;                                                             \
            } else {                                                                       \
                a[lane] = ldexp(1 + hair, scale), b[lane] = 1.5;                           \
                c[lane] = ldexp(any, -3 * (precision));                                    \
            }                                                                              \
        }                                                                                  \
        *in = (operands){(vu8)a, (vu8)b, (vu8)c};                                          \
    }
FMA_SAMPLER(32, 24, 140)
FMA_SAMPLER(64, 53, 1060)

#define CHECK_FMA(N)                                                                   \
    CHECK(f##N, f##N, v_fma_f##N(a, b, c), fma(x, y, z))                               \
    CHECK_SAMPLED(sample_fma_f##N, 16 * SAMPLE_COUNT, f##N, f##N, v_fma_f##N(a, b, c), \
                  fma(x, y, z), true)

static void fma_rounds_once(void **state) {
    (void)state;
    /* Just short of halfway to the next float, and exactly halfway to the least one. */
    const volatile float addend = 0x1.fffffep-2F;
    const volatile float least = 0x1p-149F;
    if (fmaf(8388607.5F, 8388609, addend) != 0x1p46F || fmaf(-0.5F, least, least) != 0) {
        print_message(
            "this C library's fma is inexact, so only the generated vectors judge ours\n");
        skip();
    }
    V_EACH_FLOAT(CHECK_FMA)
}

#define CHECK_EXPONENT(N)                                                                         \
    CHECK_WHERE(f##N, f##N, v_exponent_f##N(a), logb(x), isfinite(x) && x != 0)                   \
    CHECK_WHERE(f##N, f##N, v_mantissa_f##N(a), ldexp(fabs(x), -ilogb(x)), isfinite(x) && x != 0) \
    for (int k = -(1 << 20) + 1; k < 1 << 20; k += k < -1200 || k > 1200 ? 1 + abs(k) / 32 : 1) { \
        CHECK_SAMPLED(sample_scalable_f##N, 16, f##N, f##N, v_scale_f##N(a, v_splat_f##N(k)),     \
                      ldexp(x, k), true)                                                          \
    }

#define CHECK_BIASED_SCALE(N, reach)                                               \
    for (f##N##_lane k = -(reach); k <= (reach); k += 0.3125F) {                   \
        CHECK_SAMPLED(sample_scalable_f##N, 16, f##N, f##N,                        \
                      v_scale_biased_f##N(a, v_splat_f##N(k + v_scale_bias_f##N)), \
                      ldexp(x, (int)floor(k)), true)                               \
    }

#define SCALABLE_SAMPLER(N)                                                           \
    static void sample_scalable_f##N(operands *in, lane_kind kind, size_t first) {    \
        static const f##N##_lane values[16] = {                                       \
            0,   -0.0, NAN,  0x1p-24, -0x1p24, 1,        1.5,          -2.5,          \
            0.1, -0.7, 1e-7, 1.6e7,   3.3,     1234.567, 0x1.000002p0, 0x1.fffffep0}; \
        (void)kind;                                                                   \
        *in = (operands){.a = v_load(values + first)};                                \
    }
V_EACH_FLOAT(SCALABLE_SAMPLER)

static void exponents_reach_subnormals(void **state) {
    (void)state;
    V_EACH_FLOAT(CHECK_EXPONENT)
    CHECK_BIASED_SCALE(32, 200)
    CHECK_BIASED_SCALE(64, 1800)
}

static void lookups_wrap_their_index(void **state) {
    (void)state;
    float singles[32];
    double doubles[32];
    for (size_t k = 0; k < 32; k++)
        doubles[k] = singles[k] = (float)random_bits(k);
    CHECK(f32, u32, v_lookup16_f32(singles, a), singles[x % 16])
    CHECK(f32, u32, v_lookup32_f32(singles, a), singles[x % 32])
    CHECK(f64, u64, v_lookup16_f64(doubles, a), doubles[x % 16])
    CHECK(f64, u64, v_lookup16_pair_f64(doubles, a, false), doubles[x % 16 * 2])
    CHECK(f64, u64, v_lookup16_pair_f64(doubles, a, true), doubles[x % 16 * 2 + 1])
}

int run_float_tests(void) {
    const struct CMUnitTest floats[] = {
        cmocka_unit_test(arithmetic_is_ieee),         cmocka_unit_test(order_handles_nan_and_zeros),
        cmocka_unit_test(rounding_keeps_the_sign),    cmocka_unit_test(fma_rounds_once),
        cmocka_unit_test(exponents_reach_subnormals), cmocka_unit_test(lookups_wrap_their_index),
    };
    return cmocka_run_group_tests(floats, NULL, NULL);
}
