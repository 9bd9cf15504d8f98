/* A bad call returns a status and a message, and leaves the output and the rng untouched. */
#include <math.h>
#include <string.h>

#include <opmill/opmill.h>

#include "support.h"

#define LIST(...) ((const int64_t[]){__VA_ARGS__})

static float xs[24];
static float ys[24];
static uint8_t out[24 * sizeof(int64_t)];
static opm_rng rng;
static opm_tensor x;
static opm_tensor y;
static opm_tensor z;

static int reset(void **unused) {
    (void)unused;
    static const int64_t shape[] = {2, 3};
    memset(out, 0xee, sizeof out);
    rng = (opm_rng){5, 7};
    x = (opm_tensor){xs, OPM_F32, 2, shape, NULL};
    y = (opm_tensor){ys, OPM_F32, 2, shape, NULL};
    z = (opm_tensor){out, OPM_BOOL, 2, shape, NULL};
    return 0;
}

static void expect(opm_status got, opm_status wanted, const char *message) {
    assert_int_equal(got, wanted);
    assert_string_equal(opm_last_error(), message);
    for (size_t k = 0; k < sizeof out; k++)
        assert_int_equal(out[k], 0xee);
    assert_int_equal(rng.offset, 7);
    reset(NULL);
}

static void dtypes(void **unused) {
    (void)unused;
    y.dtype = OPM_I32;
    expect(opm_equals(&x, &y, &z), OPM_ERROR_DTYPE,
           "equals: x is f32 but y is i32; inputs must share a dtype");
    x.dtype = y.dtype = z.dtype = OPM_I32;
    expect(opm_probablistic_merge(&x, &y, &z, 0.5, &rng), OPM_ERROR_DTYPE,
           "probablistic_merge: it does not take i32; its dtypes are f16, bf16, f32, f64");
    z.dtype = OPM_U8;
    expect(opm_less(&x, &y, &z), OPM_ERROR_DTYPE,
           "less: the output is u8; for f32 inputs it must be one of bool, f32");
    x.dtype = (opm_dtype)99;
    expect(opm_equals(&x, &y, &z), OPM_ERROR_DTYPE, "equals: x has dtype 99, which is not one");
    opm_number one = opm_int(1);
    z = opm_scalar(&one);
    expect(opm_equals(&x, &y, &z), OPM_ERROR_DTYPE,
           "equals: the output is unknown; for f32 inputs it must be one of bool, f32");
}

static void shapes(void **unused) {
    (void)unused;
    y.shape = LIST(2, 2);
    expect(opm_equals(&x, &y, &z), OPM_ERROR_SHAPE,
           "equals: the shapes do not broadcast: x is (2, 3), y is (2, 2)");
    z.shape = LIST(3, 2);
    expect(opm_equals(&x, &y, &z), OPM_ERROR_SHAPE,
           "equals: the output has shape (3, 2); the result has shape (2, 3)");
    x.rank = 33;
    expect(opm_equals(&x, &y, &z), OPM_ERROR_SHAPE, "equals: x has rank 33; the limit is 0 to 32");
    x.shape = LIST(2, -3);
    expect(opm_equals(&x, &y, &z), OPM_ERROR_SHAPE, "equals: x has a negative length on axis 1");
    x.shape = y.shape = z.shape = LIST(INT64_MAX, 2);
    expect(opm_equals(&x, &y, &z), OPM_ERROR_SHAPE,
           "equals: shape (9223372036854775807, 2) has too many elements to count");
    x.strides = LIST(INT64_MIN, 1);
    expect(opm_equals(&x, &y, &z), OPM_ERROR_SHAPE,
           "equals: the shape and strides of x reach outside memory");
    expect(opm_equals_f32(SIZE_MAX, xs, ys, out), OPM_ERROR_SHAPE,
           SIZE_MAX == UINT64_MAX
               ? "equals: x has a negative length on axis 0"
               : "equals: the shape and strides of the output reach outside memory");
}

