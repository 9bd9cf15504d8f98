#include "reduce.h"

#include <stdlib.h>

#include "fold.h"
#include "map_plane.h"
#include "narrow_fold.h"
#include "pairs.h"
#include "parallel.h"
#include "pipeline.h"
#include "rows_job.h"

enum {
    /* A row shorter than this fills its lanes better when turned on its side. */
    SHORT_ROW = 8,
    /* The most rows in a batch, as rows and as columns. */
    ROW_BATCH = 256,
    COLUMN_BATCH = 8192,
    /* An op that reads a row twice takes batches that stay in the second cache. */
    REREAD_ROW_BYTES = 128 << 10,
    REREAD_COLUMN_BYTES = 256 << 10,
    LEAST_COLUMN_BATCH = 256,
    /* The most that a batch's kept values may take. */
    KEPT_BYTES = 512 << 10,
    STACK_SCRATCH = 8 << 10,
};

typedef struct task {
    const opmi_call *call;
    opmi_rows rows;
    opmi_batch whole; /* every row on the batches' axis */
    const opmi_walk *outer;
    int64_t batch_rows;
    int64_t batches_per_line;
    int64_t batches;
    int parts;        /* threads that share the batches */
    int fold_parts;   /* or that share each fold */
    bool holds_batch; /* a batch is read again from the cache */
    bool is_pipelined;
    char *scratch;
    size_t part_bytes;
    size_t kept_bytes[OPM_MAX_KEPT];
} task;

static void map_elements(const task *work, const opmi_context *context, const opm_step *step,
                         const opmi_batch *batch) {
    opmi_plane plane = opmi_batch_plane(&work->rows, batch);
    /* Write along whichever axis the output runs. */
    const bool turns = plane.down.extent > 1 && !work->call->adds_up && step->kind != OPM_KEEP &&
                       llabs(plane.down.stride.track[OPM_TRACK_OUTPUT]) <
                           llabs(plane.across.stride.track[OPM_TRACK_OUTPUT]);
    if (turns)
        plane = (opmi_plane){plane.origin, plane.across, plane.down};
    const bool by_rows =
        step->other[0] && work->rows.as_columns == turns && plane.across.extent >= SHORT_ROW;
    for (int64_t line = 0, end = opmi_walk_count(&work->rows.outer); line < end; line++) {
        plane.origin = opmi_place_at(&work->rows.outer, batch->origin, line);
        (by_rows ? opmi_map_by_rows : opmi_map_plane)(context, step, &plane);
    }
}

static void run_batch(const task *work, opmi_context *context, const opmi_batch *batch,
                      char *scratch) {
    const opmi_call *call = work->call;
    const opm_variant *variant = call->variant;
    const size_t count = (size_t)batch->axis.extent;
    const opmi_plane per_row = {batch->origin, {.extent = 1}, batch->axis};
    for (const opm_step *step = variant->steps; step < variant->steps + variant->step_count;
         step++) {
        /* The first pass meets memory. A costly later one has time to fetch the next batch. */
        const bool rereads = work->holds_batch && step != variant->steps;
        context->prefetches = call->prefetches && (!rereads || step->is_costly);
        context->rows_ahead = rereads ? (ptrdiff_t)work->batch_rows : 0;
        if (step->kind == OPM_MAP_ROWS)
            opmi_map_rows(context, step, count);
        else if (step->kind == OPM_MAP_ELEMENTS || (step->kind == OPM_KEEP && context->kept[0]))
            map_elements(work, context, step, batch);
        else if (step->kind == OPM_LOAD_ROWS)
            opmi_fetch(context, opmi_operand_of(call, step->in[0]), &per_row,
                       context->row_values[opmi_operand_of(call, step->out[0])->number]);
        else if (step->kind == OPM_FOLD && !opmi_skip_fold(context, step, count))
            opmi_fold(context, step, &work->rows, batch, scratch, work->fold_parts);
    }
    if (call->op->kind == OPM_REDUCTION)
        opmi_deliver(call, 0, variant->output_dtype, &per_row,
                     context->row_values[opmi_operand_of(call, variant->result)->number]);
}

