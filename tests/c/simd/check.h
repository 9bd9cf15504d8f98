/* Compares a vector expression with a scalar one, lane by lane, on special and random operands. */
#ifndef OPMILL_TESTS_SIMD_CHECK_H
#define OPMILL_TESTS_SIMD_CHECK_H

#include <opmill/simd/simd.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Lanes per check: every pair of special values comes first, and random values follow. */
enum { SAMPLE_COUNT = 4096 };

typedef enum { KIND_u8, KIND_u16, KIND_u32, KIND_u64, KIND_f32, KIND_f64 } lane_kind;

typedef struct {
    vu8 a, b, c;
} operands;

/* Fills one register of each operand with the samples numbered from `first`. */
typedef void sampler(operands *in, lane_kind kind, size_t first);
sampler sample_mixed;

/* The same 64 random bits for the same key. */
uint64_t random_bits(uint64_t key);

/* Fails the test unless the first `lanes` lanes have the same bits; any NaN equals any NaN. */
void expect_lanes(const char *what, lane_kind kind, const void *actual, const void *expected,
                  size_t lanes, lane_kind operand_kind, const operands *in);

#define LANES_OF(T) (V_BYTES / sizeof((v##T){0}[0]))

/* `actual`, of type vR, sees the registers a, b and c of type vT. `expected` sees one lane of each
 * as x, y and z, and its number as `lane`. Lanes outside `domain` are not compared. */
#define CHECK_SAMPLED(sample, count, R, T, actual, expected, domain)                              \
    for (size_t first = 0; first < (count); first += LANES_OF(T)) {                               \
        const size_t lanes = LANES_OF(R) < LANES_OF(T) ? LANES_OF(R) : LANES_OF(T);               \
        operands in;                                                                              \
        sample(&in, KIND_##T, first);                                                             \
        const v##T a = (v##T)in.a, b = (v##T)in.b, c = (v##T)in.c;                                \
        const v##R got = (actual);                                                                \
        v##R want = got;                                                                          \
        for (volatile size_t next = 0; next < lanes; next++) { /* stays scalar */                 \
            const size_t lane = next;                                                             \
            __attribute__((unused)) const __typeof__(a[0]) x = a[lane], y = b[lane], z = c[lane]; \
            if (domain)                                                                           \
                want[lane] = (expected);                                                          \
        }                                                                                         \
        expect_lanes(#actual, KIND_##R, &got, &want, lanes, KIND_##T, &in);                       \
    }

#define CHECK_WHERE(R, T, actual, expected, domain) \
    CHECK_SAMPLED(sample_mixed, SAMPLE_COUNT, R, T, actual, expected, domain)
#define CHECK(R, T, actual, expected) CHECK_WHERE(R, T, actual, expected, true)

/* A mask as lanes of 0 or 1, and a mask that follows the operand's lowest bits. */
#define TRUTHS(N, mask) v_select_u##N(mask, v_splat_u##N(1), v_splat_u##N(0))
#define IS_ODD(N, a) v_not_equal_u##N((a)&1, v_splat_u##N(0))
#define CHECK_MASK(N, T, actual, expected) CHECK(u##N, T, TRUTHS(N, actual), expected)

/* Each file's tests; the result is the number that failed. */
int run_convert_tests(void);
int run_float_tests(void);
int run_integer_tests(void);
int run_lane_order_tests(void);
int run_mask_tests(void);
int run_memory_tests(void);
int run_philox_tests(void);

int run_simd_tests(void);

#endif
