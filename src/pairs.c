#include "pairs.h"

#include <stdlib.h>

#include "fold.h"
#include "parallel.h"
#include "reduce.h"

enum {
    /* Rows of input 0 in a block; with a panel's columns they make one batch of totals. */
    BLOCK_ROWS = 32,
    BLOCK = BLOCK_ROWS * OPM_PANEL,
    /* Elements in one kernel call: a slab of the panel stays in the first cache. */
    LEAF = 128,
    MOST_PANEL_BYTES = 512 << 10,
    LEAST_ROWS = 4,
    LEAST_COLUMNS = 24,
    BOTH_INPUTS = 3,
};

typedef struct task {
    const opmi_call *call;
    const opmi_pairing *pairing;
    opmi_place origin;
    opmi_rows rows; /* for the folds that read only one input */
    size_t panel_bytes;
    size_t part_bytes;
    char *scratch;
    char *own_totals[2]; /* those folds' totals, for each row of each input */
    int parts;
} task;

static int find_axis(const opmi_walk *kept, int moving, int64_t least) {
    for (int k = 0; k < kept->rank; k++) {
        const opmi_axis *axis = &kept->axes[k];
        if (axis->extent >= least && axis->stride.track[moving] && !axis->stride.track[!moving])
            return k;
    }
    return -1;
}

bool opmi_find_pairs(const opmi_call *call, opmi_walk *kept, const opmi_walk *reduced,
                     opmi_pairing *pairing) {
    if (!call->variant->pairs || reduced->rank != 1 || reduced->axes[0].extent == 0 ||
        reduced->axes[0].extent > MOST_PANEL_BYTES / OPM_PANEL / call->variant->input_sizes[1] ||
        find_axis(kept, 0, LEAST_ROWS) < 0 || find_axis(kept, 1, LEAST_COLUMNS) < 0)
        return false;
    pairing->along = reduced->axes[0];
    pairing->down = opmi_take_axis(kept, find_axis(kept, 0, LEAST_ROWS));
    pairing->across = opmi_take_axis(kept, find_axis(kept, 1, LEAST_COLUMNS));
    return true;
}

static const opm_operand *total_of(const opmi_call *call, int k) {
    return opmi_operand_of(call, call->variant->steps->out[k]);
}

static const opmi_axis *rows_of(const task *work, int input) {
    return input ? &work->pairing->across : &work->pairing->down;
}

static char *own_total(const task *work, int input, int k, int64_t row) {
    return work->own_totals[input] + k * rows_of(work, input)->extent * (int64_t)sizeof(opm_value) +
           row * total_of(work->call, k)->size;
}

/* Row values come first in a part's scratch; returns what follows them. */
static char *lay_out_values(const task *work, int part, char **row_values) {
    char *next = work->scratch + (size_t)part * work->part_bytes;
    for (int k = 0; k < work->call->variant->row_value_count; k++, next += work->rows.value_bytes)
        row_values[k] = next;
    return next;
}

/* The ordinary fold of each row with itself gives the totals that read only this input. */
static void fold_alone(const task *work, int input) {
    opmi_call alone = *work->call;
    opmi_rows rows = work->rows;
    opmi_batch whole = {work->origin, *rows_of(work, input)};
    char *row_values[OPM_MAX_OPERANDS];
    char *scratch = lay_out_values(work, 0, row_values);
    const opmi_context context = {.call = &alone, .row_values = row_values};
    alone.inputs[!input] = alone.inputs[input];
    whole.origin.track[!input] = whole.origin.track[input];
    whole.axis.stride.track[!input] = whole.axis.stride.track[input];
    rows.along.stride.track[!input] = rows.along.stride.track[input];
    opmi_choose_leaf(&alone, &rows, &whole);
    for (int64_t first = 0; first < whole.axis.extent; first += BLOCK) {
        opmi_batch batch = {opmi_moved(whole.origin, &whole.axis, first), whole.axis};
        batch.axis.extent = opmi_least(BLOCK, whole.axis.extent - first);
        opmi_fold(&context, alone.variant->steps, &rows, &batch, scratch, 1);
        for (int k = 0; k < alone.variant->steps->out_count; k++)
            memcpy(own_total(work, input, k, first), row_values[total_of(&alone, k)->number],
                   (size_t)batch.axis.extent * total_of(&alone, k)->size);
    }
}

