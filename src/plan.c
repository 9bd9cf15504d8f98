/* What a call would give, for callers that allocate its output. */
#include "bind.h"
#include "shape.h"

/* The size of an input's step along an axis of the space; 0 where it is broadcast. */
static uint64_t step_along(const opm_tensor *input, const opmi_space *space, int axis) {
    const int own = input ? axis - (space->rank - input->rank) : -1;
    if (own < 0 || input->shape[own] == 1)
        return 0;
    if (!input->strides)
        return (uint64_t)(input->rank - own); /* only the order matters */
    const uint64_t stride = (uint64_t)input->strides[own];
    return input->strides[own] < 0 ? 0 - stride : stride;
}

/* 1 if every input that spans both axes has `a` outside `b`, -1 if one has not, 0 if none does. */
static int lies_outside(const opm_op *op, const opm_tensor *const *inputs, const opmi_space *space,
                        int a, int b) {
    int verdict = 0;
    for (int k = 0; k < op->arity; k++) {
        const uint64_t step_a = step_along(inputs[k], space, a);
        const uint64_t step_b = step_along(inputs[k], space, b);
        if (step_a && step_b && step_a <= step_b)
            return -1;
        verdict |= step_a && step_b;
    }
    return verdict;
}

/* Dense strides in the inputs' order; row-major where they disagree or say nothing. */
static void follow_inputs(const opm_op *op, const opm_tensor *const *inputs,
                          const opmi_space *space, opm_plan *plan) {
    int source[OPM_MAX_RANK]; /* each result axis's place in the space */
    int order[OPM_MAX_RANK];  /* result axes, outermost first */
    int rank = 0;
    for (int axis = 0; axis < space->rank; axis++) {
        if (space->drops_axes && space->reduced >> axis & 1)
            continue;
        int place = rank;
        for (int earlier = rank - 1; earlier >= 0; earlier--) {
            const int verdict = lies_outside(op, inputs, space, axis, source[order[earlier]]);
            if (verdict < 0)
                break;
            place = verdict ? earlier : place;
        }
        for (int later = rank; later > place; later--)
            order[later] = order[later - 1];
        order[place] = rank;
        source[rank++] = axis;
    }
    int64_t dense = 1;
    while (rank--) {
        plan->strides[order[rank]] = dense;
        dense *= plan->shape[order[rank]] ? plan->shape[order[rank]] : 1;
    }
}

opm_status opm_plan_call(const opm_op *op, const opm_tensor *const *inputs, int input_count,
                         const opm_dtype *output_dtype, const opm_options *options,
                         opm_plan *plan) {
    static const opm_axes every_axis;
    const opm_tensor *listed[OPM_MAX_INPUTS];
    const opm_tensor output = {.dtype = output_dtype ? *output_dtype : OPM_BOOL};
    const opm_variant *variant = NULL;
    opmi_placed_view view;
    opmi_space space;
    OPM_TRY(opmi_list_inputs(op, inputs, input_count, listed));
    if (!plan)
        return OPM_FAIL(OPM_ERROR_ARGUMENT, op, "the place for the plan is NULL");
    if (op->output_chosen && !output_dtype)
        return OPM_FAIL(OPM_ERROR_DTYPE, op, "the caller must choose the output's dtype");
    OPM_TRY(opmi_find_variant(op, listed, output_dtype ? &output : NULL, &variant));
    OPM_TRY(
        opmi_find_space(op, listed, NULL, options ? &options->axes : &every_axis, &view, &space));
    plan->dtype = output_dtype ? *output_dtype : variant->output_dtype;
    plan->rank = opmi_result_shape(op, &space, plan->shape);
    plan->count = space.count;
    plan->gradient_inputs = variant->gradient_inputs;
    for (int k = 0; k < op->arity; k++) {
        plan->input_dtypes[k] = variant->input_dtypes[k];
        if (op->gradient[0] == 'z' && variant->input_dtypes[k] >= OPM_F16)
            plan->gradient_inputs |= 1U << k;
    }
    follow_inputs(op, listed, &space, plan);
    return OPM_OK;
}
