#include "fold.h"

#include <string.h>

#include "narrow_fold.h"
#include "parallel.h"
#include "rows_job.h"

enum {
    /* Rows in a leaf of a column fold: few enough for an 8-bit count. */
    COLUMN_LEAF = 128,
    /* Columns in a staged tile: a whole register of the narrowest lanes. */
    COLUMN_GRAIN = 64,
    /* Threads share at most this many subtrees of a long row. */
    SUBTREES = 64,
    RUN_LEAVES = 64,
};

typedef struct folding {
    const opmi_context *context;
    const opm_step *step;
    const opmi_rows *rows;
    const opmi_batch *batch;
    int64_t leaves_per_line; /* leaves in one run of `along` */
    int64_t leaves;
    opmi_plane plane;
    int64_t staged_bytes;
} folding;

/* Totals that wait to be merged, largest subtree first. Level 0 is where the result belongs. */
typedef struct tree {
    const folding *fold;
    char *const *result;
    char *scratch;
    int height;
    int64_t pushed;
} tree;

static int64_t leaves_per_line(const opmi_rows *rows) {
    return rows->along.extent <= rows->leaf ? 1 : (rows->along.extent - 1) / rows->leaf + 1;
}

static int64_t count_leaves(const opmi_rows *rows) {
    return leaves_per_line(rows) * opmi_walk_count(&rows->outer);
}

/* The most levels that a tree of `leaves` needs beyond its result. */
static size_t levels_for(int64_t leaves) {
    return leaves > 1 ? (size_t)(64 - __builtin_clzll((uint64_t)leaves - 1)) : 0;
}

void opmi_choose_leaf(const opmi_call *call, opmi_rows *rows, const opmi_batch *batch) {
    const opmi_plane plane = opmi_batch_plane(rows, batch);
    int64_t bytes = 0;
    for (const opm_step *step = call->variant->steps;
         step < call->variant->steps + call->variant->step_count; step++) {
        if (step->kind == OPM_FOLD)
            bytes = opmi_most(bytes, opmi_staged_bytes(call, step, &plane));
    }
    rows->leaf = rows->as_columns ? COLUMN_LEAF * rows->joined : opmi_longest_leaf(call->variant);
    /* A few rows that interleave in memory are parted together. */
    const bool woven = batch->axis.extent <= 4 &&
                       opmi_input_distance(&batch->axis) < opmi_input_distance(&rows->along);
    const int64_t together = rows->as_columns ? COLUMN_GRAIN : woven ? batch->axis.extent : 1;
    while (rows->leaf * bytes * together > OPM_TILE_BYTES)
        rows->leaf /= 2;
}

static size_t level_bytes(const opm_step *step, const opmi_rows *rows) {
    return step->out_count * rows->value_bytes;
}

size_t opmi_fold_scratch(const opmi_call *call, const opmi_rows *rows, int parts) {
    const size_t levels =
        levels_for(count_leaves(rows)) * (size_t)parts + (parts > 1 ? SUBTREES : 0);
    size_t most = 0;
    for (int k = 0; k < call->variant->step_count; k++) {
        const size_t bytes = level_bytes(&call->variant->steps[k], rows);
        most = bytes > most ? bytes : most;
    }
    return levels * most;
}

/* One kernel call, on a part of the leaf whose first row is row `first` of the batch. */
static void fold_tile(const folding *fold, const opmi_plane *tile, int64_t first,
                      char *const *totals) {
    const opmi_call *call = fold->context->call;
    const opm_step *step = fold->step;
    const bool as_columns = fold->rows->as_columns;
    opmi_tiles tiles;
    opm_job job;
    (void)opmi_start_job(fold->context, step, tile, tiles.bytes, &job);
    for (int k = 0; as_columns && k < step->in_count; k++)
        job.ahead[k] = job.ahead[k] ? opmi_columns_ahead(job.row_stride[k]) : 0;
    for (int k = 0; k < step->out_count; k++) {
        const opm_operand *total = opmi_operand_of(call, step->out[k]);
        job.out[k] =
            totals[k] + (size_t)first * (as_columns ? opmi_dtypes[total->term].size : total->size);
    }
    (as_columns ? step->other : step->kernel)[call->target](&job);
}

