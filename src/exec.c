/* Calls on tensors, and queries about them. */
#include <stdlib.h>

#include "bind.h"
#include "contiguous_call.h"
#include "draws.h"
#include "general_call.h"

static const opm_options no_options;

static bool is_contiguous(const opm_tensor *tensor, int64_t count) {
    int64_t dense = 1;
    for (int axis = tensor->rank - 1; axis >= 0; axis--) {
        if (tensor->strides && tensor->strides[axis] != dense && tensor->shape[axis] != 1)
            return false;
        dense *= tensor->shape[axis];
    }
    return dense == count && tensor->data;
}

static bool try_contiguous(opmi_call *call, const opm_tensor *const *inputs,
                           const opm_tensor *output, const opmi_space *space) {
    const int64_t count = space->count;
    if (count < 1 || count > INT32_MAX || output->dtype != call->variant->output_dtype ||
        !is_contiguous(output, call->op->kind == OPM_REDUCTION ? 1 : count))
        return false;
    unsigned scalars = 0;
    for (int k = 0; k < call->op->arity; k++) {
        if (inputs[k] && inputs[k]->dtype != OPM_NUMBER && is_contiguous(inputs[k], count))
            continue;
        if (inputs[k] && !is_contiguous(inputs[k], 1))
            return false;
        scalars |= 1U << k;
    }
    call->args[OPM_COUNT_ARG].u64 = (uint64_t)count;
    return opmi_run_contiguous(call, (size_t)count, scalars);
}

static bool has_shape_of(const opm_tensor *tensor, const opm_tensor *model, int64_t count) {
    if (!tensor || tensor->rank != model->rank || !tensor->shape)
        return false;
    for (int axis = 0; axis < model->rank; axis++) {
        if (tensor->shape[axis] != model->shape[axis])
            return false;
    }
    return tensor->strides ? is_contiguous(tensor, count) : tensor->data != NULL;
}

/* The element count, if this is a flat call in all but name: contiguous arrays of one shape and of
 * just the right dtypes. Then it sets the variant and the inputs. Otherwise 0. */
static int64_t match_flat(opmi_call *call, const opm_tensor *const *inputs,
                          const opm_tensor *output) {
    const opm_op *op = call->op;
    const opm_tensor *model = inputs[op->arity - 1];
    if (!model || !opmi_is_dtype(model->dtype) || (unsigned)model->rank > OPM_MAX_RANK ||
        !model->shape)
        return 0;
    int64_t count = 1;
    for (int axis = 0; axis < model->rank; axis++) {
        if ((uint64_t)model->shape[axis] > INT32_MAX || (count *= model->shape[axis]) > INT32_MAX)
            return 0;
    }
    const opm_variant *variant = call->variant = op->variants[model->dtype];
    if (!count || !variant || variant->checked || variant->output_dtype != output->dtype ||
        !op->inputs[op->arity - 1].has_op_dtype)
        return 0;
    for (int k = 0; k < op->arity; k++) {
        if (!has_shape_of(inputs[k], model, count) || inputs[k]->dtype != variant->input_dtypes[k])
            return 0;
        call->inputs[k] = inputs[k]->data;
    }
    const bool fits = op->kind == OPM_REDUCTION ? output->rank == 0 && output->data
                                                : has_shape_of(output, model, count);
    return fits ? count : 0;
}

/* `count` receives the number of elements in the whole of which the call may be a chunk. */
static opm_status run_bound(opmi_call *call, const opm_tensor *const *inputs,
                            const opm_tensor *output, const opmi_space *space,
                            const opm_chunk *chunk, int64_t *count) {
    *count = space->count;
    if (!chunk && try_contiguous(call, inputs, output, space))
        return OPM_OK;
    return opmi_run_general(call, inputs, output, space, chunk, count);
}

/* Runs the requirement's reduction over just the inputs that it reads. */
static opm_status check_requirement(const opmi_call *call, const opm_tensor *const *inputs,
                                    const opm_requirement *requirement) {
    opm_bool broken = false;
    const opm_tensor answer = {&broken, OPM_BOOL, 0, NULL, NULL};
    const opm_tensor *read[OPM_MAX_INPUTS];
    opmi_space space;
    int64_t count = 0;
    opm_op op = *call->op;
    opmi_call check = *call;
    op.kind = OPM_REDUCTION;
    op.random = false;
    check.op = &op;
    check.variant = &requirement->broken;
    check.outputs[0].data = answer.data;
    check.outputs[0].dtype = answer.dtype;
    for (int k = 0; k < op.arity; k++)
        read[k] = requirement->inputs >> k & 1 ? inputs[k] : NULL;
    OPM_TRY(opmi_find_space(&op, read, &answer, &no_options.axes, NULL, &space));
    OPM_TRY(run_bound(&check, read, &answer, &space, NULL, &count));
    return broken ? OPM_FAIL(OPM_ERROR_ARGUMENT, &op, "it requires %s", requirement->text) : OPM_OK;
}

