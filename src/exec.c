/* The entry points: generic calls and queries, and what generated functions call. */
#include "bind.h"
#include "general_call.h"
#include "short_call.h"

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

static bool try_short(opmi_call *call, const opm_tensor *const *inputs, const opm_tensor *output,
                      const opmi_space *space) {
    const int64_t count = space->count;
    if (count < 1 || count > OPM_SHORT_CALL || output->dtype != call->variant->output_dtype ||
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
    return opmi_run_short(call, (size_t)count, scalars);
}

opm_status opm_exec(const opm_op *op, const opm_tensor *const *inputs, int input_count,
                    const opm_tensor *output, const opm_options *options) {
    const opm_tensor *listed[OPM_MAX_INPUTS];
    opm_value scalars[OPM_MAX_INPUTS];
    opmi_placed_view view;
    opmi_space space;
    opmi_call call;
    options = options ? options : &no_options;
    call.op = op;
    OPM_TRY(opmi_list_inputs(op, inputs, input_count, listed));
    OPM_TRY(opmi_check_tensor(op, "the output", output));
    OPM_TRY(opmi_find_variant(op, listed, output, &call.variant));
    OPM_TRY(opmi_find_space(op, listed, output, &options->axes, &view, &space));
    OPM_TRY(opmi_bind_inputs(&call, listed, scalars));
    OPM_TRY(opmi_bind_extras(&call, options));
    OPM_TRY(opmi_bind_rng(&call, options->rng));
    OPM_TRY(opmi_current_target(op, &call.target));
    call.output = output->data;
    call.output_dtype = output->dtype;

    int64_t whole_count = space.count;
    if (options->chunk || !try_short(&call, listed, output, &space))
        OPM_TRY(opmi_run_general(&call, listed, output, &space, options->chunk, &whole_count));
    if (op->random)
        options->rng->offset += (uint64_t)whole_count;
    return OPM_OK;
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
    OPM_TRY(opmi_find_space(op, listed, NULL, &(options ? options : &no_options)->axes, &view, &space));
    *rank = opmi_result_shape(op, &space, shape);
    return OPM_OK;
}

opm_status opm_call_tensor(const opm_op *op, const opm_tensor *const *inputs, const opm_tensor *output,
                           const opm_number *extras, const opm_axes *axes, opm_rng *rng) {
    const opm_number *numbers[OPM_MAX_EXTRAS];
    for (int k = 0; k < op->extra_count; k++)
        numbers[k] = &extras[k];
    const opm_options options = {.numbers = numbers, .axes = axes ? *axes : no_options.axes, .rng = rng};
    return opm_exec(op, inputs, op->arity, output, &options);
}

/* A flat call that is long, empty, overlapping or wrong: the same call on tensors. */
__attribute__((noinline)) static opm_status
call_flat_as_tensors(const opm_op *op, const opm_variant *variant, size_t count,
                     const void *const *inputs, void *output, const opm_number *extras, opm_rng *rng) {
    const int64_t extent = (int64_t)count;
    opm_tensor tensors[OPM_MAX_INPUTS];
    const opm_tensor *listed[OPM_MAX_INPUTS];
    for (int k = 0; k < op->arity; k++) {
        tensors[k] = (opm_tensor){(void *)inputs[k], variant->input_dtypes[k], 1, &extent, NULL};
        listed[k] = inputs[k] || op->inputs[k].default_kind == OPM_REQUIRED ? &tensors[k] : NULL;
    }
    const opm_tensor result = {output, variant->output_dtype, op->kind != OPM_REDUCTION, &extent, NULL};
    return opm_call_tensor(op, listed, &result, extras, NULL, rng);
}

opm_status opm_call_flat(const opm_op *op, const opm_variant *variant, size_t count,
                         const void *const *inputs, void *output, const opm_number *extras, opm_rng *rng) {
    opmi_call call;
    call.op = op;
    call.variant = variant;
    call.output = output;
    call.args[OPM_COUNT_ARG].u64 = count;
    bool usual = output && count - 1 < OPM_SHORT_CALL;
    for (int k = 0; k < op->arity; k++) {
        call.inputs[k] = inputs[k];
        usual &= inputs[k] != NULL;
    }
    for (int k = 0; k < op->extra_count; k++)
        OPM_TRY(opmi_bind_extra(&call, k, &extras[k]));
    OPM_TRY(opmi_bind_rng(&call, rng));
    OPM_TRY(opmi_current_target(op, &call.target));
    if (!usual || !opmi_run_short(&call, count, 0))
        return call_flat_as_tensors(op, variant, count, inputs, output, extras, rng);
    if (op->random)
        rng->offset += count;
    return OPM_OK;
}
