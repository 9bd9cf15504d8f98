/* Backward calls: shapes, layouts, overlap and refusals. The vectors check each op's values. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <opmill/opmill.h>

#include "support.h"

static void fill(float *array, size_t count, float value) {
    for (size_t at = 0; at < count; at++)
        array[at] = value;
}

static void assert_all(const float *array, size_t count, float value) {
    for (size_t at = 0; at < count; at++)
        assert_true(array[at] == value);
}

static void edge_cases(void **unused) {
    (void)unused;
    static float x[6], y[60], dz[360], dx[6], dy[60];
    fill(dz, COUNT_OF(dz), 1);
    FOR_EACH_TARGET {
        dx[0] = 7;
        assert_ok(opm_norm2_grad_f32(1, dz, x, NULL, dx));
        assert_true(dx[0] == 0);
        assert_ok(opm_prod_grad_f32(3, dz, (const float[]){0, 2, 3}, NULL, dx));
        assert_true(dx[0] == 6 && dx[1] == 0 && dx[2] == 0);
        assert_ok(opm_subtract_grad(F32(dz, 3, 4, 5, 6), F32(x, 1, 6), F32(y, 3, 4, 5, 1), NULL,
                                    F32(dx, 1, 6), F32(dy, 3, 4, 5, 1)));
        assert_all(dx, 6, 60);
        assert_all(dy, 60, -6);
    }
}

/* An array of small whole numbers, in a random axis order with random steps. */
typedef struct scattered {
    opm_tensor tensor;
    int64_t shape[3];
    int64_t strides[3];
    double *memory;
} scattered;

static void scatter(scattered *array, const int64_t *shape, uint64_t broadcast, uint64_t *state) {
    int64_t span = 1;
    int64_t origin = 0;
    const uint64_t innermost = next_bits(state) % 3;
    for (uint64_t turn = 0; turn < 3; turn++) {
        const uint64_t axis = (innermost + 3 - turn) % 3;
        const int64_t step = (const int64_t[]){1, 1, -1, 2}[next_bits(state) % 4];
        array->shape[axis] = broadcast >> axis & 1 ? 1 : shape[axis];
        array->strides[axis] = span * step;
        origin += step < 0 ? span * (array->shape[axis] - 1) : 0;
        span *= array->shape[axis] * llabs(step);
    }
    array->memory = test_malloc((size_t)span * sizeof(double));
    for (int64_t at = 0; at < span; at++)
        array->memory[at] = (double)(next_bits(state) % 9) - 4;
    array->tensor = (opm_tensor){array->memory + origin, OPM_F64, 3, array->shape, array->strides};
}

/* `at` is a row-major index into `shape`, to which the array broadcasts. */
static double *element(const scattered *array, const int64_t *shape, int64_t at) {
    double *found = array->tensor.data;
    for (int axis = 2; axis >= 0; at /= shape[axis--])
        found += at % shape[axis] % array->shape[axis] * array->strides[axis];
    return found;
}

static void any_broadcast_layout_and_subset(void **unused) {
    (void)unused;
    const int64_t shapes[][3] = {{2, 3, 5}, {3, 70, 33}, {2, 2, 2500}, {700, 2, 3}, {9, 130, 130}};
    uint64_t state = 1;
    for (uint64_t turn = 0; turn < 192; turn++) {
        const int64_t *shape = shapes[turn % (turn % 7 ? 4 : 5)];
        const int64_t count = shape[0] * shape[1] * shape[2];
        const uint64_t broadcast[] = {turn & 7, turn >> 3 & 7 & ~turn};
        const uint64_t wanted = turn / 64 + 1;
        scattered dz, inputs[2], gradients[2];
        scatter(&dz, shape, 0, &state);
        for (int k = 0; k < 2; k++) {
            scatter(&inputs[k], shape, broadcast[k], &state);
            scatter(&gradients[k], shape, broadcast[k], &state);
        }
        assert_ok(opm_multiply_grad(&dz.tensor, &inputs[0].tensor, &inputs[1].tensor, NULL,
                                    wanted & 1 ? &gradients[0].tensor : NULL,
                                    wanted & 2 ? &gradients[1].tensor : NULL));
        for (int k = 0; k < 2; k++) {
            for (int64_t at = 0; wanted >> k & 1 && at < count; at++)
                *element(&gradients[k], shape, at) -=
                    *element(&dz, shape, at) * *element(&inputs[!k], shape, at);
            for (int64_t at = 0; wanted >> k & 1 && at < count; at++)
                assert_true(*element(&gradients[k], shape, at) == 0);
        }
        for (int k = 0; k < 2; k++) {
            test_free(inputs[k].memory);
            test_free(gradients[k].memory);
        }
        test_free(dz.memory);
    }
}

