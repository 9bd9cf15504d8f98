/* Shuffles and horizontal folds. */
#include "check.h"

/* Lane k of a followed by b. */
#define OF_BOTH(N, k) ((k) < V_LANES(N) ? a : b)[(k) % V_LANES(N)]

#define CHECK_SHUFFLES(N)                                                                 \
    CHECK(u##N, u##N, v_iota_u##N(), lane)                                                \
    CHECK(u##N, u##N, v_reverse_u##N(a), a[V_LANES(N) - 1 - lane])                        \
    CHECK(u##N, u##N, v_zip_low_u##N(a, b), (lane % 2 ? b : a)[lane / 2])                 \
    CHECK(u##N, u##N, v_zip_high_u##N(a, b), (lane % 2 ? b : a)[(V_LANES(N) + lane) / 2]) \
    for (size_t high = 0, near = 128 / (N); high < 2; high++) {                           \
        CHECK(u##N, u##N, v_zip_near_u##N(a, b, high),                                    \
              (lane % 2 ? b : a)[lane / near * near + (high * near + lane % near) / 2])   \
    }                                                                                     \
    CHECK(u##N, u##N, v_evens_u##N(a, b), OF_BOTH(N, 2 * lane))                           \
    for (size_t k = 0; k < 3; k++) {                                                      \
        CHECK(u##N, u##N, v_thirds_u##N(a, b, c, (int)k),                                 \
              3 * lane + k < 2 * V_LANES(N) ? OF_BOTH(N, 3 * lane + k)                    \
                                            : c[(3 * lane + k) % V_LANES(N)])             \
    }                                                                                     \
    CHECK(u##N, u##N, v_odds_u##N(a, b), OF_BOTH(N, 2 * lane + 1))

static void shuffles(void **state) {
    (void)state;
    V_EACH_WIDTH(CHECK_SHUFFLES)
    CHECK(u8, u8, v_join_halves(a, b), (lane < V_BYTES / 2 ? a : b)[lane % (V_BYTES / 2)])
    CHECK(u16, u16, v_digits_u16((vu64)a), ((vu64)a)[lane / 4] >> lane % 4 * 16)
    for (size_t bytes = 1; bytes < V_BYTES; bytes *= 2)
        CHECK_WHERE(u8, u8, v_slide(a, bytes), a[lane + bytes], lane < bytes)
    for (size_t second = 0; second < 2; second++) {
        for (size_t bytes = 16; bytes < V_BYTES; bytes *= 2)
            CHECK(u8, u8, v_part_pairs(a, b, bytes, second),
                  OF_BOTH(8, (lane / bytes * 2 + second) * bytes + lane % bytes))
        for (size_t bytes = 4; bytes < 16; bytes *= 2)
            CHECK(
                u8, u8, v_part_pairs(a, b, bytes, second),
                (lane % 16 < 8
                     ? a
                     : b)[lane / 16 * 16 + (lane % 8 / bytes * 2 + second) * bytes + lane % bytes])
    }
}

static void fill_logical_register(void *to, uint64_t seed) {
    for (size_t k = 0; k < V_LOGICAL_BYTES; k++)
        ((uint8_t *)to)[k] = (uint8_t)random_bits(seed * V_LOGICAL_BYTES + k);
}

/* Neither commutative nor associative, so that any other order of folding shows. */
#define COMBINE(a, b) ((a)*3 + ((b) ^ (b) >> 1))

#define CHECK_FOLD(N)                                                  \
    for (uint64_t seed = 0; seed < 16; seed++) {                       \
        vu##N parts[V_PARTS], folded;                                  \
        uint##N##_t lanes[V_LOGICAL_BYTES * 8 / (N)];                  \
        fill_logical_register(parts, seed);                            \
        fill_logical_register(lanes, seed);                            \
        V_JOIN_PARTS(COMBINE, parts);                                  \
        folded = parts[0];                                             \
        V_FOLD_LANES(folded, vu##N, (N) / 8, COMBINE);                 \
        for (size_t half = V_LOGICAL_BYTES * 4 / (N); half; half /= 2) \
            for (size_t k = 0; k < half; k++)                          \
                lanes[k] = COMBINE(lanes[k], lanes[k + half]);         \
        assert_int_equal(folded[0], lanes[0]);                         \
    }

static void folds_keep_the_logical_order(void **state) {
    (void)state;
    V_EACH_WIDTH(CHECK_FOLD)
}

static void byte_totals_exceed_a_byte(void **state) {
    (void)state;
    vu8 parts[V_PARTS];
    fill_logical_register(parts, 0);
    unsigned total = 0;
    for (size_t k = 0; k < V_LOGICAL_BYTES; k++)
        total += parts[k / V_BYTES][k % V_BYTES];
    assert_int_equal(v_total_u8(parts), total);
    memset(parts, 255, sizeof parts);
    assert_int_equal(v_total_u8(parts), 255 * V_LOGICAL_BYTES);
}

int run_lane_order_tests(void) {
    const struct CMUnitTest lane_order[] = {
        cmocka_unit_test(shuffles),
        cmocka_unit_test(folds_keep_the_logical_order),
        cmocka_unit_test(byte_totals_exceed_a_byte),
    };
    return cmocka_run_group_tests(lane_order, NULL, NULL);
}
