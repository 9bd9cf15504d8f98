/* A backward kernel must be right, from the inputs and from the result. It must then give the same
 * bits whichever gradients are wanted, and at any length, place and layout. */
#include <string.h>

#include "trial.h"

enum { LONGEST = 2 * 256 / 4 + 7, COPIES = 19 };

/* Which elements a call covers, and how. */
typedef struct window {
    size_t first;
    size_t count;
    int64_t copies; /* above 1, the row is each column of a matrix */
    bool from_result;
    bool alone; /* no other gradient is wanted */
} window;

static void fill(char *to, const void *from, size_t period, opm_dtype dtype, const window *view) {
    const size_t size = opm_dtype_size(dtype);
    for (size_t at = 0; at < view->count * (size_t)view->copies; at++)
        memcpy(to + at * size,
               (const char *)from + (view->first + at / (size_t)view->copies) % period * size,
               size);
}

static opm_tensor new_tensor(int slot, opm_dtype dtype, const int64_t *shape) {
    const size_t count = (size_t)(shape[0] * shape[1]);
    return (opm_tensor){place(slot, count * opm_dtype_size(dtype), count % PLACEMENTS), dtype, 2,
                        shape, NULL};
}

/* Gives the gradient that the case is about. */
static const char *call_backward(const trial *run, const window *view) {
    const opm_op *op = run->op;
    const test_case *vector = run->vector;
    window results = *view;
    results.count = op->kind == OPM_REDUCTION ? 1 : view->count;
    const int64_t shape[] = {(int64_t)view->count, view->copies};
    const int64_t result_shape[] = {(int64_t)results.count, view->copies};
    opm_tensor inputs[OPM_MAX_INPUTS];
    opm_tensor gradients[OPM_MAX_INPUTS];
    const opm_tensor *listed[OPM_MAX_INPUTS];
    const opm_tensor *wanted[OPM_MAX_INPUTS];
    for (int k = 0; k < op->arity; k++) {
        inputs[k] = new_tensor(k, run->suite->input_dtypes[k], shape);
        fill(inputs[k].data, vector->inputs[k], vector->count, inputs[k].dtype, view);
        gradients[k] = new_tensor(GRADIENT_SLOTS + k, inputs[k].dtype, shape);
        listed[k] = &inputs[k];
        const bool is_wanted =
            view->alone ? k == vector->wrt : run->suite->gradient_inputs >> k & 1;
        wanted[k] = is_wanted ? &gradients[k] : NULL;
    }
    const opm_tensor dz = new_tensor(DZ_SLOT, run->suite->output_dtype, result_shape);
    const opm_tensor z = new_tensor(OUTPUT_SLOT, dz.dtype, result_shape);
    fill(dz.data, vector->dz, op->kind == OPM_REDUCTION ? 1 : vector->count, dz.dtype, &results);
    const int first_axis = 0;
    const opm_axes down = {&first_axis, 1, true};
    const opm_axes *axes = op->kind == OPM_ELEMENTWISE ? NULL : &down;
    if (view->from_result)
        require_ok(call_tensors(run, inputs, &z, axes, view->first));
    call_options how;
    require_ok(opm_exec_grad(op, &dz, listed, op->arity, view->from_result ? &z : NULL, wanted,
                             options_for(run, axes, view->first, &how)));
    return gradients[vector->wrt].data;
}

static void check_right(trial *run, const window *view, const char *gradient) {
    const opm_dtype dtype = judged_dtype(run);
    for (size_t at = 0; at < view->count * (size_t)view->copies; at++)
        judge(run, bits_at(gradient, dtype, at), at / (size_t)view->copies);
}

static void check_same(const trial *run, const window *view, const char *known) {
    const char *gradient = call_backward(run, view);
    for (size_t at = 0; at < view->count; at++)
        expect_same(run, known, (view->first + at) % run->vector->count,
                    gradient + at * opm_dtype_size(judged_dtype(run)));
}

static void check_kernel(trial *run, bool from_result) {
    const size_t count = run->vector->count;
    const size_t bytes = count * opm_dtype_size(judged_dtype(run));
    window view = {0, count, 1, from_result, false};
    const char *known =
        memcpy(place(SPARE_SLOT, bytes, AT_PAGE_START), call_backward(run, &view), bytes);
    check_right(run, &view, known);
    view.alone = true;
    check_same(run, &view, known);
    if (run->op->kind != OPM_ELEMENTWISE && !run->op->random) {
        view.copies = COPIES;
        check_right(run, &view, call_backward(run, &view));
    }
    const bool wraps = run->vector->reuse == REUSE_POOL;
    const size_t longest = run->vector->reuse == REUSE_WHOLE ? 0 : wraps ? LONGEST : count;
    for (view.count = 1; view.count <= longest; view.count++) {
        view.first = view.count * 37 % (wraps ? count : count - view.count + 1);
        view.alone = view.count % 2;
        check_same(run, &view, known);
    }
}

void run_gradient(trial *run) {
    run->stage = "backward";
    check_kernel(run, false);
    run->stage = "backward from the result";
    check_kernel(run, true);
}
