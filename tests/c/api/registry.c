/* Finding ops, their metadata, and generic calls. */
#include <math.h>
#include <string.h>

#include <opmill/opmill.h>

#include "support.h"

static void founding_ops_have_nd4js_numbers(void **unused) {
    (void)unused;
    const struct {
        const char *name;
        const char *family;
        int op_num;
        opm_kind kind;
    } expected[] = {
        {"equals", "pairwise_bool", 0, OPM_ELEMENTWISE},
        {"oldlt", "pairwise_bool", 2, OPM_ELEMENTWISE},
        {"boolean_or", "pairwise", 57, OPM_ELEMENTWISE},
        {"equals_with_eps", "reduce3", 4, OPM_REDUCTION},
        {"probablistic_merge", "random", 3, OPM_ELEMENTWISE},
    };
    for (size_t k = 0; k < COUNT_OF(expected); k++) {
        const opm_op *op = opm_op_by_num(expected[k].family, expected[k].op_num);
        assert_ptr_equal(op, opm_op_by_name(expected[k].name));
        assert_string_equal(op->name, expected[k].name);
        assert_int_equal(op->kind, expected[k].kind);
        assert_int_equal(op->arity, 2);
    }
    assert_string_equal(opm_op_by_name("equals")->onnx_name, "Equal");
    assert_ptr_equal(opm_op_by_num("pairwise_bool", 8)->canonical, opm_op_by_name("boolean_or"));
    assert_ptr_equal(opm_op_by_name("probabilistic_merge")->canonical, opm_op_by_num("random", 3));
}

static void every_row_is_found_by_what_it_owns(void **unused) {
    (void)unused;
    for (size_t k = 0; k < opm_op_count(); k++) {
        const opm_op *op = opm_op_at(k);
        assert_int_equal(opm_op_by_name(op->name) == op, op->owns_name);
        assert_int_equal(opm_op_by_num(op->family, op->op_num) == op, op->owns_number);
    }
    assert_null(opm_op_at(opm_op_count()));
}

static void extra_args_go_by_slot(void **unused) {
    (void)unused;
    const int64_t length = 3;
    const opm_tensor x = {(double[]){1, 2, 3}, OPM_F64, 1, &length, NULL};
    const opm_tensor y = {(double[]){1.000001, 2.1, 4}, OPM_F64, 1, &length, NULL};
    const double extra[] = {9, 9, 0.1};
    const int64_t expected[] = {2, 2, 2, 1};
    for (int given = 0; given <= 3; given++) {
        int64_t count = -1;
        assert_ok(opm_exec(opm_op_by_num("reduce3", 4), (const opm_tensor *[]){&x, &y}, 2,
                           &(opm_tensor){&count, OPM_I64, 0, NULL, NULL},
                           &(opm_options){.extra = extra, .extra_count = given}));
        assert_int_equal(count, expected[given]);
    }
}

static void long_integers_stay_exact(void **unused) {
    (void)unused;
    const int64_t length = 2;
    int64_t values[] = {INT64_MAX, INT64_MAX - 1};
    opm_bool results[2];
    opm_number largest = opm_int(INT64_MAX);
    const opm_tensor x = {values, OPM_I64, 1, &length, NULL};
    const opm_tensor z = {results, OPM_BOOL, 1, &length, NULL};
    const opm_tensor scalar = opm_scalar(&largest);
    assert_ok(opm_equals(&x, &scalar, &z));
    assert_memory_equal(results, ((opm_bool[]){1, 0}), 2);
    assert_ok(opm_exec(opm_op_by_name("boolean_or"), (const opm_tensor *[]){&x, &x}, 2, &z,
                       &(opm_options){.numbers = (const opm_number *[]){&largest}}));
    assert_memory_equal(results, ((opm_bool[]){0, 1}), 2);
}

