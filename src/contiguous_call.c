#include "contiguous_call.h"

#include "draws.h"
#include "fold.h"
#include "parallel.h"
#include "reduce.h"

static bool run_map(const opmi_call *call, size_t count, unsigned scalars) {
    const opm_step *step = call->variant->steps;
    _Alignas(OPM_LINE_BYTES) char buffers[OPM_TILE_BYTES / 3];
    size_t used = 0;
    if (call->variant->retries)
        return false;
    opm_job job;
    opmi_open_job(&job, call->args, 1, count);
    job.out[0] = call->outputs[0].data;
    for (int k = 0; k < step->in_count; k++) {
        const opm_operand *operand = opmi_operand_of(call, step->in[k]);
        const bool is_input = operand->source == OPM_FROM_INPUT;
        job.ahead[k] = 0;
        if (is_input && !(scalars >> operand->number & 1)) {
            if (!opmi_spares_input(call->variant, operand->number, call->inputs[operand->number],
                                   call->outputs[0].data, count))
                return false;
            job.in[k] = call->inputs[operand->number];
            continue;
        }
        char *buffer = buffers + used;
        used += is_input ? OPM_BLOCK_BYTES : opmi_whole_lines(count * operand->size);
        if (used > sizeof buffers || operand->source == OPM_FROM_INDEX ||
            operand->source == OPM_FROM_ODDS)
            return false;
        if (is_input)
            opmi_support_of(call)->fill(buffer, call->inputs[operand->number], operand->size);
        else
            opmi_draw(call, operand, &call->args[operand->arg], 0, count, buffer);
        job.repeats |= (unsigned)is_input << k;
        job.in[k] = buffer;
    }
    step->kernel[call->target](&job);
    return true;
}

static void fold_row(const opmi_context *context, const opm_step *step, size_t count) {
    const opmi_call *call = context->call;
    opm_job job;
    opmi_open_job(&job, call->args, 1, count);
    for (int k = 0; k < step->in_count; k++) {
        const opm_operand *operand = opmi_operand_of(call, step->in[k]);
        job.in[k] = operand->source == OPM_FROM_ROW ? context->row_values[operand->number]
                                                    : call->inputs[operand->number];
        job.row_stride[k] = job.ahead[k] = 0;
    }
    for (int k = 0; k < step->out_count; k++)
        job.out[k] = context->row_values[opmi_operand_of(call, step->out[k])->number];
    step->kernel[call->target](&job);
}

/* The row is one leaf. */
static void run_reduction(const opmi_call *call, size_t count) {
    const opm_variant *variant = call->variant;
    _Alignas(OPM_LINE_BYTES) char values[OPM_MAX_OPERANDS][OPM_LINE_BYTES];
    char *row_values[OPM_MAX_OPERANDS];
    for (int k = 0; k < variant->row_value_count; k++)
        row_values[k] = memset(values[k], 0, sizeof values[k]);
    const opmi_context context = {.call = call, .row_values = row_values};
    for (const opm_step *step = variant->steps; step < variant->steps + variant->step_count;
         step++) {
        if (step->kind == OPM_MAP_ROWS)
            opmi_map_rows(&context, step, 1);
        else if (!opmi_skip_fold(&context, step, 1))
            fold_row(&context, step, count);
    }
    memcpy(call->outputs[0].data, values[opmi_operand_of(call, variant->result)->number],
           variant->output_size);
}

bool opmi_run_contiguous(const opmi_call *call, size_t count, unsigned scalars) {
    const opm_variant *variant = call->variant;
    if (!scalars && opmi_may_run_direct(variant, count))
        return opmi_run_direct(variant, call->target, call->args, count,
                               (const void *const *)call->inputs, call->outputs[0].data);
    if (call->op->kind == OPM_ELEMENTWISE)
        return opmi_bytes_moved(call, (int64_t)count) < 2.0 * OPM_BYTES_PER_THREAD &&
               opmi_parts_for(opmi_work_of(call, (int64_t)count)) == 1 &&
               run_map(call, count, scalars);
    if (call->op->kind != OPM_REDUCTION || !variant->plain || scalars ||
        (int64_t)count > opmi_longest_leaf(variant))
        return false;
    run_reduction(call, count);
    return true;
}