static void run_part(void *shared, int part) {
    const task *work = shared;
    char *scratch = work->scratch + (size_t)part * work->part_bytes;
    char *row_values[OPM_MAX_OPERANDS];
    for (int k = 0; k < work->call->variant->row_value_count;
         k++, scratch += work->rows.value_bytes)
        row_values[k] = memset(scratch, 0, work->rows.value_bytes);
    opmi_context context = {.call = work->call, .row_values = row_values};
    for (int k = 0; k < OPM_MAX_KEPT && work->kept_bytes[k]; scratch += work->kept_bytes[k++])
        context.kept[k] = scratch;
    const int64_t end = opmi_part_start(work->batches, 1, part + 1, work->parts);
    for (int64_t index = opmi_part_start(work->batches, 1, part, work->parts); index < end;) {
        const int64_t line = index / work->batches_per_line;
        const int64_t first = (index - line * work->batches_per_line) * work->batch_rows;
        const int64_t batches =
            work->is_pipelined ? opmi_least(end, (line + 1) * work->batches_per_line) - index : 1;
        opmi_batch batch = work->whole;
        batch.origin =
            opmi_moved(opmi_place_at(work->outer, batch.origin, line), &batch.axis, first);
        batch.axis.extent = opmi_least(batches * work->batch_rows, batch.axis.extent - first);
        batch.axis.stride.track[OPM_TRACK_ROW] = 1;
        batch.origin.track[OPM_TRACK_KEPT] = 0;
        if (work->is_pipelined)
            opmi_run_pipeline(&context, &work->rows, batch, work->batch_rows);
        else
            run_batch(work, &context, &batch, scratch);
        index += batches;
    }
    if (work->call->streams)
        opmi_support_of(work->call)->fence();
}

/* How many of the inputs are contiguous along an axis, less how many jump. */
static int contiguity(const opmi_call *call, const opmi_axis *axis) {
    int score = 0;
    for (int k = 0; k < call->op->arity; k++) {
        if (axis->stride.track[k])
            score += llabs(axis->stride.track[k]) == call->variant->input_sizes[k] ? 1 : -1;
    }
    return score;
}

static bool folds_as_columns(const opmi_call *call, const opmi_axis *along, const opmi_axis *kept) {
    if (along->extent < SHORT_ROW || kept->extent < SHORT_ROW)
        return along->extent > 0 && kept->extent > along->extent;
    const int gain = contiguity(call, kept) - contiguity(call, along);
    return gain ? gain > 0 : opmi_input_distance(kept) < opmi_input_distance(along);
}

/* The innermost axis, unless it is short and a much longer one follows. */
static int leading_axis(const opmi_walk *walk) {
    int chosen = 0;
    for (int k = 1; k < walk->rank && walk->axes[chosen].extent < SHORT_ROW; k++) {
        if (walk->axes[k].extent > 2 * walk->axes[chosen].extent)
            chosen = k;
    }
    return chosen;
}

static bool rereads_rows(const opm_variant *variant) {
    int passes = 0;
    for (int k = 0; k < variant->step_count; k++)
        passes +=
            (variant->steps[k].kind == OPM_FOLD || variant->steps[k].kind == OPM_MAP_ELEMENTS) &&
            variant->steps[k].guard == OPM_NO_OPERAND;
    return passes > 1;
}

/* One pass over long rows gains nothing from small batches, and rows that interleave in memory
 * must be read many at a time. */
static bool suits_pipeline(const task *work) {
    if (work->rows.as_columns)
        return work->rows.along.extent < SHORT_ROW;
    return rereads_rows(work->call->variant) &&
           opmi_input_distance(&work->whole.axis) >= opmi_input_distance(&work->rows.along);
}

static int64_t choose_batch_rows(const task *work, int64_t length) {
    const int64_t row_bytes =
        opmi_most(1, (int64_t)opmi_bytes_moved(work->call, opmi_least(length, INT32_MAX)));
    const bool rereads = rereads_rows(work->call->variant);
    if (work->rows.as_columns) {
        const int64_t fitting = REREAD_COLUMN_BYTES / row_bytes / OPM_LINE_BYTES * OPM_LINE_BYTES;
        if (length < SHORT_ROW)
            return COLUMN_BATCH / 8;
        return rereads && fitting >= LEAST_COLUMN_BATCH ? opmi_least(fitting, COLUMN_BATCH)
                                                        : COLUMN_BATCH;
    }
    /* Long rows that interleave in memory are read together, a leaf of each at a time. */
    if (opmi_input_distance(&work->whole.axis) < opmi_input_distance(&work->rows.along))
        return ROW_BATCH;
    if (work->rows.along.extent > work->rows.leaf)
        return 1;
    return rereads ? opmi_least(ROW_BATCH, opmi_most(4, REREAD_ROW_BYTES / row_bytes)) : ROW_BATCH;
}

/* Makes room for a batch's kept values if they fit, laid out as the folds read them. Returns it. */
static size_t plan_kept(task *work) {
    const opm_variant *variant = work->call->variant;
    opmi_axis *inner = work->rows.as_columns ? &work->whole.axis : &work->rows.along;
    opmi_axis *outer = work->rows.as_columns ? &work->rows.along : &work->whole.axis;
    /* Any longer is as much too long, and could overflow. */
    const int64_t length = opmi_least(work->rows.along.extent, KEPT_BYTES + 1);
    const int64_t run = work->rows.as_columns ? work->batch_rows : length;
    /* A run of 16 elements or more starts on a cache line. */
    const int64_t stride = run < 16 ? run : (run + 15) / 16 * 16;
    const int64_t count = stride * (work->rows.as_columns ? length : work->batch_rows);
    size_t total = 0;
    memset(work->kept_bytes, 0, sizeof work->kept_bytes);
    for (int k = 0; k < variant->step_count && !work->rows.outer.rank; k++) {
        const opm_operand *kept = opmi_operand_of(work->call, variant->steps[k].out[0]);
        if (variant->steps[k].kind == OPM_KEEP)
            total += work->kept_bytes[kept->number] =
                opmi_whole_lines((size_t)opmi_least(count, KEPT_BYTES + 1) * kept->size);
    }
    if (!total || total > KEPT_BYTES) {
        /* A pipeline cannot compute them again. */
        work->is_pipelined = work->is_pipelined && !total;
        work->kept_bytes[0] = 0;
        return 0;
    }
    inner->stride.track[OPM_TRACK_KEPT] = 1;
    outer->stride.track[OPM_TRACK_KEPT] = stride;
    return total;
}