/* The folds of both inputs, a leaf at a time, with `spare` for each leaf after the first. */
static void fold_block(const task *work, const opmi_context *context, const opmi_plane *block,
                       const char *panel, char *spare) {
    const opmi_call *call = work->call;
    const opmi_axis *along = &work->pairing->along;
    const size_t count = (size_t)block->down.extent * OPM_PANEL;
    opm_job job = {
        .rows = (size_t)block->down.extent,
        .args = call->args,
        .row_stride = {(ptrdiff_t)block->down.stride.track[0], (ptrdiff_t)along->stride.track[0]}};
    for (int64_t start = 0; start < along->extent; start += LEAF) {
        const opm_operand *totals[OPM_MAX_STEP_OUTPUTS];
        int outputs = 0;
        for (int k = 0; k < call->variant->steps->out_count; k++) {
            if (total_of(call, k)->arg != BOTH_INPUTS)
                continue;
            totals[outputs] = total_of(call, k);
            job.out[outputs] = start ? spare + (size_t)outputs * work->rows.value_bytes
                                     : context->row_values[totals[outputs]->number];
            outputs++;
        }
        job.count = (size_t)opmi_least(LEAF, along->extent - start);
        job.in[0] = call->inputs[0] + block->origin.track[0] + start * along->stride.track[0];
        job.in[1] = panel + start * OPM_PANEL * call->variant->input_sizes[1];
        call->variant->pairs[call->target](&job);
        for (int k = 0; k < outputs; k++) {
            opmi_support_of(call)->widen(job.out[k], count, totals[k]);
            if (start)
                opmi_support_of(call)->merge(&context->row_values[totals[k]->number], &job.out[k],
                                             count, totals[k]);
        }
    }
}

static void spread_own_totals(const task *work, const opmi_context *context,
                              const opmi_plane *block, int64_t row, int64_t column) {
    for (int k = 0; k < work->call->variant->steps->out_count; k++) {
        const opm_operand *total = total_of(work->call, k);
        /* The columns' totals are still there from the strip's first block. */
        if (total->arg == BOTH_INPUTS || (total->arg != 1 && row > 0))
            continue;
        const opmi_grid to = {context->row_values[total->number], OPM_PANEL * total->size,
                              total->size};
        const opmi_grid from = total->arg == 1
                                   ? (opmi_grid){own_total(work, 0, k, row), total->size, 0}
                                   : (opmi_grid){own_total(work, 1, k, column), 0, total->size};
        opmi_support_of(work->call)
            ->copy(&to, &from, (size_t)block->down.extent, (size_t)block->across.extent,
                   total->size);
    }
}

/* A pair that needs a guarded fold is done again on its own. One row this short takes no heap. */
static void redo_flagged(const task *work, const opmi_plane *block, const char *flags) {
    const char *end = flags + block->down.extent * OPM_PANEL;
    for (const char *flag = flags; (flag = memchr(flag, 1, (size_t)(end - flag))); flag++) {
        const int64_t at = flag - flags;
        if (at % OPM_PANEL >= block->across.extent)
            continue;
        opmi_walk kept;
        opmi_walk reduced;
        kept.rank = 0;
        reduced.rank = 1;
        reduced.axes[0] = work->pairing->along;
        (void)opmi_reduce(work->call, &kept, &reduced,
                          opmi_part_of(block, at / OPM_PANEL, at % OPM_PANEL, 1, 1).origin);
    }
}

static void finish_block(const task *work, const opmi_context *context, const opmi_plane *block) {
    const opmi_call *call = work->call;
    const opm_variant *variant = call->variant;
    const opm_step *end = variant->steps + variant->step_count;
    const size_t count = (size_t)block->down.extent * OPM_PANEL;
    for (const opm_step *step = variant->steps + 1; step < end; step++) {
        if (step->kind == OPM_MAP_ROWS)
            opmi_map_rows(context, step, count);
    }
    char *results = context->row_values[opmi_operand_of(call, variant->result)->number];
    const int64_t together = block->across.extent == OPM_PANEL ? block->down.extent : 1;
    for (int64_t row = 0; row < block->down.extent; row += together) {
        const opmi_plane part = opmi_part_of(block, row, 0, together, OPM_PANEL);
        opmi_deliver(call, 0, variant->output_dtype, &part,
                     results + row * OPM_PANEL * variant->output_size);
    }
    for (const opm_step *step = variant->steps + 1; step < end; step++) {
        if (step->kind == OPM_FOLD)
            redo_flagged(work, block,
                         context->row_values[opmi_operand_of(call, step->guard)->number]);
    }
}

