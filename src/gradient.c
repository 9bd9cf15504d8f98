/* Backward calls. The backward variant runs as an op of its own, whose inputs are the op's, dz and
 * the forward result. The gradient of an input that was broadcast is added up on the way. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bind.h"
#include "layout.h"
#include "map.h"

/* One gradient on its way through other memory: dense f64 sums if it is summed, or a copy if it
 * overlaps an input. */
typedef struct detour {
    char *data;   /* the caller's */
    char *memory; /* NULL if it takes no detour */
    size_t count; /* of the sums */
    opmi_walk back;
} detour;

static bool same_shape(const opm_tensor *a, const opm_tensor *b) {
    return a->rank == b->rank &&
           (!a->rank || memcmp(a->shape, b->shape, (size_t)a->rank * sizeof *a->shape) == 0);
}

static opm_status check_gradient(const opm_op *op, const opm_variant *variant, int k,
                                 const opm_tensor *input, const opm_tensor *gradient) {
    const char *name = op->inputs[k].name;
    const opm_tensor scalar = {0};
    const opm_tensor *model = input ? input : &scalar;
    OPM_TRY(opmi_check_tensor(op, "a gradient", gradient));
    if (op->gradient[0] != 'z' && !(variant->gradient_inputs >> k & 1))
        return OPM_FAIL(OPM_ERROR_ARGUMENT, op, "it has no gradient for %s, in %s", name,
                        opm_dtype_name(variant->input_dtypes[k]));
    if (gradient->dtype != variant->input_dtypes[k])
        return OPM_FAIL(OPM_ERROR_DTYPE, op, "the gradient of %s is %s; it must be %s", name,
                        opm_dtype_name(gradient->dtype), opm_dtype_name(variant->input_dtypes[k]));
    if (!same_shape(gradient, model))
        return OPM_FAIL(OPM_ERROR_SHAPE, op,
                        "the gradient of %s has shape %s; it must have shape %s", name,
                        opmi_shape_text(gradient->rank, gradient->shape).chars,
                        opmi_shape_text(model->rank, model->shape).chars);
    return OPM_OK;
}

/* dz and the forward result must be arrays like the result. */
static opm_status check_like_result(const opm_op *op, const char *name, const opm_tensor *tensor,
                                    opm_dtype dtype, const opm_tensor *model) {
    OPM_TRY(opmi_check_tensor(op, name, tensor));
    if (tensor->dtype != dtype)
        return OPM_FAIL(OPM_ERROR_DTYPE, op, "%s is %s; it must be %s, as the result is", name,
                        opm_dtype_name(tensor->dtype), opm_dtype_name(dtype));
    if (!same_shape(tensor, model))
        return OPM_FAIL(OPM_ERROR_SHAPE, op, "%s has shape %s; the result has shape %s", name,
                        opmi_shape_text(tensor->rank, tensor->shape).chars,
                        opmi_shape_text(model->rank, model->shape).chars);
    return OPM_OK;
}

static void write_zeros(const opmi_call *call, const opm_tensor *gradient) {
    const opm_value zero = {.u64 = 0};
    const int64_t size = (int64_t)opmi_dtypes[gradient->dtype].size;
    int64_t strides[OPM_MAX_RANK];
    opmi_walk walk;
    walk.rank = 0;
    opmi_strides_of(gradient, strides);
    for (int axis = gradient->rank - 1; axis >= 0; axis--) {
        if (gradient->shape[axis] == 0)
            return;
        if (gradient->shape[axis] > 1)
            walk.axes[walk.rank++] =
                (opmi_axis){gradient->shape[axis], {{[OPM_TRACK_OUTPUT] = strides[axis] * size}}};
    }
    opmi_copy_walk(call, gradient->data, (const char *)&zero, &walk, (size_t)size);
}

static bool is_broadcast(const opmi_layout *plan, int track) {
    for (int axis = 0; axis < plan->space->rank; axis++) {
        if (plan->axes[axis].extent > 1 && !plan->axes[axis].stride.track[track])
            return true;
    }
    return false;
}

static void start_sums(opmi_call *call, opmi_layout *plan, int output, detour *way) {
    opmi_output *target = &call->outputs[output];
    way->count = (size_t)opmi_set_aside(plan, output, sizeof(double),
                                        opmi_dtypes[target->dtype].size, &way->back);
    target->errors_at = way->count * sizeof(double);
    way->memory =
        calloc(way->count, target->dtype == OPM_F64 ? 2 * sizeof(double) : sizeof(double));
    target->data = way->memory;
}

