#include "narrow_fold.h"

enum {
    WIDEST_MATRIX = 128,
    JOINED_COLUMNS = 256,
    /* A kernel reads four lines at once, and memory would rather they were one stream. */
    JOINED_FROM_MEMORY = 64,
    /* Fewer joined lines than this would not repay their merging. */
    LEAST_LINES = 8,
    /* A fold's totals and the row values that it reads each take a buffer. */
    MOST_BUFFERS = 6,
    BUFFER_BYTES = JOINED_COLUMNS * sizeof(opm_value) + OPM_LINE_BYTES,
};

static bool is_dense(const opmi_call *call, const opm_operand *operand, const opmi_plane *plane) {
    return operand->source == OPM_FROM_INPUT && !opmi_is_converted(call, operand) &&
           plane->across.stride.track[operand->number] == operand->size &&
           plane->down.stride.track[operand->number] == plane->across.extent * operand->size;
}

int64_t opmi_lines_to_join(const opmi_call *call, const opmi_plane *plane) {
    const opm_variant *variant = call->variant;
    if (variant->ordered || plane->across.extent > WIDEST_MATRIX)
        return 1;
    const int64_t widest = call->prefetches ? JOINED_FROM_MEMORY : JOINED_COLUMNS;
    int64_t joined = 1;
    while (2 * joined * plane->across.extent <= widest &&
           2 * joined * LEAST_LINES <= plane->down.extent)
        joined *= 2;
    for (const opm_step *step = variant->steps; step < variant->steps + variant->step_count;
         step++) {
        int buffers = step->out_count;
        for (int k = 0; step->kind == OPM_FOLD && k < step->in_count; k++) {
            const opm_operand *operand = opmi_operand_of(call, step->in[k]);
            if (operand->source == OPM_FROM_ROW ? ++buffers > MOST_BUFFERS
                                                : !is_dense(call, operand, plane))
                return 1;
        }
    }
    return joined;
}

static void fold_columns(const opmi_call *call, const opm_step *step, const opm_job *job) {
    step->other[call->target](job);
    for (int k = 0; k < step->out_count; k++)
        opmi_support_of(call)->widen(job->out[k], job->count, opmi_operand_of(call, step->out[k]));
}

void opmi_fold_narrow(const opmi_context *context, const opm_step *step, const opmi_plane *plane,
                      int64_t joined, char *const *totals) {
    const opmi_call *call = context->call;
    const size_t columns = (size_t)plane->across.extent;
    const int64_t spare = plane->down.extent % joined;
    _Alignas(OPM_LINE_BYTES) char buffers[MOST_BUFFERS][BUFFER_BYTES];
    int used = 0;
    opm_job first; /* the lines that are too few to join */
    opm_job rest;
    opmi_open_job(&first, call->args, (size_t)spare, columns);
    opmi_open_job(&rest, call->args, (size_t)(plane->down.extent / joined),
                  columns * (size_t)joined);
    for (int k = 0; k < step->in_count; k++) {
        const opm_operand *operand = opmi_operand_of(context->call, step->in[k]);
        const opmi_grid grid = opmi_locate(context, operand, plane);
        first.in[k] = grid.data;
        first.row_stride[k] = grid.row_stride;
        rest.in[k] = grid.data + spare * grid.row_stride;
        rest.row_stride[k] = joined * grid.row_stride;
        first.ahead[k] = rest.ahead[k] = 0;
        if (operand->source == OPM_FROM_ROW) {
            const opmi_grid copies =
                opmi_packed(buffers[used++], plane->across.extent, operand->size);
            opmi_support_of(call)->copy(&copies, &grid, (size_t)joined, columns, operand->size);
            rest.in[k] = copies.data;
        }
    }
    for (int k = 0; k < step->out_count; k++) {
        first.out[k] = totals[k];
        rest.out[k] = buffers[used++];
    }
    fold_columns(call, step, &first);
    fold_columns(call, step, &rest);
    for (int k = 0; k < step->out_count; k++) {
        const opm_operand *total = opmi_operand_of(call, step->out[k]);
        for (size_t half = rest.count / 2; half >= columns; half /= 2)
            opmi_support_of(call)->merge(&rest.out[k], &(char *){rest.out[k] + half * total->size},
                                         half, total);
        opmi_support_of(call)->merge(&totals[k], &rest.out[k], columns, total);
    }
}
