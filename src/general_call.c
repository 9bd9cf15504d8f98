#include "general_call.h"

#include <stdlib.h>

#include "layout.h"
#include "map.h"

/* Computes into fresh memory and copies that to the output, so the inputs stay as they were. */
static opm_status run_aside(const opmi_call *call, opmi_layout *plan) {
    opmi_call aside = *call;
    opmi_walk back;
    char *memory = opmi_divert(&aside, plan, 0, &back);
    if (!memory)
        return OPM_FAIL(OPM_ERROR_MEMORY, call->op,
                        "out of memory for a copy of the output, which overlaps an input");
    const opm_status status = opmi_run_layout(&aside, plan);
    if (status == OPM_OK)
        opmi_copy_walk(call, call->outputs[0].data, aside.outputs[0].data, &back,
                       opmi_dtypes[call->outputs[0].dtype].size);
    free(memory);
    return status;
}

opm_status opmi_run_general(opmi_call *call, const opm_tensor *const *inputs,
                            const opm_tensor *output, const opmi_space *space,
                            const opm_chunk *chunk, int64_t *whole_count) {
    const opm_op *op = call->op;
    opmi_layout plan;
    OPM_TRY(opmi_start_layout(call, &plan, space, chunk, whole_count));
    OPM_TRY(opmi_lay_tensor(op, &plan, OPM_TRACK_OUTPUT, "the output", output, true));
    for (int k = 0; k < op->arity; k++)
        OPM_TRY(opmi_lay_tensor(op, &plan, k, op->inputs[k].name, inputs[k], false));
    if (!plan.spans[OPM_TRACK_OUTPUT].end)
        return OPM_OK;
    const opmi_sharing sharing = opmi_sharing_of(call, &plan, 0);
    if (space->count == 0) {
        if (call->variant->needs_elements)
            return OPM_FAIL(OPM_ERROR_SHAPE, op,
                            "it has no value for an empty row; the shape is %s",
                            opmi_shape_text(space->rank, space->shape).chars);
        /* No input is read, so none of their strides or addresses may be followed. */
        for (int k = 0; k < op->arity; k++) {
            call->inputs[k] = call->outputs[0].data;
            for (int axis = 0; axis < space->rank; axis++)
                plan.axes[axis].stride.track[k] = 0;
        }
    }
    call->adds_up = false;
    opmi_suit_caches(call, &plan);
    call->streams = call->streams && sharing == OPM_APART;
    return sharing == OPM_SPOILS ? run_aside(call, &plan) : opmi_run_layout(call, &plan);
}