/* Moves `plane`, which is the batch's, to the leaf. */
static void fold_leaf(const folding *fold, opmi_plane *plane, int64_t leaf, char *const *totals) {
    const opmi_call *call = fold->context->call;
    const opmi_rows *rows = fold->rows;
    const int64_t line = fold->leaves == fold->leaves_per_line ? 0 : leaf / fold->leaves_per_line;
    const int64_t start = (leaf - line * fold->leaves_per_line) * rows->leaf;
    const int64_t count = fold->batch->axis.extent;

    opmi_axis *along = rows->as_columns ? &plane->down : &plane->across;
    plane->origin =
        line ? opmi_place_at(&rows->outer, fold->batch->origin, line) : fold->batch->origin;
    opmi_move(&plane->origin, along, start);
    along->extent = opmi_least(rows->leaf, rows->along.extent - start);

    if (rows->joined > 1) {
        opmi_fold_narrow(fold->context, fold->step, plane, rows->joined, totals);
        return;
    }
    const int64_t bytes = fold->staged_bytes * along->extent;
    if (bytes * count <= OPM_TILE_BYTES) {
        fold_tile(fold, plane, 0, totals);
    } else {
        const int64_t grain = rows->as_columns ? COLUMN_GRAIN : 1;
        const int64_t together = OPM_TILE_BYTES / bytes / grain * grain;
        for (int64_t first = 0; first < count; first += together) {
            const opmi_plane tile = rows->as_columns
                                        ? opmi_part_of(plane, 0, first, INT64_MAX, together)
                                        : opmi_part_of(plane, first, 0, together, INT64_MAX);
            fold_tile(fold, &tile, first, totals);
        }
    }

    const int64_t passed = line * rows->along.extent + start;
    for (int k = 0; k < fold->step->out_count; k++) {
        const opm_operand *total = opmi_operand_of(call, fold->step->out[k]);
        if (rows->as_columns)
            opmi_support_of(call)->widen(totals[k], (size_t)count, total);
        for (int64_t row = 0; total->reducer == OPM_POSITION && passed && row < count; row++)
            ((int64_t *)totals[k])[row] += passed;
    }
}

static void list_totals(const folding *fold, char *level, char **totals) {
    for (int k = 0; k < fold->step->out_count; k++)
        totals[k] = level + (size_t)k * fold->rows->value_bytes;
}

static void find_level(const tree *pending, int level, char **totals) {
    const folding *fold = pending->fold;
    if (level == 0)
        memcpy(totals, pending->result, fold->step->out_count * sizeof *totals);
    else
        list_totals(fold,
                    pending->scratch + (size_t)(level - 1) * level_bytes(fold->step, fold->rows),
                    totals);
}

static void merge_top(tree *pending) {
    const folding *fold = pending->fold;
    const opmi_call *call = fold->context->call;
    char *earlier[OPM_MAX_STEP_OUTPUTS];
    char *later[OPM_MAX_STEP_OUTPUTS];
    pending->height--;
    find_level(pending, pending->height - 1, earlier);
    find_level(pending, pending->height, later);
    for (int k = 0; k < fold->step->out_count; k++)
        opmi_support_of(call)->merge(earlier + k, later + k, (size_t)fold->batch->axis.extent,
                                     opmi_operand_of(call, fold->step->out[k]));
}

/* Counts in the totals just written above the top, and merges equal subtrees as a carry would. */
static void push(tree *pending) {
    pending->height++;
    for (int64_t carried = pending->pushed++; carried & 1; carried >>= 1)
        merge_top(pending);
}

static void collapse(tree *pending) {
    while (pending->height > 1)
        merge_top(pending);
}

/* Whether the newest totals answer the question for every row. */
static bool is_settled(const tree *pending) {
    const folding *fold = pending->fold;
    char *totals[OPM_MAX_STEP_OUTPUTS];
    find_level(pending, pending->height - 1, totals);
    for (int k = 0; k < fold->step->out_count; k++) {
        const opm_operand *total = opmi_operand_of(fold->context->call, fold->step->out[k]);
        for (int64_t row = 0; total->reducer != OPM_POSITION && row < fold->batch->axis.extent;
             row++) {
            uint64_t bits = 0;
            memcpy(&bits, totals[k] + row * total->size, total->size);
            if (!bits)
                return false;
        }
    }
    return true;
}

/* Whether a batch is one row that lies ready, so that its leaves can be one kernel call's rows. */
static bool takes_runs(const folding *fold) {
    return !fold->rows->as_columns && fold->batch->axis.extent == 1 && !fold->staged_bytes &&
           !fold->rows->outer.rank && !fold->step->stops_early;
}

