#include "short_call.h"

#include "map_plane.h"
#include "reduce.h"

static bool run_map(const opmi_call *call, size_t count, unsigned scalars) {
    const opm_step *step = call->variant->steps;
    _Alignas(OPM_LINE_BYTES) char buffers[OPM_TILE_BYTES / 3];
    size_t used = 0;
    opm_job job;
    job.count = count;
    job.repeats = 0;
    job.args = call->args;
    job.out[0] = call->output;
    for (int k = 0; k < step->in_count; k++) {
        const opm_operand *operand = opmi_operand_of(call, step->in[k]);
        const bool is_input = operand->source == OPM_FROM_INPUT;
        if (is_input && !(scalars >> operand->number & 1)) {
            if (!opmi_spares_input(call, operand->number, count, count))
                return false;
            job.in[k] = call->inputs[operand->number];
            continue;
        }
        char *buffer = buffers + used;
        used += is_input ? OPM_BLOCK_BYTES : opmi_whole_lines(count * operand->size);
        if (used > sizeof buffers || operand->source == OPM_FROM_INDEX)
            return false;
        if (is_input)
            opmi_fill_block(call, buffer, call->inputs[operand->number], operand->size);
        else
            opmi_draw(call, operand, 0, count, buffer);
        job.repeats |= (unsigned)is_input << k;
        job.in[k] = buffer;
    }
    step->kernel[call->target](&job);
    return true;
}

static void fold_row(const opmi_context *context, const opm_step *step, size_t count) {
    const opmi_call *call = context->call;
    opm_job job;
    job.count = count;
    job.rows = 1;
    job.args = call->args;
    for (int k = 0; k < step->in_count; k++) {
        const opm_operand *operand = opmi_operand_of(call, step->in[k]);
        job.in[k] = operand->source == OPM_FROM_ROW ? context->row_values[operand->number]
                                                    : call->inputs[operand->number];
        job.row_stride[k] = 0;
    }
    for (int k = 0; k < step->out_count; k++)
        job.out[k] = context->row_values[opmi_operand_of(call, step->out[k])->number];
    step->kernel[call->target](&job);
}

/* The row is one leaf. Only the last step writes the result, so it can go straight to the output. */
static void run_reduction(const opmi_call *call, size_t count) {
    const opm_variant *variant = call->variant;
    _Alignas(OPM_LINE_BYTES) char values[OPM_MAX_OPERANDS][OPM_LINE_BYTES];
    char *row_values[OPM_MAX_OPERANDS];
    for (int k = 0; k < variant->row_value_count; k++)
        row_values[k] = values[k];
    row_values[opmi_operand_of(call, variant->result)->number] = call->output;
    const opmi_context context = {call, row_values};
    for (const opm_step *step = variant->steps; step < variant->steps + variant->step_count; step++) {
        if (step->kind == OPM_MAP_ROWS)
            opmi_map_rows(&context, step, 1);
        else if (!opmi_skip_fold(&context, step, 1))
            fold_row(&context, step, count);
    }
}

bool opmi_run_short_steps(const opmi_call *call, size_t count, unsigned scalars) {
    if (call->op->kind == OPM_ELEMENTWISE)
        return run_map(call, count, scalars);
    if (call->op->kind != OPM_REDUCTION || !call->variant->plain || scalars)
        return false;
    run_reduction(call, count);
    return true;
}
