/* Reductions and along-axis calls of any layout. */
#ifndef OPMILL_SRC_REDUCE_H
#define OPMILL_SRC_REDUCE_H

#include <string.h>

#include "tile.h"

/* Uses up both walks. `kept` must not be empty. Fails only for want of memory, before any write. */
opm_status opmi_reduce(const opmi_call *call, opmi_walk *kept, opmi_walk *reduced,
                       opmi_place origin);

static inline char *opmi_row_value(const opmi_context *context, uint8_t operand) {
    return context->row_values[opmi_operand_of(context->call, operand)->number];
}

/* Makes the job of a map over the row values of `count` rows. */
static inline void opmi_start_finish(const opmi_context *context, const opm_step *step,
                                     size_t count, opm_job *job) {
    opmi_open_job(job, context->call->args, 1, count);
    for (int k = 0; k < step->in_count; k++)
        job->in[k] = opmi_row_value(context, step->in[k]);
    for (int k = 0; k < step->out_count; k++)
        job->out[k] = opmi_row_value(context, step->out[k]);
}

static inline void opmi_map_rows(const opmi_context *context, const opm_step *step, size_t count) {
    opm_job job;
    opmi_start_finish(context, step, count, &job);
    step->kernel[context->call->target](&job);
}

static inline void opmi_clear_totals(const opmi_context *context, const opm_step *step,
                                     size_t count) {
    for (int k = 0; k < step->out_count; k++)
        memset(opmi_row_value(context, step->out[k]), 0,
               count * opmi_operand_of(context->call, step->out[k])->size);
}

/* True, with the fold's totals cleared, if none of `count` rows needs them. */
static inline bool opmi_skip_fold(const opmi_context *context, const opm_step *step, size_t count) {
    if (step->guard == OPM_NO_OPERAND || memchr(opmi_row_value(context, step->guard), 1, count))
        return false;
    opmi_clear_totals(context, step, count);
    return true;
}

#endif
