/* Conversions between dtypes. */
#include "check.h"

#define CHECK_RESIZE(A, B)                                     \
    CHECK(u##B, u##A, v_convert_u##A##_u##B(a), x)             \
    CHECK(u##B, u##A, v_convert_i##A##_u##B(a), (int##A##_t)x) \
    CHECK(u##A, u##B, v_convert_u##B##_u##A(a), x)

static void integers_resize(void **state) {
    (void)state;
    CHECK_RESIZE(8, 16)
    CHECK_RESIZE(8, 32)
    CHECK_RESIZE(8, 64)
    CHECK_RESIZE(16, 32)
    CHECK_RESIZE(16, 64)
    CHECK_RESIZE(32, 64)
}

static void integers_and_floats(void **state) {
    (void)state;
    CHECK(f32, u32, v_convert_i32_f32(a), (int32_t)x)
    CHECK(f32, u32, v_convert_u32_f32(a), x)
    CHECK(f64, u32, v_convert_i32_f64(a), (int32_t)x)
    CHECK(f64, u64, v_convert_i64_f64(a), (int64_t)x)
    CHECK(f64, u64, v_convert_u64_f64(a), x)
    CHECK_WHERE(u32, f32, v_convert_f32_i32(a), (int32_t)x, x >= -0x1p31 && x < 0x1p31)
    CHECK_WHERE(u32, f64, v_convert_f64_i32(a), (int32_t)x, x > -0x1p31 - 1 && x < 0x1p31)
    CHECK_WHERE(u64, f64, v_convert_f64_i64(a), (int64_t)x, x >= -0x1p63 && x < 0x1p63)
}

static float round_to_odd(double x) {
    const float nearest = (float)x;
    const bool odd = ((vu32)(vf32){nearest})[0] % 2;
    return nearest == x || odd ? nearest : nextafterf(nearest, x > nearest ? INFINITY : -INFINITY);
}

static void singles_and_doubles(void **state) {
    (void)state;
    CHECK(f64, f32, v_convert_f32_f64(a), x)
    CHECK(f64, f32, v_convert_high_f32_f64(a), a[lane + V_LANES(64)])
    CHECK(f32, f64, v_convert_f64_f32(a), x)
    CHECK(f32, f64, v_convert_odd_f64_f32(a), round_to_odd(x))
    CHECK(f32, u32, v_convert_both_f64_f32((vf64)a, (vf64)b),
          ((vf64)(lane < V_LANES(64) ? a : b))[lane % V_LANES(64)])
}

typedef struct {
    int fraction_bits, bias;
} half_format;

static const half_format f16 = {10, 15}, bf16 = {7, 127};

/* Reads the exponent of infinity as any other, so that the last finite value has a successor. */
static double unbounded_value(half_format format, unsigned bits) {
    const unsigned one = 1U << format.fraction_bits;
    const int exponent = (int)((bits & 0x7fff) / one);
    const double size = ldexp(bits % one + (exponent ? one : 0),
                              (exponent ? exponent : 1) - format.bias - format.fraction_bits);
    return bits & 0x8000 ? -size : size;
}

static float decode(half_format format, unsigned bits) {
    const double value = unbounded_value(format, bits);
    const double overflow = ldexp(2, format.bias);
    return (float)(fabs(value) < overflow    ? value
                   : fabs(value) == overflow ? value * INFINITY
                                             : NAN);
}

static float round_to(half_format format, float x) {
    if (!isfinite(x) || x == 0)
        return x;
    const int last_place = (int)fmax(ilogbf(x), 1 - format.bias) - format.fraction_bits;
    const double rounded = ldexp(rint(ldexp(x, -last_place)), last_place);
    return (float)(fabs(rounded) < ldexp(2, format.bias) ? rounded : rounded * INFINITY);
}

/* The low half of a register of u16 is all that is converted, so every value is sent there. */
static void sample_every_half(operands *in, lane_kind kind, size_t first) {
    (void)kind;
    *in = (operands){.a = (vu8)(v_iota_u16() + (uint16_t)(first / 2))};
}

/* For each value of the format: the tie above it, and the floats either side of that tie. */
#define TIE_SAMPLER(H)                                                                  \
    static void sample_ties_##H(operands *in, lane_kind kind, size_t first) {           \
        (void)kind;                                                                     \
        vf32 ties = {0};                                                                \
        for (size_t lane = 0; lane < V_LANES(32); lane++) {                             \
            const unsigned bits = (first + lane) % 65536;                               \
            ties[lane] = (unbounded_value(H, bits) + unbounded_value(H, bits + 1)) / 2; \
        }                                                                               \
        *in = (operands){.a = (vu8)((vu32)ties + (uint32_t)(first / 65536) - 1)};       \
    }
TIE_SAMPLER(f16)
TIE_SAMPLER(bf16)

/* Narrowing is read back through widening, which the first check proves on every value. */
#define CHECK_HALF(H)                                                                              \
    CHECK_SAMPLED(sample_every_half, 2 * 65536, f32, u16, v_convert_##H##_f32(a), decode(H, x),    \
                  true)                                                                            \
    CHECK(f32, f32, v_convert_##H##_f32(v_convert_f32_##H(a)), round_to(H, x))                     \
    CHECK_SAMPLED(sample_ties_##H, 3 * 65536, f32, f32, v_convert_##H##_f32(v_convert_f32_##H(a)), \
                  round_to(H, x), true)

static void halves_round_to_nearest_even(void **state) {
    (void)state;
    CHECK_HALF(f16)
    CHECK_HALF(bf16)
}

int run_convert_tests(void) {
    const struct CMUnitTest conversions[] = {
        cmocka_unit_test(integers_resize),
        cmocka_unit_test(integers_and_floats),
        cmocka_unit_test(singles_and_doubles),
        cmocka_unit_test(halves_round_to_nearest_even),
    };
    return cmocka_run_group_tests(conversions, NULL, NULL);
}