static void run_part(void *shared, int part) {
    const task *work = shared;
    const opmi_pairing *pairing = work->pairing;
    const size_t size = work->call->variant->input_sizes[1];
    char *row_values[OPM_MAX_OPERANDS];
    char *panel = lay_out_values(work, part, row_values);
    const opmi_context context = {.call = work->call, .row_values = row_values};
    const opmi_plane whole = {work->origin, pairing->down, pairing->across};
    const int64_t end = opmi_part_start(pairing->across.extent, OPM_PANEL, part + 1, work->parts);
    for (int64_t column = opmi_part_start(pairing->across.extent, OPM_PANEL, part, work->parts);
         column < end; column += OPM_PANEL) {
        const opmi_plane strip = opmi_part_of(&whole, 0, column, INT64_MAX, OPM_PANEL);
        const opmi_grid from = {(char *)work->call->inputs[1] + strip.origin.track[1],
                                (ptrdiff_t)pairing->along.stride.track[1],
                                (ptrdiff_t)strip.across.stride.track[1]};
        opmi_support_of(work->call)
            ->copy(&(opmi_grid){panel, (ptrdiff_t)(OPM_PANEL * size), (ptrdiff_t)size}, &from,
                   (size_t)pairing->along.extent, (size_t)strip.across.extent, size);
        for (int64_t row = 0; row < strip.down.extent; row += BLOCK_ROWS) {
            const opmi_plane block = opmi_part_of(&strip, row, 0, BLOCK_ROWS, OPM_PANEL);
            fold_block(work, &context, &block, panel, panel + work->panel_bytes);
            spread_own_totals(work, &context, &block, row, column);
            finish_block(work, &context, &block);
        }
    }
}

opm_status opmi_reduce_pairs(const opmi_call *call, const opmi_pairing *pairing,
                             const opmi_walk *outer, opmi_place origin) {
    const opm_step *first = call->variant->steps;
    bool reads_one[2] = {false, false};
    for (int k = 0; k < first->out_count; k++) {
        if (total_of(call, k)->arg != BOTH_INPUTS)
            reads_one[total_of(call, k)->arg - 1] = true;
    }
    task work = {.call = call,
                 .pairing = pairing,
                 .rows = {.along = pairing->along,
                          .leaf = LEAF,
                          .value_bytes = BLOCK * sizeof(opm_value) + OPM_LINE_BYTES}};
    /* A pair moves few bytes, so count its arithmetic instead. */
    work.parts = opmi_parts_for((double)pairing->down.extent * (double)pairing->across.extent *
                                (double)pairing->along.extent / 4);
    work.panel_bytes =
        opmi_whole_lines((size_t)pairing->along.extent * OPM_PANEL * call->variant->input_sizes[1]);
    work.part_bytes = (call->variant->row_value_count + first->out_count) * work.rows.value_bytes +
                      work.panel_bytes +
                      (reads_one[0] || reads_one[1] ? opmi_fold_scratch(call, &work.rows, 1) : 0);
    size_t own_bytes[2];
    for (int input = 0; input < 2; input++)
        own_bytes[input] = reads_one[input] * first->out_count *
                           (size_t)rows_of(&work, input)->extent * sizeof(opm_value);

    /* Zeroed, so that the lanes past the last column, and skipped folds' totals, hold plain
     * numbers. */
    const size_t bytes = work.part_bytes * (size_t)work.parts;
    char *allocated = calloc(bytes + own_bytes[0] + own_bytes[1] + OPM_LINE_BYTES, 1);
    if (!allocated)
        return OPM_FAIL(OPM_ERROR_MEMORY, call->op, "out of memory for %zu bytes of totals", bytes);
    work.scratch = allocated + -(uintptr_t)allocated % OPM_LINE_BYTES;
    work.own_totals[0] = work.scratch + bytes;
    work.own_totals[1] = work.own_totals[0] + own_bytes[0];
    for (int64_t index = 0, end = opmi_walk_count(outer); index < end; index++) {
        work.origin = opmi_place_at(outer, origin, index);
        for (int input = 0; input < 2; input++) {
            if (reads_one[input])
                fold_alone(&work, input);
        }
        opmi_run_parts(work.parts, run_part, &work);
    }
    free(allocated);
    return OPM_OK;
}
