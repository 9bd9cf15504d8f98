/* Reductions and along-axis calls of any layout. */
#ifndef OPMILL_SRC_REDUCE_H
#define OPMILL_SRC_REDUCE_H

#include <string.h>

#include "tile.h"

/* Uses up both walks. `kept` must not be empty. Fails only for want of memory, before any write. */
opm_status opmi_reduce(const opmi_call *call, opmi_walk *kept, opmi_walk *reduced,
                       opmi_place origin);

/* Runs a map over the row values of `count` rows. */
static inline void opmi_map_rows(const opmi_context *context, const opm_step *step, size_t count) {
    const opmi_call *call = context->call;
    opm_job job;
    opmi_open_job(&job, call->args, 1, count);
    for (int k = 0; k < step->in_count; k++)
        job.in[k] = context->row_values[opmi_operand_of(call, step->in[k])->number];
    for (int k = 0; k < step->out_count; k++)
        job.out[k] = context->row_values[opmi_operand_of(call, step->out[k])->number];
    step->kernel[call->target](&job);
}

/* True, with the fold's totals cleared, if none of `count` rows needs them. */
static inline bool opmi_skip_fold(const opmi_context *context, const opm_step *step, size_t count) {
    if (step->guard == OPM_NO_OPERAND ||
        memchr(context->row_values[opmi_operand_of(context->call, step->guard)->number], 1, count))
        return false;
    for (int k = 0; k < step->out_count; k++) {
        const opm_operand *total = opmi_operand_of(context->call, step->out[k]);
        memset(context->row_values[total->number], 0, count * total->size);
    }
    return true;
}

#endif