static void gradients_may_overlap_what_is_read(void **unused) {
    (void)unused;
    enum { COUNT = 5000 };
    static float x[COUNT + 1], y[COUNT + 1], dz[COUNT + 1];
    for (int shift = 0; shift < 2; shift++) {
        for (int at = 0; at < COUNT; at++) {
            x[at] = (float)at;
            y[at] = (float)(at % 7);
            dz[at] = (float)(at % 5);
        }
        assert_ok(opm_multiply_grad_f32(COUNT, dz, x, y, NULL, x + shift, dz + shift));
        for (int at = 0; at < COUNT; at++) {
            assert_int_equal(x[at + shift], at % 5 * (at % 7));
            assert_int_equal(dz[at + shift], at % 5 * at);
        }
    }
    /* Each element of a row reads the row's dz, which is here the first of its gradients. */
    fill(dz, COUNT, 3);
    fill(x, COUNT, 2);
    assert_ok(opm_squared_norm_grad_f32(COUNT, dz, x, NULL, dz));
    assert_all(dz, COUNT, 12);
}

static void a_sum_over_no_elements_is_zero(void **unused) {
    (void)unused;
    float y[3] = {1, 2, 3};
    float dy[3] = {7, 7, 7};
    assert_ok(opm_multiply_grad(F32(NULL, 0, 3), F32(NULL, 0, 3), F32(y, 3), NULL, F32(NULL, 0, 3),
                                F32(dy, 3)));
    assert_all(dy, 3, 0);
    assert_ok(opm_sum_grad_f32(0, y, NULL, NULL, dy));
}

static void long_sums_stay_accurate(void **unused) {
    (void)unused;
    enum { COUNT = 20000000 };
    float narrow[] = {0.1F, 0, 0};
    double wide[] = {0.1, 0, 0};
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        const opm_dtype dtype = is_wide ? OPM_F64 : OPM_F32;
        void *tenth = is_wide ? (void *)wide : narrow;
        const opm_tensor all = {tenth, dtype, SHAPE(COUNT, 2), (const int64_t[]){0, 0}};
        const opm_tensor y = {tenth, dtype, SHAPE(2), (const int64_t[]){0}};
        const opm_tensor dy = {(char *)tenth + opm_dtype_size(dtype), dtype, SHAPE(2), NULL};
        assert_ok(opm_add_grad(&all, &all, &y, NULL, NULL, &dy));
    }
    assert_all(narrow + 1, 2, (float)((double)0.1F * COUNT));
    assert_true(fabs(wide[1] - 2e6) < 1e-9 && wide[2] == wide[1]);
}

static void threads_change_no_bits(void **unused) {
    (void)unused;
    enum { ROWS = 1500, COLUMNS = 700 };
    static float x[ROWS * COLUMNS], dx[2][ROWS * COLUMNS], dweight[2][COLUMNS];
    uint64_t state = 2;
    for (size_t at = 0; at < COUNT_OF(x); at++)
        x[at] = (float)(next_bits(&state) % 100003) / 777;
    const opm_tensor *inputs[] = {F32(x, ROWS, COLUMNS), F32(x, COLUMNS)};
    const opm_options options = {.axes = {(const int[]){1}, 1, false}};
    for (int k = 0; k < 2; k++) {
        assert_ok(opm_set_threads(1 + 2 * k));
        assert_ok(opm_exec_grad(
            opm_op_by_name("layer_norm"), inputs[0], inputs, 2, NULL,
            (const opm_tensor *[]){F32(dx[k], ROWS, COLUMNS), F32(dweight[k], COLUMNS)}, &options));
    }
    assert_ok(opm_set_threads(0));
    assert_memory_equal(dx[0], dx[1], sizeof dx[0]);
    assert_memory_equal(dweight[0], dweight[1], sizeof dweight[0]);
}