static void axes(void **unused) {
    (void)unused;
    const opm_tensor count = {out, OPM_I64, 0, NULL, NULL};
    expect(opm_equals_with_eps(&x, &y, &count, 0, &(opm_axes){(int[]){2}, 1, false}),
           OPM_ERROR_AXIS, "equals_with_eps: axis 2 is out of range for rank 2");
    expect(opm_equals_with_eps(&x, &y, &count, 0, &(opm_axes){(int[]){1, -1}, 2, false}),
           OPM_ERROR_AXIS, "equals_with_eps: axis -1 is given twice");
    expect(opm_equals_with_eps(&x, &y, &count, 0, &(opm_axes){NULL, 1, false}), OPM_ERROR_AXIS,
           "equals_with_eps: the axis count is 1, which needs a list that long");
    const opm_options along = {.axes = {(int[]){0}, 1, false}};
    expect(opm_exec(opm_op_by_name("equals"), (const opm_tensor *[]){&x, &y}, 2, &z, &along),
           OPM_ERROR_AXIS, "equals: it is elementwise, so it takes no axes");
    expect(
        opm_exec(opm_op_by_num("broadcast_bool", 0), (const opm_tensor *[]){&x, &y}, 2, &z, &along),
        OPM_ERROR_SHAPE,
        "broadcast_equalto: y has shape (2, 3), which is not that of x, (2, 3), on the listed "
        "axes");
}

static void nulls(void **unused) {
    (void)unused;
    expect(opm_equals(&x, NULL, &z), OPM_ERROR_ARGUMENT, "equals: y is NULL");
    expect(opm_equals(&x, &y, NULL), OPM_ERROR_ARGUMENT, "equals: the output is NULL");
    x.data = NULL;
    expect(opm_equals(&x, &y, &z), OPM_ERROR_ARGUMENT, "equals: the data of x is NULL");
    x.shape = NULL;
    expect(opm_equals(&x, &y, &z), OPM_ERROR_ARGUMENT,
           "equals: x has rank 2, but its shape is NULL");
    expect(opm_oldlt_f32(3, xs, NULL, out), OPM_ERROR_ARGUMENT, "oldlt: the data of y is NULL");
    expect(opm_oldlt_f32(3, xs, ys, NULL), OPM_ERROR_ARGUMENT,
           "oldlt: the data of the output is NULL");
    expect(opm_probablistic_merge_f32(3, xs, ys, (float *)out, 0.5, NULL), OPM_ERROR_ARGUMENT,
           "probablistic_merge: rng is NULL; a random op needs one");
    assert_ok(opm_oldlt_f32(0, NULL, NULL, NULL));
}

static void nulls_in_queries_and_options(void **unused) {
    (void)unused;
    const opm_op *op = opm_op_by_name("equals");
    const opm_tensor *inputs[] = {&x, &y};
    int rank = 0;
    expect(opm_output_dtype(op, inputs, 2, NULL), OPM_ERROR_ARGUMENT,
           "equals: the place for the dtype is NULL");
    expect(opm_output_shape(op, inputs, 2, NULL, &rank, NULL), OPM_ERROR_ARGUMENT,
           "equals: the place for the rank or the shape is NULL");
    expect(opm_plan_call(op, inputs, 2, NULL, NULL, NULL), OPM_ERROR_ARGUMENT,
           "equals: the place for the plan is NULL");
    expect(opm_exec_grad(op, NULL, inputs, 2, NULL, NULL, NULL), OPM_ERROR_ARGUMENT,
           "equals: the list of gradients is NULL");
    expect(opm_exec(op, inputs, 2, &z, &(opm_options){.chunk = &(opm_chunk){NULL, NULL}}),
           OPM_ERROR_ARGUMENT, "equals: the chunk's whole_shape or start is NULL");
    expect(opm_store_number(opm_int(1), OPM_F32, NULL), OPM_ERROR_ARGUMENT,
           "the element to store into is NULL");
    expect(opm_store_number(opm_int(1), OPM_NUMBER, out), OPM_ERROR_DTYPE, "13 is not a dtype");
}