static opm_status check_and_run(opmi_call *call, const opm_tensor *const *inputs, int input_count,
                                const opm_tensor *output, const opm_options *options,
                                int64_t *count) {
    const opm_op *op = call->op;
    const opm_tensor *listed[OPM_MAX_INPUTS];
    opm_value scalars[OPM_MAX_INPUTS];
    opmi_placed_view view;
    opmi_space space;
    OPM_TRY(opmi_list_inputs(op, inputs, input_count, listed));
    if (!output)
        return OPM_FAIL(OPM_ERROR_ARGUMENT, op, "the output is NULL");
    OPM_TRY(opmi_check_tensor(op, "the output", output));
    OPM_TRY(opmi_find_variant(op, listed, output, &call->variant));
    OPM_TRY(opmi_bind_inputs(call, listed, scalars));
    OPM_TRY(opmi_find_space(op, listed, output, &options->axes, &view, &space));
    OPM_TRY(opmi_bind_options(call, options));
    call->outputs[0] = (opmi_output){output->data, output->dtype, 0};
    if (!call->variant->checked)
        return run_bound(call, listed, output, &space, options->chunk, count);

    for (int k = 0; k < call->variant->requirement_count; k++)
        OPM_TRY(check_requirement(call, listed, &call->variant->requirements[k]));
    opmi_tables tables;
    OPM_TRY(opmi_read_tables(call, inputs, input_count, &tables));
    call->tables = &tables;
    const opm_status status = run_bound(call, listed, output, &space, options->chunk, count);
    call->tables = NULL;
    free(tables.shares);
    return status;
}

opm_status opm_exec(const opm_op *op, const opm_tensor *const *inputs, int input_count,
                    const opm_tensor *output, const opm_options *options) {
    opmi_call call;
    call.op = op;
    options = options ? options : &no_options;
    const bool complete = op && inputs && output && input_count == op->arity && input_count > 0;
    const bool whole =
        !options->axes.list && !options->axes.count && !options->axes.keepdims && !options->chunk;
    int64_t count = complete && whole ? match_flat(&call, inputs, output) : 0;
    if (count) {
        OPM_TRY(opmi_bind_options(&call, options));
        call.outputs[0] = (opmi_output){output->data, output->dtype, 0};
    }
    call.args[OPM_COUNT_ARG].u64 = (uint64_t)count;
    if (!count || !opmi_run_contiguous(&call, (size_t)count, 0))
        OPM_TRY(check_and_run(&call, inputs, input_count, output, options, &count));
    if (op && op->random)
        options->rng->offset += (uint64_t)count;
    return OPM_OK;
}

opm_status opm_all_pairs(const opm_op *op, const opm_tensor *x, const opm_tensor *y,
                         const opm_tensor *output, const opm_options *options) {
    const opm_tensor *listed[OPM_MAX_INPUTS];
    if (op && (op->kind != OPM_REDUCTION || op->arity != 2))
        return OPM_FAIL(OPM_ERROR_ARGUMENT, op, "all pairs needs a reduction of two inputs");
    OPM_TRY(opmi_list_inputs(op, (const opm_tensor *[]){x, y}, 2, listed));
    if (!x || !y || x->rank != 2 || y->rank != 2 || x->shape[1] != y->shape[1])
        return OPM_FAIL(OPM_ERROR_SHAPE, op,
                        "all pairs needs two matrices with rows of one length");

    /* The reduction knows this pattern of broadcasting when it sees it. */
    int64_t strides[2][3] = {{0}};
    opmi_strides_of(x, strides[0] + 1);
    opmi_strides_of(y, strides[1] + 1);
    strides[0][0] = strides[0][1];
    const opm_tensor down = {x->data, x->dtype, 3, (int64_t[]){x->shape[0], 1, x->shape[1]},
                             strides[0]};
    const opm_tensor across = {y->data, y->dtype, 3, (int64_t[]){1, y->shape[0], y->shape[1]},
                               strides[1]};
    opm_options along = options ? *options : no_options;
    along.axes = (opm_axes){(int[]){2}, 1, false};
    return opm_exec(op, (const opm_tensor *[]){&down, &across}, 2, output, &along);
}

opm_status opm_output_dtype(const opm_op *op, const opm_tensor *const *inputs, int input_count,
                            opm_dtype *dtype) {
    const opm_tensor *listed[OPM_MAX_INPUTS];
    const opm_variant *variant = NULL;
    OPM_TRY(opmi_list_inputs(op, inputs, input_count, listed));
    if (!dtype)
        return OPM_FAIL(OPM_ERROR_ARGUMENT, op, "the place for the dtype is NULL");
    if (op->output_chosen)
        return OPM_FAIL(OPM_ERROR_DTYPE, op, "the caller must choose the output's dtype");
    OPM_TRY(opmi_find_variant(op, listed, NULL, &variant));
    *dtype = variant->output_dtype;
    return OPM_OK;
}

opm_status opm_output_shape(const opm_op *op, const opm_tensor *const *inputs, int input_count,
                            const opm_options *options, int *rank, int64_t *shape) {
    const opm_tensor *listed[OPM_MAX_INPUTS];
    opmi_placed_view view;
    opmi_space space;
    OPM_TRY(opmi_list_inputs(op, inputs, input_count, listed));
    if (!rank || !shape)
        return OPM_FAIL(OPM_ERROR_ARGUMENT, op, "the place for the rank or the shape is NULL");
    OPM_TRY(
        opmi_find_space(op, listed, NULL, &(options ? options : &no_options)->axes, &view, &space));
    *rank = opmi_result_shape(op, &space, shape);
    return OPM_OK;
}

opm_status opm_call_tensor(const opm_op *op, const opm_tensor *const *inputs,
                           const opm_tensor *output, const opm_number *extras, const opm_axes *axes,
                           opm_rng *rng) {
    const opm_number *numbers[OPM_MAX_EXTRAS];
    const opm_options options = opmi_options_of(op, extras, axes, rng, numbers);
    return opm_exec(op, inputs, op->arity, output, &options);
}