static void refusals_write_nothing(void **unused) {
    (void)unused;
    float x[4] = {1, 2, 3, 4};
    float out[8];
    fill(out, 8, 7);
    const opm_tensor *good = F32(x, 4);
    const opm_tensor *dx = F32(out, 4);
    const opm_tensor wide = {x, OPM_F64, SHAPE(4), NULL};
    const opm_tensor folded = {out + 4, OPM_F32, SHAPE(4), (const int64_t[]){0}};
    assert_int_equal(opm_add_grad(NULL, good, good, NULL, dx, NULL), OPM_ERROR_ARGUMENT);
    assert_int_equal(opm_add_grad(F32(x, 3), good, good, NULL, dx, NULL), OPM_ERROR_SHAPE);
    assert_int_equal(opm_add_grad(&wide, good, good, NULL, dx, NULL), OPM_ERROR_DTYPE);
    assert_int_equal(opm_add_grad(good, good, good, F32(x, 2), dx, NULL), OPM_ERROR_SHAPE);
    assert_int_equal(opm_add_grad(good, good, good, NULL, dx, F32(out + 4, 1)), OPM_ERROR_SHAPE);
    assert_int_equal(opm_add_grad(good, good, good, NULL, dx, &wide), OPM_ERROR_DTYPE);
    assert_int_equal(opm_add_grad(good, good, good, NULL, dx, &folded), OPM_ERROR_OVERLAP);
    assert_int_equal(opm_add_grad(good, good, good, NULL, dx, F32(out + 3, 4)), OPM_ERROR_OVERLAP);
    assert_int_equal(opm_dropout_grad_f32(4, x, x, NULL, out, 0.5, NULL), OPM_ERROR_ARGUMENT);
    assert_int_equal(opm_exec_grad(opm_op_by_name("nextafter"), good,
                                   (const opm_tensor *[]){good, good}, 2, NULL,
                                   (const opm_tensor *[]){dx, NULL}, NULL),
                     OPM_ERROR_ARGUMENT);
    assert_non_null(strstr(opm_last_error(), "no gradient"));
    assert_all(out, 8, 7);
}

static void by_number(void **unused) {
    (void)unused;
    float x[6] = {1, 2, 3, 4, 5, 6};
    float dz[6], dx[6], dy[2];
    fill(dz, 6, 1);
    /* ND4J's broadcast Multiply, with y along axis 0. */
    const opm_options options = {.axes = {(const int[]){0}, 1, false}};
    assert_ok(opm_exec_grad(opm_op_by_num("broadcast", 2), F32(dz, 2, 3),
                            (const opm_tensor *[]){F32(x, 2, 3), F32(x, 2)}, 2, NULL,
                            (const opm_tensor *[]){F32(dx, 2, 3), F32(dy, 2)}, &options));
    assert_all(dx, 3, 1);
    assert_all(dx + 3, 3, 2);
    assert_true(dy[0] == 6 && dy[1] == 15);
    /* equals_with_eps, whose gradient is zero. */
    assert_ok(opm_exec_grad(opm_op_by_num("reduce3", 4), NULL,
                            (const opm_tensor *[]){F32(x, 6), F32(x, 6)}, 2, NULL,
                            (const opm_tensor *[]){NULL, F32(dx, 6)}, NULL));
    assert_all(dx, 6, 0);
}

static void draws_are_replayed(void **unused) {
    (void)unused;
    enum { COUNT = 1000 };
    static float ones[COUNT], z[COUNT], dx[COUNT];
    const opm_rng before = {5, 77};
    opm_rng rng = before;
    fill(ones, COUNT, 1);
    assert_ok(opm_dropout_f32(COUNT, ones, z, 0.5, &rng));
    rng = before;
    assert_ok(opm_dropout_grad_f32(COUNT, ones, ones, NULL, dx, 0.5, &rng));
    assert_memory_equal(dx, z, sizeof z);
    assert_int_equal(rng.offset, before.offset);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edge_cases),
        cmocka_unit_test(any_broadcast_layout_and_subset),
        cmocka_unit_test(gradients_may_overlap_what_is_read),
        cmocka_unit_test(a_sum_over_no_elements_is_zero),
        cmocka_unit_test(long_sums_stay_accurate),
        cmocka_unit_test(threads_change_no_bits),
        cmocka_unit_test(refusals_write_nothing),
        cmocka_unit_test(by_number),
        cmocka_unit_test(draws_are_replayed),
    };
    return cmocka_run_group_tests_name("gradients", tests, NULL, NULL);
}