/* Folds `count` whole leaves with no pause between them, which would drain the reads in flight. */
static void fold_run(tree *pending, int64_t first, int64_t count) {
    const folding *fold = pending->fold;
    const opm_step *step = fold->step;
    const opmi_call *call = fold->context->call;
    opmi_plane run = fold->plane;
    run.across.extent = fold->rows->leaf;
    run.down = (opmi_axis){count, opmi_moved((opmi_place){{0}}, &run.across, fold->rows->leaf)};
    opmi_move(&run.origin, &run.down, first);
    opm_value found[OPM_MAX_STEP_OUTPUTS][RUN_LEAVES];
    char *totals[OPM_MAX_STEP_OUTPUTS];
    for (int k = 0; k < step->out_count; k++)
        totals[k] = (char *)found[k];
    fold_tile(fold, &run, 0, totals);
    for (int64_t leaf = 0; leaf < count; leaf++) {
        find_level(pending, pending->height, totals);
        for (int k = 0; k < step->out_count; k++) {
            const opm_operand *total = opmi_operand_of(call, step->out[k]);
            memcpy(totals[k], (char *)found[k] + leaf * total->size, total->size);
            if (total->reducer == OPM_POSITION)
                *(int64_t *)totals[k] += (first + leaf) * fold->rows->leaf;
        }
        push(pending);
    }
}

static void fold_range(const folding *fold, int64_t first, int64_t end, char *const *result,
                       char *scratch) {
    tree pending = {fold, result, scratch, 0, 0};
    opmi_plane plane = fold->plane;
    const int64_t whole = opmi_least(end, fold->rows->along.extent / fold->rows->leaf);
    for (int64_t count; takes_runs(fold) && (count = opmi_least(RUN_LEAVES, whole - first)) > 1;
         first += count)
        fold_run(&pending, first, count);
    for (int64_t leaf = first; leaf < end; leaf++) {
        char *totals[OPM_MAX_STEP_OUTPUTS];
        find_level(&pending, pending.height, totals);
        fold_leaf(fold, &plane, leaf, totals);
        push(&pending);
        if (fold->step->stops_early && leaf + 1 < end && is_settled(&pending))
            break;
    }
    collapse(&pending);
}

typedef struct subtrees {
    const folding *fold;
    int64_t size; /* leaves in each: a power of two, so that each is a subtree of the whole */
    int64_t count;
    int parts;
    char *totals;
    char *scratch;
} subtrees;

static void fold_subtrees(void *shared, int part) {
    const subtrees *work = shared;
    const folding *fold = work->fold;
    const size_t bytes = level_bytes(fold->step, fold->rows);
    const int64_t end = opmi_part_start(work->count, 1, part + 1, work->parts);
    for (int64_t k = opmi_part_start(work->count, 1, part, work->parts); k < end; k++) {
        char *totals[OPM_MAX_STEP_OUTPUTS];
        list_totals(fold, work->totals + (size_t)k * bytes, totals);
        fold_range(fold, k * work->size, opmi_least((k + 1) * work->size, fold->leaves), totals,
                   work->scratch + (size_t)part * levels_for(fold->leaves) * bytes);
    }
}

static void fold_in_parallel(const folding *fold, char *const *result, char *scratch, int parts) {
    const size_t bytes = level_bytes(fold->step, fold->rows);
    subtrees work = {fold, 1, fold->leaves, parts, scratch, scratch + SUBTREES * bytes};
    for (; work.count > SUBTREES; work.size *= 2)
        work.count = (work.count + 1) / 2;
    opmi_run_parts(parts, fold_subtrees, &work);

    tree pending = {fold, result, work.scratch, 0, 0};
    for (int64_t k = 0; k < work.count; k++) {
        char *from[OPM_MAX_STEP_OUTPUTS];
        char *to[OPM_MAX_STEP_OUTPUTS];
        list_totals(fold, work.totals + (size_t)k * bytes, from);
        find_level(&pending, pending.height, to);
        for (int total = 0; total < fold->step->out_count; total++)
            memcpy(to[total], from[total], fold->rows->value_bytes);
        push(&pending);
    }
    collapse(&pending);
}

void opmi_fold(const opmi_context *context, const opm_step *step, const opmi_rows *rows,
               const opmi_batch *batch, char *scratch, int parts) {
    folding fold = {context,
                    step,
                    rows,
                    batch,
                    leaves_per_line(rows),
                    count_leaves(rows),
                    opmi_batch_plane(rows, batch),
                    0};
    fold.staged_bytes = opmi_staged_bytes(context->call, step, &fold.plane);
    char *result[OPM_MAX_STEP_OUTPUTS];
    for (int k = 0; k < step->out_count; k++)
        result[k] = context->row_values[opmi_operand_of(context->call, step->out[k])->number];
    if (parts > 1 && !step->stops_early)
        fold_in_parallel(&fold, result, scratch, parts);
    else
        fold_range(&fold, 0, fold.leaves, result, scratch);
}
