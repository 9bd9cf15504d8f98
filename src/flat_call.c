/* What the generated flat functions call. Only the usual case is handled here; anything else,
 * and every error, is the same call on tensors. */
#include "bind.h"
#include "contiguous_call.h"

__attribute__((noinline)) static opm_status
call_on_tensors(const opm_op *op, const opm_variant *variant, size_t count,
                const void *const *inputs, void *output, const opm_number *extras, opm_rng *rng) {
    if (op->kind == OPM_REDUCTION && !op->arity && count != 1)
        return OPM_FAIL(OPM_ERROR_SHAPE, op, "with no input, it cannot reduce %zu elements", count);
    const int64_t extent = (int64_t)count;
    opm_tensor tensors[OPM_MAX_INPUTS];
    const opm_tensor *listed[OPM_MAX_INPUTS];
    opmi_list_flat(op, variant, inputs, &extent, tensors, listed);
    const opm_tensor result = {output, variant->output_dtype, op->kind != OPM_REDUCTION, &extent,
                               NULL};
    return opm_call_tensor(op, listed, &result, extras, NULL, rng);
}

__attribute__((noinline)) static bool run_contiguous(opmi_call *call, size_t count,
                                                     const void *const *inputs, opm_rng *rng) {
    if (count - 1 >= INT32_MAX || (call->op->random && !rng))
        return false;
    for (int k = 0; k < call->op->arity; k++) {
        if (!inputs[k])
            return false;
        call->inputs[k] = inputs[k];
    }
    if (!call->op->random)
        return opmi_run_contiguous(call, count, 0);
    call->rng = *rng;
    call->attempt = 0;
    const bool done = opmi_run_contiguous(call, count, 0);
    rng->offset += done ? count : 0;
    return done;
}

opm_status opm_call_flat(const opm_op *op, const opm_variant *variant, size_t count,
                         const void *const *inputs, void *output, const opm_number *extras,
                         opm_rng *rng) {
    opmi_call call;
    call.target = atomic_load_explicit(&opmi_chosen_target, memory_order_relaxed);
    call.args[OPM_COUNT_ARG].u64 = count;
    bool usual = output && !variant->checked && call.target >= 0;
    for (int k = 0; usual && k < op->extra_count; k++)
        usual =
            opmi_convert_extra(&op->extras[k], variant->extra_dtypes[k], &extras[k], &call.args[k]);
    if (usual && opmi_may_run_direct(variant, count)) {
        if (opmi_run_direct(variant, call.target, call.args, count, inputs, output))
            return OPM_OK;
    } else if (usual) {
        call.op = op;
        call.variant = variant;
        call.outputs[0].data = output;
        if (run_contiguous(&call, count, inputs, rng))
            return OPM_OK;
    }
    return call_on_tensors(op, variant, count, inputs, output, extras, rng);
}
