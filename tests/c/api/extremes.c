/* Descriptors at the edges of what the API allows, each of which once went wrong. */
#include <math.h>

#include <opmill/opmill.h>

#include "support.h"

/* They read so little that a batch of them is large, and its kept values may not fit. */
static void rows_of_one_broadcast_byte(void **unused) {
    (void)unused;
    enum { ROWS = 600, LONGEST = 256 };
    static double z[ROWS * LONGEST];
    const opm_op *op = opm_op_by_name("kept_from_bytes"); /* `./dev sanitize` builds it */
    if (!op)
        skip();
    uint8_t zero = 0;
    for (int64_t length = 16; length <= LONGEST; length *= 2) {
        const opm_tensor x = {&zero, OPM_U8, SHAPE(ROWS, length), (const int64_t[]){0, 0}};
        assert_ok(opm_exec(op, (const opm_tensor *[]){&x}, 1,
                           &(opm_tensor){z, OPM_F64, SHAPE(ROWS, length), NULL},
                           &(opm_options){.axes = *ALONG(1)}));
        for (int64_t at = 0; at < ROWS * length; at++)
            assert_true(z[at] == 1.0 / (double)length);
    }
}

static void an_empty_array_whose_other_lengths_overflow(void **unused) {
    (void)unused;
    const int64_t most = INT32_MAX;
    float one = 7;
    const opm_tensor x = {&one, OPM_F32, SHAPE(0, most, most, most),
                          (const int64_t[]){0, most * most, most, 1}};
    assert_int_equal(opm_subtract(&x, &x, &x), OPM_ERROR_SHAPE);
}

/* The output's strides decide which axes are joined, and so the order of a sum. */
static void overlap_does_not_reorder_a_sum(void **unused) {
    (void)unused;
    enum { ROWS = 37, COLUMNS = 45, PITCH = 50 };
    static float x[ROWS * PITCH], apart[ROWS * PITCH];
    const int64_t padded[] = {PITCH, 1};
    for (uint64_t state = 0, turn = 0; turn < 20; turn++) {
        for (size_t at = 0; at < COUNT_OF(x); at++)
            x[at] = (float)(next_bits(&state) % 100003) / 30011;
        const opm_tensor *input = F32(x, ROWS, COLUMNS);
        assert_ok(opm_softmax(input, &(opm_tensor){apart, OPM_F32, 2, input->shape, padded}, NULL));
        assert_ok(opm_softmax(input, &(opm_tensor){x, OPM_F32, 2, input->shape, padded}, NULL));
        for (int row = 0; row < ROWS; row++)
            assert_memory_equal(x + row * PITCH, apart + row * PITCH, COLUMNS * sizeof *x);
    }
}

static void an_empty_chunk_may_lie_at_the_far_corner(void **unused) {
    (void)unused;
    const int64_t whole[] = {1, INT64_MAX};
    opm_rng rng = {1, 0};
    const opm_options options = {.extra = (const double[]){0.5},
                                 .extra_count = 1,
                                 .rng = &rng,
                                 .chunk = &(opm_chunk){whole, whole}};
    const opm_tensor *none = F32(NULL, 0, 0);
    assert_ok(opm_exec(opm_op_by_name("probablistic_merge"), (const opm_tensor *[]){none, none}, 2,
                       none, &options));
    assert_true(rng.offset == INT64_MAX);
}

static void the_longest_row(void **unused) {
    (void)unused;
    opm_bool truth = 1;
    opm_bool found = 0;
    const opm_tensor x = {&truth, OPM_BOOL, SHAPE(INT64_MAX), (const int64_t[]){0}};
    assert_ok(opm_any(&x, &(opm_tensor){&found, OPM_BOOL, 0, NULL, NULL}, NULL));
    assert_int_equal(found, 1);
}

static void an_overlapping_gradient_keeps_the_sign_of_zero(void **unused) {
    (void)unused;
    float narrow[] = {0, -0.0F, 0, 7};
    double wide[] = {0, -0.0, 0, 7};
    assert_ok(opm_subtract_grad_f32(3, narrow, narrow, narrow, NULL, NULL, narrow + 1));
    assert_ok(opm_subtract_grad_f64(3, wide, wide, wide, NULL, NULL, wide + 1));
    for (int at = 1; at < 4; at++) {
        assert_true(narrow[at] == 0 && !signbit(narrow[at]) == (at == 2));
        assert_true(wide[at] == 0 && !signbit(wide[at]) == (at == 2));
    }
}

int main(void) {
    const struct CMUnitTest extremes[] = {
        cmocka_unit_test(overlap_does_not_reorder_a_sum),
        cmocka_unit_test(an_empty_array_whose_other_lengths_overflow),
        cmocka_unit_test(rows_of_one_broadcast_byte),
        cmocka_unit_test(an_empty_chunk_may_lie_at_the_far_corner),
        cmocka_unit_test(the_longest_row),
        cmocka_unit_test(an_overlapping_gradient_keeps_the_sign_of_zero),
    };
    return cmocka_run_group_tests(extremes, NULL, NULL);
}