static void extra_args(void **unused) {
    (void)unused;
    expect(opm_probablistic_merge_f32(3, xs, ys, (float *)out, NAN, &rng), OPM_ERROR_ARGUMENT,
           "probablistic_merge: probability is nan; it must be from 0 to 1");
    expect(opm_probablistic_merge_f32(0, xs, ys, (float *)out, -0.25, &rng), OPM_ERROR_ARGUMENT,
           "probablistic_merge: probability is -0.25; it must be from 0 to 1");
    z.dtype = OPM_F32;
    expect(opm_probablistic_merge(&x, &y, &z, 1.000000001, &rng), OPM_ERROR_ARGUMENT,
           "probablistic_merge: probability is 1.000000001; it must be from 0 to 1");
    z.dtype = OPM_F32;
    expect(opm_exec(opm_op_by_num("random", 3), (const opm_tensor *[]){&x, &y}, 2, &z,
                    &(opm_options){.rng = &rng}),
           OPM_ERROR_ARGUMENT,
           "probablistic_merge: probability (slot 0) is missing, and has no default");
    expect(opm_boolean_or_i32(3, (int32_t *)xs, (int32_t *)ys, out, 0.5), OPM_ERROR_ARGUMENT,
           "boolean_or: comparable is 0.5, which i32 cannot hold");
    expect(opm_boolean_or_u8(3, (uint8_t *)xs, (uint8_t *)ys, out, 256), OPM_ERROR_ARGUMENT,
           "boolean_or: comparable is 256, which u8 cannot hold");
    opm_number negative = opm_int(-1);
    x.dtype = OPM_U32;
    y = opm_scalar(&negative);
    expect(opm_oldlt(&x, &y, &z), OPM_ERROR_ARGUMENT, "oldlt: y is -1, which u32 cannot hold");
}

static void outputs_that_overlap_themselves(void **unused) {
    (void)unused;
    z.strides = LIST(1, 0);
    expect(opm_equals(&x, &y, &z), OPM_ERROR_OVERLAP,
           "equals: the output overlaps itself: shape (2, 3), strides (1, 0)");
    z.strides = LIST(4, 2);
    expect(opm_equals(&x, &y, &z), OPM_ERROR_OVERLAP,
           "equals: the output overlaps itself: shape (2, 3), strides (4, 2)");

    /* These interleave, but never meet. */
    z.strides = LIST(3, 2);
    assert_ok(opm_equals(&x, &y, &z));
    assert_memory_equal(out, ((uint8_t[]){1, 0xee, 1, 1, 1, 1, 0xee, 1, 0xee}), 9);
    x.shape = y.shape = z.shape = LIST(1, 3);
    z.strides = LIST(0, 1);
    assert_ok(opm_equals(&x, &y, &z));
    reset(NULL);
}

static void unknown_names(void **unused) {
    (void)unused;
    assert_null(opm_op_by_name("equalz"));
    assert_string_equal(opm_last_error(), "no op is named 'equalz'");
    assert_null(opm_op_by_num("reduce3", 999));
    assert_string_equal(opm_last_error(), "no op has number 999 in family 'reduce3'");
    assert_null(opm_op_by_name(NULL));
    assert_null(opm_op_by_num(NULL, 0));
    expect(opm_exec(NULL, NULL, 0, &z, NULL), OPM_ERROR_UNKNOWN_OP,
           "unknown op: the op to call is NULL");
    expect(opm_exec(opm_op_by_name("equals"), (const opm_tensor *[]){&x}, 1, &z, NULL),
           OPM_ERROR_ARGUMENT, "equals: input y is missing");

    const char *before = opm_target();
    assert_int_equal(opm_set_target("altivec"), OPM_ERROR_TARGET);
    assert_non_null(strstr(opm_last_error(), "target 'altivec' is not available; this CPU runs"));
    assert_string_equal(opm_target(), before);
    assert_int_equal(opm_set_threads(-1), OPM_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest errors[] = {
        cmocka_unit_test_setup(dtypes, reset),
        cmocka_unit_test_setup(shapes, reset),
        cmocka_unit_test_setup(axes, reset),
        cmocka_unit_test_setup(nulls, reset),
        cmocka_unit_test_setup(nulls_in_queries_and_options, reset),
        cmocka_unit_test_setup(extra_args, reset),
        cmocka_unit_test_setup(outputs_that_overlap_themselves, reset),
        cmocka_unit_test_setup(unknown_names, reset),
    };
    return cmocka_run_group_tests(errors, NULL, NULL);
}