/* Rounds the sums to the gradient's dtype where they lie. */
static void end_sums(const opmi_call *call, const opmi_output *target, size_t count) {
    double *sums = (double *)target->data;
    for (size_t k = 0; k < count; k++) {
        if (target->dtype == OPM_F64) {
            sums[k] += isfinite(sums[k]) ? sums[count + k] : 0;
        } else {
            const float rounded = (float)sums[k];
            memcpy(target->data + k * sizeof rounded, &rounded, sizeof rounded);
        }
    }
    if (opmi_dtypes[target->dtype].size == 2)
        opmi_support_of(call)->to_half(target->data, target->data, count, target->dtype);
}

static opm_status start_detour(opmi_call *call, opmi_layout *plan, int output, detour *way) {
    const opmi_sharing sharing = opmi_sharing_of(call, plan, output);
    call->streams = call->streams && sharing == OPM_APART;
    way->data = call->outputs[output].data;
    if (is_broadcast(plan, OPM_TRACK_OUTPUT + output))
        start_sums(call, plan, output, way);
    else if (sharing == OPM_SPOILS)
        way->memory = opmi_divert(call, plan, output, &way->back);
    else
        return OPM_OK;
    return way->memory ? OPM_OK
                       : OPM_FAIL(OPM_ERROR_MEMORY, call->op,
                                  "out of memory for the sums or the copy of a gradient");
}

static void end_detour(const opmi_call *call, const opmi_output *target, detour *way) {
    if (target->errors_at)
        end_sums(call, target, way->count);
    opmi_copy_walk(call, way->data, target->data, &way->back, opmi_dtypes[target->dtype].size);
}

static opm_status run_backward(opmi_call *call, opmi_layout *plan, int output_count) {
    detour ways[OPM_MAX_INPUTS];
    opm_status status = OPM_OK;
    call->adds_up = false;
    for (int k = 0; k < output_count; k++)
        call->adds_up |= call->outputs[k].data && is_broadcast(plan, OPM_TRACK_OUTPUT + k);
    opmi_suit_caches(call, plan);
    for (int k = 0; k < output_count; k++) {
        ways[k].memory = NULL;
        if (status == OPM_OK && call->outputs[k].data)
            status = start_detour(call, plan, k, &ways[k]);
    }
    if (status == OPM_OK)
        status = opmi_run_layout(call, plan);
    for (int k = 0; k < output_count; k++) {
        if (!ways[k].memory)
            continue;
        if (status == OPM_OK)
            end_detour(call, &call->outputs[k], &ways[k]);
        free(ways[k].memory);
    }
    return status;
}

/* `tensors` lists the inputs, dz and the result. A gradient lies as its input does in the space. */
static opm_status lay_out(opmi_call *call, opmi_layout *plan, const opm_tensor *const *tensors,
                          const opm_tensor *const *gradients, unsigned differentiated,
                          int *output_count) {
    const opm_op *op = call->op;
    const int arity = op->arity - 2;
    for (int k = 0; k < op->arity; k++) {
        const char *name = k < arity ? op->inputs[k].name : k == arity ? "dz" : "the result";
        OPM_TRY(opmi_lay_tensor(op, plan, k, name, tensors[k], k >= arity));
    }
    int count = 0;
    for (int k = 0; k < arity; k++) {
        if (!(differentiated >> k & 1))
            continue;
        const opm_tensor *gradient = gradients[k];
        call->outputs[count] =
            (opmi_output){gradient ? gradient->data : NULL, call->variant->input_dtypes[k], 0};
        OPM_TRY(opmi_lay_tensor(op, plan, OPM_TRACK_OUTPUT + count, "a gradient", gradient, false));
        for (int earlier = 0; earlier < count; earlier++) {
            if (opmi_spans_meet(plan->spans[OPM_TRACK_OUTPUT + earlier],
                                plan->spans[OPM_TRACK_OUTPUT + count]))
                return OPM_FAIL(OPM_ERROR_OVERLAP, op,
                                "two gradients lie in the same range of memory");
        }
        count++;
    }
    *output_count = count;
    return OPM_OK;
}

