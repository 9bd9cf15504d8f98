/* The scalar C that the generated plain loops are made of. It is only ever timed. */
#ifndef OPMILL_BENCH_PLAIN_H
#define OPMILL_BENCH_PLAIN_H

#include <math.h>
#include <string.h>

#include <opmill/core.h>

#define PLAIN_BITCAST(value, from, to) \
    ((union {                          \
         from in;                      \
         to out;                       \
     }){.in = (value)}                 \
         .out)

static inline float plain_from_bf16(opm_bf16 a) {
    return PLAIN_BITCAST((uint32_t)a << 16, uint32_t, float);
}

static inline opm_bf16 plain_to_bf16(float a) {
    const uint32_t bits = PLAIN_BITCAST(a, float, uint32_t);
    return isnan(a) ? 0x7fc0 : (opm_bf16)((bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

/* By arithmetic, which compilers vectorise where they do not _Float16. */
static inline float plain_from_f16(opm_f16 a) {
    const uint32_t size = (uint32_t)(a & 0x7fff) << 13;
    const float scaled = PLAIN_BITCAST(size, uint32_t, float) * 0x1p112F;
    const uint32_t bits =
        PLAIN_BITCAST(scaled, float, uint32_t) | (scaled >= 65536 ? 0x7f800000 : 0);
    return PLAIN_BITCAST(bits | (uint32_t)(a & 0x8000) << 16, uint32_t, float);
}

static inline opm_f16 plain_to_f16(float a) {
    const uint32_t bits = PLAIN_BITCAST(fabsf(a), float, uint32_t);
    const uint32_t normal = (bits - (112 << 23) + 0xfff + (bits >> 13 & 1)) >> 13;
    const uint32_t subnormal = PLAIN_BITCAST(fabsf(a) + 0.5F, float, uint32_t) - 0x3f000000;
    const uint32_t special = isnan(a) ? 0x7e00 : 0x7c00;
    const uint32_t size = bits < 113 << 23 ? subnormal : bits < 143 << 23 ? normal : special;
    return (opm_f16)(size | (PLAIN_BITCAST(a, float, uint32_t) >> 16 & 0x8000));
}

/* CAST is from an integer, and wraps; CONVERT is from a float, and saturates. */
#define PLAIN_CAST(value, T) PLAIN_TO_##T(value, PLAIN_WRAP)
#define PLAIN_CONVERT(value, T) PLAIN_TO_##T(value, PLAIN_SATURATE)
#define PLAIN_WRAP(a, type, low, high) ((type)(a))
#define PLAIN_SATURATE(a, type, low, high)  \
    (isnan(a)                ? (type)0      \
     : (a) <= (low)          ? (type)(low)  \
     : (a) >= (double)(high) ? (type)(high) \
                             : (type)(a))
#define PLAIN_TO_bool(a, how) ((a) != 0)
#define PLAIN_TO_i8(a, how) how(a, int8_t, INT8_MIN, INT8_MAX)
#define PLAIN_TO_i16(a, how) how(a, int16_t, INT16_MIN, INT16_MAX)
#define PLAIN_TO_i32(a, how) how(a, int32_t, INT32_MIN, INT32_MAX)
#define PLAIN_TO_i64(a, how) how(a, int64_t, INT64_MIN, INT64_MAX)
#define PLAIN_TO_u8(a, how) how(a, uint8_t, 0, UINT8_MAX)
#define PLAIN_TO_u16(a, how) how(a, uint16_t, 0, UINT16_MAX)
#define PLAIN_TO_u32(a, how) how(a, uint32_t, 0, UINT32_MAX)
#define PLAIN_TO_u64(a, how) how(a, uint64_t, 0, UINT64_MAX)
#define PLAIN_TO_f16(a, how) plain_to_f16((float)(a))
#define PLAIN_TO_bf16(a, how) plain_to_bf16((float)(a))
#define PLAIN_TO_f32(a, how) ((float)(a))
#define PLAIN_TO_f64(a, how) ((double)(a))

#define PLAIN_UNARY(name, T, type, result) \
    static inline type plain_##name##_##T(type a) { return (type)(result); }
#define PLAIN_BINARY(name, T, type, result) \
    static inline type plain_##name##_##T(type a, type b) { return (type)(result); }

/* `negative` is a macro, as comparing an unsigned value with zero draws a warning. */
#define PLAIN_INTEGER(T, type, N, negative)                                                     \
    PLAIN_UNARY(abs, T, type, negative(a) ? -a : a)                                             \
    PLAIN_BINARY(maximum, T, type, a > b ? a : b)                                               \
    PLAIN_BINARY(minimum, T, type, a < b ? a : b)                                               \
    PLAIN_BINARY(shift_left, T, type, (uint##N##_t)b < (N) ? (uint##N##_t)a << b : 0)           \
    PLAIN_BINARY(shift_right, T, type, (uint##N##_t)b < (N) ? a >> b : (type)-negative(a))      \
    PLAIN_BINARY(trunc_divide, T, type, b == 0 ? 0 : negative(b) && b == (type)-1 ? -a : a / b) \
    PLAIN_BINARY(fmod, T, type, b == 0 ? 0 : a - plain_trunc_divide_##T(a, b) * b)              \
    PLAIN_BINARY(floor_divide, T, type,                                                         \
                 plain_trunc_divide_##T(a, b) - (plain_fmod_##T(a, b) && negative(a ^ b)))      \
    PLAIN_BINARY(remainder, T, type, b == 0 ? 0 : a - plain_floor_divide_##T(a, b) * b)         \
    static inline type plain_pow_##T(type a, type b) {                                          \
        if (negative(b))                                                                        \
            return (type)(plain_abs_##T(a) != 1 ? 0 : b & 1 ? a : 1);                           \
        type power = 1;                                                                         \
        for (; b; b >>= 1, a *= a)                                                              \
            power = (type)(b & 1 ? power * a : power);                                          \
        return power;                                                                           \
    }
#define PLAIN_NEGATIVE(a) ((a) < 0)
#define PLAIN_NEVER(a) 0
#define PLAIN_INTEGERS(N)                              \
    PLAIN_INTEGER(i##N, int##N##_t, N, PLAIN_NEGATIVE) \
    PLAIN_INTEGER(u##N, uint##N##_t, N, PLAIN_NEVER)
PLAIN_INTEGERS(8)
PLAIN_INTEGERS(16)
PLAIN_INTEGERS(32)
PLAIN_INTEGERS(64)
PLAIN_BINARY(maximum, bool, opm_bool, a | b)
PLAIN_BINARY(minimum, bool, opm_bool, (a & b))

/* `f` is libm's suffix for the type. */
#define PLAIN_FLOAT(T, type, f)                                              \
    PLAIN_UNARY(abs, T, type, fabs##f(a))                                    \
    PLAIN_UNARY(normal_cdf, T, type, erfc##f(a *(type)-M_SQRT1_2) / 2)       \
    PLAIN_UNARY(gelu, T, type, plain_normal_cdf_##T(a) * a)                  \
    PLAIN_BINARY(maximum, T, type, a > b || isnan(a) ? a : b)                \
    PLAIN_BINARY(minimum, T, type, a < b || isnan(a) ? a : b)                \
    PLAIN_BINARY(ieee_remainder, T, type, remainder##f(a, b))                \
    PLAIN_BINARY(floor_divide, T, type, floor##f(a / b))                     \
    static inline type plain_remainder_##T(type a, type b) {                 \
        const type rest = fmod##f(a, b);                                     \
        return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;         \
    }                                                                        \
    static inline type plain_scaled_exp_##T(type factor, type a, type low) { \
        return factor * exp##f(a + low);                                     \
    }
PLAIN_FLOAT(f32, float, f)
PLAIN_FLOAT(f64, double, )

/* Each reducer declares its state before the loop, and updates it inside. */
#define PLAIN_START_SUM(total, type, term_type) type total = 0
#define PLAIN_START_PROD(total, type, term_type) type total = 1
#define PLAIN_START_COUNT PLAIN_START_SUM
#define PLAIN_START_ANY PLAIN_START_SUM
#define PLAIN_START_ALL PLAIN_START_PROD
#define PLAIN_START_MAX PLAIN_START_SUM
#define PLAIN_START_MIN PLAIN_START_SUM
#define PLAIN_START_FIRST(total, type, term_type) type total = -1
#define PLAIN_START_LAST PLAIN_START_FIRST
#define PLAIN_START_ARGMAX(total, type, term_type) \
    type total = 0;                                \
    term_type total##_best = 0
#define PLAIN_START_ARGMIN PLAIN_START_ARGMAX
#define PLAIN_SUM(total, term, T) (total) += (term)
#define PLAIN_PROD(total, term, T) (total) *= (term)
#define PLAIN_COUNT PLAIN_SUM
#define PLAIN_ANY(total, term, T) (total) |= (term)
#define PLAIN_ALL(total, term, T) (total) &= (term)
#define PLAIN_MAX(total, term, T) (total) = i ? plain_maximum_##T(total, term) : (term)
#define PLAIN_MIN(total, term, T) (total) = i ? plain_minimum_##T(total, term) : (term)
#define PLAIN_FIRST(total, term, T) (total) = (term) && (total) < 0 ? i : (total)
#define PLAIN_LAST(total, term, T) (total) = (term) ? i : (total)
#define PLAIN_BEST(total, term, beats) \
    if (i == 0 || (beats))             \
    (total) = i, total##_best = (term)
#define PLAIN_ARGMAX(total, term, T) PLAIN_BEST(total, term, (term) > total##_best)
#define PLAIN_ARGMIN(total, term, T) PLAIN_BEST(total, term, (term) < total##_best)

/* Philox4x32-10, a block of four words at a time. */
typedef struct plain_draws {
    uint32_t words[4];
    uint64_t used;
} plain_draws;

static inline uint32_t plain_word(plain_draws *draws, const opm_rng *rng) {
    uint32_t *word = draws->words;
    if (draws->used % 4 == 0) {
        const uint64_t block = (rng->offset + draws->used) / 4;
        uint32_t key[2] = {(uint32_t)rng->seed, (uint32_t)(rng->seed >> 32)};
        uint32_t state[4] = {(uint32_t)block, (uint32_t)(block >> 32), 0, 0};
        for (int round = 0; round < 10; round++, key[0] += 0x9e3779b9, key[1] += 0xbb67ae85) {
            const uint64_t first = 0xd2511f53ULL * state[0];
            const uint64_t second = 0xcd9e8d57ULL * state[2];
            state[0] = (uint32_t)(second >> 32) ^ state[1] ^ key[0];
            state[1] = (uint32_t)second;
            state[2] = (uint32_t)(first >> 32) ^ state[3] ^ key[1];
            state[3] = (uint32_t)first;
        }
        memcpy(word, state, sizeof state);
    }
    return word[draws->used++ % 4];
}

static inline float plain_uniform_f32(plain_draws *draws, const opm_rng *rng) {
    return (float)(plain_word(draws, rng) >> 8) * 0x1p-24F;
}

static inline double plain_uniform_f64(plain_draws *draws, const opm_rng *rng) {
    const uint64_t high = plain_word(draws, rng);
    return (double)(high << 21 | plain_word(draws, rng) >> 11) * 0x1p-53;
}

/* Box and Muller's transform, with one of its two results. */
#define PLAIN_NORMAL(T, type, f)                                                     \
    static inline type plain_normal_##T(plain_draws *draws, const opm_rng *rng) {    \
        const type radius = sqrt##f(-2 * log##f(1 - plain_uniform_##T(draws, rng))); \
        return radius * cos##f((type)(2 * M_PI) * plain_uniform_##T(draws, rng));    \
    }
PLAIN_NORMAL(f32, float, f)
PLAIN_NORMAL(f64, double, )

#endif