static bool keeps_order(const opmi_call *call) {
    return call->variant->ordered || call->op->random;
}

static void plan(task *work, opmi_walk *kept, opmi_walk *reduced, opmi_place origin) {
    const opmi_call *call = work->call;
    const int64_t length = opmi_walk_count(reduced);
    const int parts = opmi_parts_of(call, length * opmi_walk_count(kept));

    opmi_rows *rows = &work->rows;
    rows->along = opmi_take_axis(reduced, keeps_order(call) ? 0 : leading_axis(reduced));
    rows->outer.rank = reduced->rank;
    memcpy(rows->outer.axes, reduced->axes, (size_t)reduced->rank * sizeof(opmi_axis));
    work->whole = (opmi_batch){origin, opmi_take_axis(kept, leading_axis(kept))};
    work->outer = kept;
    rows->joined =
        work->whole.axis.extent > 1
            ? opmi_lines_to_join(call, &(opmi_plane){origin, rows->along, work->whole.axis})
            : 1;
    rows->as_columns = rows->joined > 1 || folds_as_columns(call, &rows->along, &work->whole.axis);
    opmi_choose_leaf(call, rows, &work->whole);

    const int64_t count = work->whole.axis.extent;
    const int64_t lines = opmi_walk_count(kept);
    const int64_t pipelined =
        suits_pipeline(work) ? opmi_pipeline_rows(call, rows, &work->whole) : 0;
    work->is_pipelined = pipelined > 0;
    work->batch_rows = opmi_least(count, pipelined ? pipelined : choose_batch_rows(work, length));
    /* Smaller batches for the threads to share, if those stay worth a kernel call. */
    const int64_t share = (count + parts - 1) / parts;
    if (lines < parts && share >= (rows->as_columns ? LEAST_COLUMN_BATCH : 1))
        work->batch_rows = opmi_least(work->batch_rows, share);
    work->holds_batch =
        !rows->as_columns && length <= REREAD_ROW_BYTES && rereads_rows(call->variant);
    work->batches_per_line = (count + work->batch_rows - 1) / work->batch_rows;
    work->batches = work->batches_per_line * lines;
    work->parts = work->batches >= parts ? parts : 1;
    work->fold_parts = work->batches >= parts ? 1 : parts;
    /* A kernel may write a whole register of eight-byte totals past the last row. */
    rows->value_bytes =
        opmi_whole_lines((size_t)work->batch_rows * sizeof(opm_value)) + OPM_LINE_BYTES;
    work->part_bytes = call->variant->row_value_count * rows->value_bytes + plan_kept(work) +
                       opmi_fold_scratch(call, rows, work->fold_parts);
}

opm_status opmi_reduce(const opmi_call *call, opmi_walk *kept, opmi_walk *reduced,
                       opmi_place origin) {
    if (opmi_walk_count(reduced) == 0) {
        reduced->rank = 1;
        reduced->axes[0] = (opmi_axis){0};
    }
    opmi_simplify(reduced, keeps_order(call) ? OPM_LOGICAL_ORDER : OPM_INPUT_ORDER, &origin);
    opmi_simplify(kept, call->op->random ? OPM_LOGICAL_ORDER : OPM_INPUT_ORDER, &origin);
    opmi_pairing pairing;
    if (opmi_find_pairs(call, kept, reduced, &pairing))
        return opmi_reduce_pairs(call, &pairing, kept, origin);

    task work;
    work.call = call;
    plan(&work, kept, reduced, origin);

    _Alignas(OPM_LINE_BYTES) char small[STACK_SCRATCH];
    const size_t bytes = work.part_bytes * (size_t)work.parts;
    char *allocated = NULL;
    work.scratch = small;
    if (bytes > sizeof small) {
        allocated = malloc(bytes + OPM_LINE_BYTES);
        if (!allocated)
            return OPM_FAIL(OPM_ERROR_MEMORY, call->op, "out of memory for %zu bytes of totals",
                            bytes);
        work.scratch = allocated + -(uintptr_t)allocated % OPM_LINE_BYTES;
    }
    opmi_run_parts(work.parts, run_part, &work);
    free(allocated);
    return OPM_OK;
}