static void numbers_round_once(void **unused) {
    (void)unused;
    const struct {
        opm_number number;
        opm_dtype dtype;
        uint64_t bits;
    } cases[] = {
        {opm_float(0x1p-25), OPM_F16, 0},
        {opm_float(0x1.0000000000001p-25), OPM_F16, 1},
        {opm_float(-0.0), OPM_F16, 0x8000},
        {opm_float(0x1.ffcp-15), OPM_F16, 0x400},
        {opm_int(65519), OPM_F16, 0x7bff},
        {opm_int(-65520), OPM_F16, 0xfc00},
        {opm_float(1 + 0x1p-8 + 0x1p-40), OPM_BF16, 0x3f81},
        {opm_float(1e39), OPM_BF16, 0x7f80},
        {opm_uint(0x8000008000000001), OPM_F32, 0x5f000001},
        {opm_float(-0x1p63), OPM_I64, 0x8000000000000000},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        uint64_t element = 0;
        assert_ok(opm_store_number(cases[k].number, cases[k].dtype, &element));
        assert_int_equal(bits_at(&element, cases[k].dtype, 0), cases[k].bits);
    }
    uint64_t element = 0;
    assert_int_equal(opm_store_number(opm_float(0x1p63), OPM_I64, &element), OPM_ERROR_ARGUMENT);
    assert_int_equal(opm_store_number(opm_float(NAN), OPM_U8, &element), OPM_ERROR_ARGUMENT);
}

static void broadcast_families_take_the_axes_of_y(void **unused) {
    (void)unused;
    opm_bool results[4];
    const opm_tensor x = {(int32_t[]){1, 2, 1, 2}, OPM_I32, 2, (int64_t[]){2, 2}, NULL};
    const opm_tensor y = {(int32_t[]){1, 2}, OPM_I32, 2, (int64_t[]){1, 2}, NULL};
    const opm_tensor z = {results, OPM_BOOL, 2, x.shape, NULL};
    const opm_bool expected[][4] = {{1, 0, 0, 1}, {1, 1, 1, 1}};
    for (int axis = 0; axis < 2; axis++) {
        assert_ok(opm_exec(opm_op_by_num("broadcast_bool", 0), (const opm_tensor *[]){&x, &y}, 2,
                           &z, &(opm_options){.axes = {&axis, 1, false}}));
        assert_memory_equal(results, expected[axis], 4);
    }
}

static void queries_need_no_data(void **unused) {
    (void)unused;
    const opm_tensor x = {NULL, OPM_F16, 3, (int64_t[]){4, 1, 0}, NULL};
    const opm_tensor y = {NULL, OPM_F16, 2, (int64_t[]){5, 1}, NULL};
    const opm_tensor *inputs[] = {&x, &y};
    const opm_op *op = opm_op_by_name("equals_with_eps");
    opm_dtype dtype = OPM_BOOL;
    int64_t shape[OPM_MAX_RANK];
    int rank = -1;
    assert_ok(opm_output_dtype(op, inputs, 2, &dtype));
    assert_int_equal(dtype, OPM_I64);
    assert_ok(opm_output_shape(op, inputs, 2, NULL, &rank, shape));
    assert_int_equal(rank, 0);
    assert_ok(opm_output_shape(op, inputs, 2, &(opm_options){.axes = {(int[]){-1, 0}, 2, true}},
                               &rank, shape));
    assert_int_equal(rank, 3);
    assert_memory_equal(shape, ((int64_t[]){1, 5, 1}), 3 * sizeof *shape);
    assert_ok(opm_output_shape(opm_op_by_name("less"), inputs, 2, NULL, &rank, shape));
    assert_memory_equal(shape, ((int64_t[]){4, 5, 0}), 3 * sizeof *shape);
}

int main(void) {
    const struct CMUnitTest registry[] = {
        cmocka_unit_test(founding_ops_have_nd4js_numbers),
        cmocka_unit_test(every_row_is_found_by_what_it_owns),
        cmocka_unit_test(extra_args_go_by_slot),
        cmocka_unit_test(long_integers_stay_exact),
        cmocka_unit_test(numbers_round_once),
        cmocka_unit_test(broadcast_families_take_the_axes_of_y),
        cmocka_unit_test(queries_need_no_data),
    };
    return cmocka_run_group_tests(registry, NULL, NULL);
}
