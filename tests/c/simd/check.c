/* Operands and comparison for the vector layer's tests, and their entry point. */
#include "check.h"

#include <float.h>
#include <inttypes.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Each float is tried with both signs. */
static const float special_f32[] = {0,
                                    0x1p-149F,
                                    0x1.fffffcp-127F,
                                    FLT_MIN,
                                    0x1.fffffep-2F,
                                    0.5F,
                                    1,
                                    0x1.000002p0F,
                                    1.5F,
                                    2.5F,
                                    0x1.fffffep22F,
                                    0x1p23F,
                                    0x1.000002p23F,
                                    0x1.fffffep30F,
                                    0x1p31F,
                                    FLT_MAX,
                                    INFINITY,
                                    NAN};
static const double special_f64[] = {0,
                                     0x1p-1074,
                                     0x1p-150,
                                     0x1.0000000000001p-150,
                                     DBL_MIN,
                                     0x1.fffffffffffffp-2,
                                     0.5,
                                     1,
                                     0x1.000001p0,
                                     0x1.0000010000001p0,
                                     1.5,
                                     2.5,
                                     0x1p31,
                                     0x1.fffffffffffffp51,
                                     0x1p52,
                                     0x1.0000000000001p52,
                                     0x1.fffffffffffffp62,
                                     0x1p63,
                                     0x1.ffffffp127,
                                     DBL_MAX,
                                     INFINITY,
                                     NAN};
/* Each integer is tried as it is, and with its top bit flipped. */
static const int64_t special_integers[] = {0,
                                           1,
                                           2,
                                           7,
                                           8,
                                           15,
                                           16,
                                           31,
                                           32,
                                           33,
                                           63,
                                           64,
                                           256,
                                           -1,
                                           -2,
                                           0x1000001,
                                           0x20000000000001,
                                           0x4000000000000201};

static size_t size_of(lane_kind kind) {
    static const size_t sizes[] = {1, 2, 4, 8, 4, 8};
    return sizes[kind];
}

static uint64_t get_lane(const void *lanes, lane_kind kind, size_t lane) {
    const vu8 v = v_load(lanes);
    const size_t size = size_of(kind);
    return size == 1   ? v[lane]
           : size == 2 ? ((vu16)v)[lane]
           : size == 4 ? ((vu32)v)[lane]
                       : ((vu64)v)[lane];
}

static void set_lane(vu8 *v, lane_kind kind, size_t lane, uint64_t bits) {
    const size_t size = size_of(kind);
    memcpy((char *)v + lane * size, (char *)&bits + (V_BIG_ENDIAN ? 8 - size : 0), size);
}

/* SplitMix64. */
uint64_t random_bits(uint64_t key) {
    uint64_t z = (key + 1) * 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

static uint64_t float_bits(lane_kind kind, double value) {
    return kind == KIND_f32 ? ((vu32)(vf32){(float)value})[0] : ((vu64)(vf64){value})[0];
}

static size_t special_count(lane_kind kind) {
    return 2 * (kind == KIND_f32   ? COUNT(special_f32)
                : kind == KIND_f64 ? COUNT(special_f64)
                                   : COUNT(special_integers));
}

static uint64_t special_value(lane_kind kind, size_t index) {
    const uint64_t top_bit = (uint64_t)(index % 2) << (8 * size_of(kind) - 1);
    index = index % special_count(kind) / 2;
    if (kind == KIND_f32 || kind == KIND_f64)
        return top_bit ^
               float_bits(kind, kind == KIND_f32 ? special_f32[index] : special_f64[index]);
    return top_bit ^ (uint64_t)special_integers[index];
}

/* Half are any bit pattern; the others are integers of any length, scaled down if floats. */
static uint64_t random_value(lane_kind kind, uint64_t key) {
    const uint64_t bits = random_bits(key);
    const uint64_t choice = random_bits(bits);
    if (choice >> 63)
        return bits;
    const int64_t integer = (int64_t)bits >> choice % 64;
    if (kind == KIND_f32 || kind == KIND_f64)
        return float_bits(kind, ldexp((double)integer, -(int)(choice / 64 % 32)));
    return (uint64_t)integer;
}

void sample_mixed(operands *in, lane_kind kind, size_t first) {
    const size_t specials = special_count(kind);
    for (size_t lane = 0; lane < V_BYTES / size_of(kind); lane++) {
        const size_t n = first + lane;
        const bool special = n < specials * specials;
        const size_t picks[] = {n, n / specials, (size_t)random_bits(n)};
        vu8 *const registers[] = {&in->a, &in->b, &in->c};
        for (size_t k = 0; k < 3; k++)
            set_lane(registers[k], kind, lane,
                     special ? special_value(kind, picks[k]) : random_value(kind, 3 * n + k));
    }
}

static bool is_nan(lane_kind kind, uint64_t bits) {
    return (kind == KIND_f32 && (bits & INT32_MAX) > 0x7f800000) ||
           (kind == KIND_f64 && (bits & INT64_MAX) > 0x7ff0000000000000);
}

void expect_lanes(const char *what, lane_kind kind, const void *actual, const void *expected,
                  size_t lanes, lane_kind operand_kind, const operands *in) {
    for (size_t lane = 0; lane < lanes; lane++) {
        const uint64_t got = get_lane(actual, kind, lane);
        const uint64_t want = get_lane(expected, kind, lane);
        if (got != want && !(is_nan(kind, got) && is_nan(kind, want)))
            fail_msg("%s, lane %zu, a=%#" PRIx64 " b=%#" PRIx64 " c=%#" PRIx64 ": got %#" PRIx64
                     ", expected %#" PRIx64,
                     what, lane, get_lane(&in->a, operand_kind, lane),
                     get_lane(&in->b, operand_kind, lane), get_lane(&in->c, operand_kind, lane),
                     got, want);
    }
}

int run_simd_tests(void) {
    return run_memory_tests() + run_mask_tests() + run_integer_tests() + run_float_tests() +
           run_convert_tests() + run_lane_order_tests() + run_philox_tests();
}
