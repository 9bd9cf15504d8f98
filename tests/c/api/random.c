/* The RNG state, and the mapping from it to draws. */
#include <math.h>
#include <string.h>

#include <opmill/opmill.h>

#include "support.h"

enum { COUNT = 300000 };

static float zeros[COUNT];
static float ones[COUNT];
static float whole[COUNT];
static float pieces[COUNT];

static int fill_ones(void **unused) {
    (void)unused;
    for (size_t at = 0; at < COUNT; at++)
        ones[at] = 1;
    return 0;
}

static bool takes_y(uint64_t offset, double probability) {
    opm_rng rng = {0, offset};
    double x = 0;
    const double y = 1;
    assert_ok(opm_probablistic_merge_f64(1, &x, &y, &x, probability, &rng));
    return x == 1;
}

/* Seed 0 starts with Philox's first published answer, in 16-bit digits, low half first. */
static void first_digits_are_the_known_answer(void **unused) {
    (void)unused;
    const double digits[] = {0xe8d5, 0x6627, 0xc58d, 0xe169, 0xac4c, 0xbc57, 0xdbd8, 0x9b00};
    FOR_EACH_TARGET {
        for (size_t at = 0; at < COUNT_OF(digits); at++) {
            assert_false(takes_y(at, digits[at] / 65536));
            assert_true(takes_y(at, (digits[at] + 1) / 65536));
        }
    }
}

/* Every probability here ties with the first digit, so the later ones decide. The draw's value
 * is from codegen/reference/philox.py. */
static void later_digits_settle_a_tie(void **unused) {
    (void)unused;
    const double draw = 0x1.d1aa2bc3acee1p-1;
    FOR_EACH_TARGET {
        assert_false(takes_y(0, draw));
        assert_true(takes_y(0, nextafter(draw, 1)));
    }
}

static void calls_continue_the_stream(void **unused) {
    (void)unused;
    opm_rng first = {42, UINT64_MAX - 1000};
    opm_rng second = first;
    assert_ok(opm_probablistic_merge_f32(COUNT, zeros, ones, whole, 0.3, &first));
    assert_int_equal(first.offset, COUNT - 1001);
    FOR_EACH_TARGET {
        opm_rng rng = second;
        for (size_t at = 0, length = 1; at < COUNT; at += length, length = length * 3 % 7001) {
            length = length < COUNT - at ? length : COUNT - at;
            assert_ok(opm_probablistic_merge_f32(length, zeros, ones, pieces + at, 0.3, &rng));
        }
        assert_memory_equal(whole, pieces, sizeof whole);
    }
}

static void chunks_draw_the_values_of_the_whole(void **unused) {
    (void)unused;
    const int64_t shape[] = {500, 600};
    const int64_t strides[] = {600, 1};
    const int64_t cuts[] = {0, 1, 8, 350, 600};
    const double probability = 0.3;
    opm_number zero = opm_int(0);
    const opm_tensor x = opm_scalar(&zero);
    opm_rng all = {9, 5};
    assert_ok(opm_probablistic_merge_f32(COUNT, zeros, ones, whole, probability, &all));
    for (int64_t top = 0; top < shape[0]; top += 250) {
        for (size_t cut = 0; cut + 1 < COUNT_OF(cuts); cut++) {
            const int64_t start[] = {top, cuts[cut]};
            const int64_t part[] = {250, cuts[cut + 1] - cuts[cut]};
            const opm_tensor y = {ones, OPM_F32, 2, part, NULL};
            const opm_tensor z = {pieces + top * shape[1] + start[1], OPM_F32, 2, part, strides};
            opm_rng rng = {9, 5};
            const opm_options options = {.extra = &probability,
                                         .extra_count = 1,
                                         .rng = &rng,
                                         .chunk = &(opm_chunk){shape, start}};
            assert_ok(opm_exec(opm_op_by_num("random", 3), (const opm_tensor *[]){&x, &y}, 2, &z,
                               &options));
            assert_int_equal(rng.offset, all.offset);
        }
    }
    assert_memory_equal(whole, pieces, sizeof whole);
}

static void the_share_taken_is_the_probability(void **unused) {
    (void)unused;
    const double probabilities[] = {0, 1e-4, 0.3, 0.5, 0.9999, 1};
    opm_rng rng = {1, 0};
    for (size_t k = 0; k < COUNT_OF(probabilities); k++) {
        const double p = probabilities[k];
        double taken = 0;
        assert_ok(opm_probablistic_merge_f32(COUNT, zeros, ones, whole, p, &rng));
        for (size_t at = 0; at < COUNT; at++)
            taken += whole[at];
        assert_true(fabs(taken - p * COUNT) <= 4 * sqrt(COUNT * p * (1 - p)));
    }
}

int main(void) {
    const struct CMUnitTest draws[] = {
        cmocka_unit_test(first_digits_are_the_known_answer),
        cmocka_unit_test(later_digits_settle_a_tie),
        cmocka_unit_test(calls_continue_the_stream),
        cmocka_unit_test(chunks_draw_the_values_of_the_whole),
        cmocka_unit_test(the_share_taken_is_the_probability),
    };
    return cmocka_run_group_tests(draws, fill_ones, NULL);
}
