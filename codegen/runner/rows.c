/* A reduction or along-axis op on one row: flat, rotated, and as each row or column of a matrix. */
#include "trial.h"

/* Past one register of the narrowest lanes. */
enum { COPIES = 67 };

static size_t result_count(const trial *run) {
    return run->op->kind == OPM_REDUCTION ? 1 : run->vector->count;
}

static void check_flat(trial *run, int which, size_t first, placement where) {
    const char *results = call_flat(run, which, first, run->vector->count, where);
    if (!results) {
        report_failure(opm_last_error());
        return;
    }
    for (size_t k = 0, count = result_count(run); k < count; k++)
        judge(run, bits_at(results, run->suite->output_dtype, k), (first + k) % count);
}

/* Copies of the row, along `axis` of a matrix whose elements are `spacing` apart. */
static void check_matrix(trial *run, int axis, int64_t spacing, int64_t copies) {
    const int64_t length = (int64_t)run->vector->count;
    const int64_t results = (int64_t)result_count(run);
    const int64_t shape[] = {axis ? copies : length, axis ? length : copies};
    const int64_t strides[] = {shape[1] * spacing, spacing};
    const int64_t result_shape[] = {axis ? copies : results, axis ? results : copies};
    const size_t shift = run->vector->reuse == REUSE_ROTATES;
    opm_tensor inputs[OPM_MAX_INPUTS];
    for (int k = 0; k < run->op->arity; k++) {
        const int64_t size = (int64_t)opm_dtype_size(run->suite->input_dtypes[k]);
        char *data = place(k, (size_t)(((copies * length - 1) * spacing + 1) * size), AT_PAGE_END);
        for (int64_t copy = 0; copy < copies; copy++)
            copy_input(run, k, (size_t)copy * shift, (size_t)length,
                       data + copy * strides[!axis] * size, strides[axis]);
        inputs[k] = (opm_tensor){data, run->suite->input_dtypes[k], 2, shape, strides};
    }
    const opm_dtype dtype = run->suite->output_dtype;
    const opm_tensor output = {
        place(OUTPUT_SLOT, (size_t)(copies * results) * opm_dtype_size(dtype), AT_PAGE_END), dtype,
        2, result_shape, NULL};
    require_ok(call_tensors(run, inputs, &output, &(opm_axes){&axis, 1, true}, 0));
    for (int64_t copy = 0; copy < copies; copy++) {
        for (int64_t k = 0; k < results; k++)
            judge(run,
                  bits_at(output.data, dtype,
                          (size_t)(axis ? copy * results + k : k * copies + copy)),
                  ((size_t)copy * shift + (size_t)k) % (size_t)results);
    }
}

void run_rows(trial *run) {
    const size_t count = run->vector->count;
    if (!run->vector->low) {
        expect_refusal(run);
        return;
    }
    for (int which = 0; which == 0 || (run->suite->flat[0] && run->suite->flat[which]); which++)
        check_flat(run, which, 0, AT_PAGE_END);
    check_flat(run, 0, 0, MISALIGNED);
    run->stage = "rotated";
    for (size_t first = 1; first < count && run->vector->reuse != REUSE_WHOLE; first++)
        check_flat(run, 0, first, first % PLACEMENTS);
    if (count == 0 || run->op->random)
        return;
    /* The layouts take turns on long rows, which cost the most. */
    const size_t turn = (size_t)(run->vector - run->suite->cases);
    for (size_t layout = 0; layout < 4; layout++) {
        const int axis = (int)(layout % 2);
        run->stage = axis ? "as rows" : "as columns";
        if (count < 8 || layout == turn % 4)
            check_matrix(run, axis, layout < 2 ? 1 : 2, axis && count >= 8 ? 3 : COPIES);
    }
}
