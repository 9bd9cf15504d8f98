/* Short contiguous calls, which skip the walk. They give the same bits as the general path. */
#ifndef OPMILL_SRC_SHORT_CALL_H
#define OPMILL_SRC_SHORT_CALL_H

#include "call.h"

/* Above this, aligning the rows gains more than setting up a walk costs. */
enum { OPM_SHORT_CALL = 4096 };

/* Whether `count` elements of the output can be written without spoiling input `k`, of `read`. */
static inline bool opmi_spares_input(const opmi_call *call, int k, size_t read, size_t written) {
    const size_t input_size = call->variant->input_sizes[k];
    const size_t output_size = call->variant->output_size;
    const uintptr_t gap = (uintptr_t)call->output - (uintptr_t)call->inputs[k];
    return (gap >= read * input_size && -gap >= written * output_size) ||
           (gap == 0 && input_size == output_size);
}

bool opmi_run_short_steps(const opmi_call *call, size_t count, unsigned scalars);

/* Runs a call over 1 to OPM_SHORT_CALL contiguous elements, along all of them. Bit k of `scalars`
 * says that input k is one element. False, with nothing done, if it needs the general path. */
static inline bool opmi_run_short(const opmi_call *call, size_t count, unsigned scalars) {
    const opm_variant *variant = call->variant;
    const opm_step *step = variant->steps;
    if (step->kind != OPM_MAP_ELEMENTS || !variant->plain || scalars)
        return opmi_run_short_steps(call, count, scalars);
    opm_job job;
    job.count = count;
    job.repeats = 0;
    job.args = call->args;
    job.out[0] = call->output;
    for (int k = 0; k < step->in_count; k++) {
        /* The inputs are the first operands. */
        const int input = step->in[k];
        if (!opmi_spares_input(call, input, count, count))
            return false;
        job.in[k] = call->inputs[input];
    }
    step->kernel[call->target](&job);
    return true;
}

#endif