opm_status opm_exec_grad(const opm_op *op, const opm_tensor *dz, const opm_tensor *const *inputs,
                         int input_count, const opm_tensor *result,
                         const opm_tensor *const *gradients, const opm_options *options) {
    const opm_options defaults = {0};
    const opm_tensor *tensors[OPM_MAX_VARIANT_INPUTS] = {NULL};
    const opm_tensor *wanted[OPM_MAX_INPUTS] = {NULL};
    opm_value scalars[OPM_MAX_INPUTS];
    opmi_placed_view views[2];
    opmi_space space;
    opmi_call call = {.op = op};
    options = options ? options : &defaults;
    OPM_TRY(opmi_list_inputs(op, inputs, input_count, tensors));
    const bool is_zero = op->gradient[0] == 'z';
    if (!is_zero && !op->gradient_formula)
        return OPM_FAIL(OPM_ERROR_ARGUMENT, op, "%s",
                        op->gradient[0] == 'n'
                            ? "it has no gradient"
                            : "this build of opmill has no backward kernel for it");
    if (!gradients)
        return OPM_FAIL(OPM_ERROR_ARGUMENT, op, "the list of gradients is NULL");
    /* Zeros do not depend on dz, so there it may be anything, or NULL. */
    if (!is_zero)
        OPM_TRY(opmi_check_tensor(op, "dz", dz));
    const bool dz_decides =
        !is_zero && opmi_is_dtype(dz->dtype) && (op->output_chosen || !opmi_has_array(op, tensors));
    OPM_TRY(opmi_find_variant(op, tensors, dz_decides ? dz : NULL, &call.variant));
    for (int k = 0; k < input_count; k++) {
        wanted[k] = gradients[k];
        if (wanted[k])
            OPM_TRY(check_gradient(op, call.variant, k, tensors[k], wanted[k]));
    }
    OPM_TRY(opmi_bind_inputs(&call, tensors, scalars));
    OPM_TRY(opmi_bind_options(&call, options));
    if (op->broadcast_axes && options->axes.list && wanted[1] && tensors[0])
        OPM_TRY(opmi_place_axes(op, tensors[0], &wanted[1], &options->axes, &views[1]));
    OPM_TRY(opmi_find_space(op, tensors, !is_zero && opmi_output_sets_shape(op) ? dz : NULL,
                            &options->axes, &views[0], &space));
    if (!is_zero) {
        int64_t shape[OPM_MAX_RANK];
        const opm_tensor model = {.rank = opmi_result_shape(op, &space, shape), .shape = shape};
        OPM_TRY(check_like_result(op, "dz", dz, call.variant->output_dtype, &model));
        if (result)
            OPM_TRY(
                check_like_result(op, "the result", result, call.variant->output_dtype, &model));
    }

    const unsigned differentiated = is_zero ? UINT8_MAX : call.variant->gradient_inputs;
    const opm_variant *backward = call.variant->backward;
    opm_op as_op = *op;
    as_op.arity += 2;
    as_op.kind = op->kind == OPM_ELEMENTWISE ? OPM_ELEMENTWISE : OPM_ALONG_AXIS;
    call.op = &as_op;
    if (backward) {
        const bool reads_result = result && backward->has_next;
        call.variant = backward + reads_result;
        tensors[op->arity] = dz;
        tensors[op->arity + 1] = reads_result ? result : NULL;
        call.inputs[op->arity] = dz->data;
        call.inputs[op->arity + 1] = reads_result ? result->data : NULL;
    }
    opmi_layout plan;
    int64_t whole_count = 0;
    int output_count = 0;
    OPM_TRY(opmi_start_layout(&call, &plan, &space, options->chunk, &whole_count));
    OPM_TRY(lay_out(&call, &plan, tensors, wanted, differentiated, &output_count));
    if (backward && space.count)
        return run_backward(&call, &plan, output_count);
    for (int k = 0; k < op->arity; k++) {
        if (wanted[k])
            write_zeros(&call, wanted[k]);
    }
    return OPM_OK;
}

opm_status opm_call_tensor_grad(const opm_op *op, const opm_tensor *dz,
                                const opm_tensor *const *inputs, const opm_tensor *result,
                                const opm_tensor *const *gradients, const opm_number *extras,
                                const opm_axes *axes, const opm_rng *rng) {
    const opm_number *numbers[OPM_MAX_EXTRAS];
    const opm_options options = opmi_options_of(op, extras, axes, (opm_rng *)rng, numbers);
    return opm_exec_grad(op, dz, inputs, op->arity, result, gradients, &options);
}

opm_status opm_call_flat_grad(const opm_op *op, const opm_variant *variant, size_t count,
                              const void *dz, const void *const *inputs, const void *result,
                              void *const *gradients, const opm_number *extras,
                              const opm_rng *rng) {
    const int64_t extent = (int64_t)count;
    const int result_rank = op->kind != OPM_REDUCTION;
    opm_tensor tensors[2][OPM_MAX_INPUTS];
    const opm_tensor *listed[OPM_MAX_INPUTS];
    const opm_tensor *wanted[OPM_MAX_INPUTS];
    opmi_list_flat(op, variant, inputs, &extent, tensors[0], listed);
    for (int k = 0; k < op->arity; k++) {
        tensors[1][k] = (opm_tensor){gradients[k], variant->input_dtypes[k], 1, &extent, NULL};
        wanted[k] = gradients[k] ? &tensors[1][k] : NULL;
    }
    const opm_tensor upstream = {(void *)dz, variant->output_dtype, result_rank, &extent, NULL};
    const opm_tensor forward = {(void *)result, variant->output_dtype, result_rank, &extent, NULL};
    return opm_call_tensor_grad(op, &upstream, listed, result ? &forward : NULL, wanted, extras,
                                NULL, rng);
}
