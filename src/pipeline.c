#include "pipeline.h"

#include <string.h>

#include "reduce.h"
#include "rows_job.h"

enum {
    MOST_STEPS = 16,
    MOST_MOVERS = MOST_STEPS * OPM_MAX_VARIANT_INPUTS + OPM_MAX_INPUTS,
    /* What a batch reads; less where it is written to memory, so that the two overlap. */
    BATCH_BYTES = 16 << 10,
    TURN_BYTES = 4 << 10,
    MOST_ROWS = 512,
    /* Batches of at least this many rows are cut to a multiple of it, which fills registers. */
    ROW_GRAIN = 16,
    TILE_ROOM = OPM_TILE_BYTES - OPM_MAX_VARIANT_INPUTS * OPM_BLOCK_BYTES,
};

typedef struct stage {
    opm_kernel *kernel;
    opm_job job;
    const char *guard; /* the rows that need this fold; NULL if it always runs */
    bool is_clear;     /* it was skipped, and its totals are still zero */
} stage;

/* A job's pointer into one of the caller's arrays. */
typedef struct mover {
    const char **pointer;
    ptrdiff_t advance;
} mover;

typedef struct pipeline {
    const opmi_context *context;
    opmi_plane plane;   /* the batch's elements */
    opmi_plane per_row; /* and its rows */
    char *free_space;
    char *tiles[OPM_MAX_OPERANDS];
    char *blocks[OPM_MAX_VARIANT_INPUTS];
    int fetched_count;
    uint8_t fetched[OPM_MAX_OPERANDS]; /* the operands whose tiles are filled for each batch */
    unsigned delivered;                /* bit k is set if output k leaves through a tile */
    int mover_count;
    mover movers[MOST_MOVERS];
    stage stages[MOST_STEPS];
} pipeline;

static bool reads_elements(const opm_step *step) {
    return step->kind != OPM_MAP_ROWS && step->kind != OPM_LOAD_ROWS;
}

static bool is_same_in_each_row(const opm_operand *operand, const opmi_axis *axis) {
    return operand->source == OPM_FROM_INPUT && !axis->stride.track[operand->number];
}

/* Rows too short to stream one by one are gathered in a tile, which is. */
static bool is_delivered(const opmi_call *call, const opm_operand *output,
                         const opmi_plane *plane) {
    const opmi_grid grid = opmi_locate(&(opmi_context){.call = call}, output, plane);
    return !opmi_has_rows(&grid, plane, output->size) ||
           (call->streams && grid.row_stride == plane->across.extent * output->size &&
            !opmi_is_streamed(call, output, plane->across.extent));
}

int64_t opmi_pipeline_rows(const opmi_call *call, const opmi_rows *rows, const opmi_batch *whole) {
    const opm_variant *variant = call->variant;
    const opmi_plane plane = opmi_batch_plane(rows, whole);
    const int64_t length = rows->along.extent;
    if (rows->outer.rank || !length || length > rows->leaf || variant->step_count > MOST_STEPS)
        return 0;
    /* Bytes for each element: those that a batch reads, and those that pass through tiles. */
    int64_t read = 0;
    int64_t staged = 0;
    uint64_t counted[2] = {0, 0};
    for (const opm_step *step = variant->steps; step < variant->steps + variant->step_count;
         step++) {
        if (!reads_elements(step))
            continue;
        if (step->kind != OPM_FOLD && (rows->as_columns || !step->other[0]))
            return 0;
        for (int k = 0; k < step->in_count; k++) {
            const opm_operand *operand = opmi_operand_of(call, step->in[k]);
            const uint64_t bit = (uint64_t)1 << step->in[k];
            if (operand->source == OPM_FROM_ROW || operand->source == OPM_FROM_KEPT)
                continue;
            if (!(counted[0] & bit) && !is_same_in_each_row(operand, &whole->axis))
                read += operand->size;
            counted[0] |= bit;
            if (!(counted[1] & bit) && opmi_is_staged(call, step, operand, &plane)) {
                staged += operand->size;
                counted[1] |= bit;
            }
        }
        for (int k = 0; step->kind == OPM_MAP_ELEMENTS && k < step->out_count; k++) {
            const opm_operand *output = opmi_operand_of(call, step->out[k]);
            staged += is_delivered(call, output, &plane) ? output->size : 0;
        }
    }
    const bool takes_turns = call->streams && call->op->kind != OPM_REDUCTION && !call->adds_up;
    const int64_t wanted = (takes_turns ? TURN_BYTES : BATCH_BYTES) / opmi_most(1, read * length);
    const int64_t count = opmi_least(opmi_least(opmi_most(wanted, 1), MOST_ROWS),
                                     TILE_ROOM / opmi_most(1, staged * length));
    return count < ROW_GRAIN ? count : count / ROW_GRAIN * ROW_GRAIN;
}

static char *take_space(pipeline *line, size_t bytes) {
    char *space = line->free_space;
    line->free_space += opmi_whole_lines(bytes);
    return space;
}

static char *take_tile(pipeline *line, const opm_operand *operand, const opmi_plane *plane) {
    return take_space(line, (size_t)(plane->down.extent * plane->across.extent) * operand->size);
}

static ptrdiff_t follow(pipeline *line, const char **pointer, int track) {
    const opmi_axis *axis = &line->per_row.across;
    const ptrdiff_t advance = (ptrdiff_t)(axis->stride.track[track] * axis->extent);
    if (advance)
        line->movers[line->mover_count++] = (mover){pointer, advance};
    return advance;
}

static void bind_input(pipeline *line, const opm_step *step, int k, opm_job *job) {
    const opmi_call *call = line->context->call;
    const opmi_plane *plane = &line->plane;
    const opm_operand *operand = opmi_operand_of(call, step->in[k]);
    const opmi_grid grid = opmi_locate(line->context, operand, plane);
    job->in[k] = grid.data;
    job->row_stride[k] = grid.row_stride;
    job->ahead[k] = 0;
    if (opmi_is_repeated(call, step, operand, plane)) {
        char **block = &line->blocks[operand->number];
        if (!*block) {
            *block = take_space(line, OPM_BLOCK_BYTES);
            opmi_support_of(call)->fill(*block, grid.data, operand->size);
        }
        job->in[k] = *block;
        job->repeats |= 1U << k;
    } else if (opmi_is_staged(call, step, operand, plane)) {
        char **tile = &line->tiles[step->in[k]];
        const bool is_one_row = is_same_in_each_row(operand, &plane->down);
        const bool is_fixed = is_same_in_each_row(operand, &line->per_row.across);
        if (!*tile && is_fixed) {
            const opmi_plane part =
                opmi_part_of(plane, 0, 0, is_one_row ? 1 : INT64_MAX, INT64_MAX);
            *tile = take_tile(line, operand, &part);
            opmi_fetch(line->context, operand, &part, *tile);
        } else if (!*tile) {
            *tile = take_tile(line, operand, plane);
            line->fetched[line->fetched_count++] = step->in[k];
        }
        job->in[k] = *tile;
        job->row_stride[k] = is_fixed && is_one_row ? 0 : (ptrdiff_t)(job->count * operand->size);
    } else if (operand->source == OPM_FROM_INPUT) {
        const ptrdiff_t advance = follow(line, &job->in[k], operand->number);
        job->ahead[k] = call->prefetches ? advance : 0;
    }
}

static void bind_output(pipeline *line, const opm_step *step, int k, opm_job *job) {
    const opmi_call *call = line->context->call;
    const opm_operand *operand = opmi_operand_of(call, step->out[k]);
    const opmi_grid grid = opmi_locate(line->context, operand, &line->plane);
    job->out[k] = grid.data;
    if (step->kind == OPM_FOLD)
        return;
    job->out_stride[k] = grid.row_stride;
    if (step->kind == OPM_KEEP)
        return;
    if (is_delivered(call, operand, &line->plane)) {
        job->out[k] = take_tile(line, operand, &line->plane);
        job->out_stride[k] = (ptrdiff_t)(job->count * operand->size);
        line->delivered |= 1U << k;
        return;
    }
    (void)follow(line, (const char **)&job->out[k], OPM_TRACK_OUTPUT + k);
    job->streams |= opmi_is_streamed(call, operand, (int64_t)job->count) << k;
}

static void prepare(pipeline *line, const opmi_rows *rows, const opmi_batch *batch, char *space) {
    const opmi_context *context = line->context;
    const opmi_call *call = context->call;
    line->plane = opmi_batch_plane(rows, batch);
    line->per_row = (opmi_plane){batch->origin, {.extent = 1}, batch->axis};
    line->free_space = space;
    line->fetched_count = line->mover_count = 0;
    line->delivered = 0;
    memset(line->tiles, 0, sizeof line->tiles);
    memset(line->blocks, 0, sizeof line->blocks);
    for (int number = 0; number < call->variant->step_count; number++) {
        const opm_step *step = &call->variant->steps[number];
        stage *next = &line->stages[number];
        const bool is_first_kernel =
            step->kind == OPM_FOLD ? !rows->as_columns : !reads_elements(step);
        next->kernel = (is_first_kernel ? step->kernel : step->other)[call->target];
        next->guard = step->guard == OPM_NO_OPERAND ? NULL : opmi_row_value(context, step->guard);
        next->is_clear = false;
        if (step->kind == OPM_MAP_ROWS)
            opmi_start_finish(context, step, (size_t)batch->axis.extent, &next->job);
        if (!reads_elements(step))
            continue;
        opmi_open_job(&next->job, call->args, (size_t)line->plane.down.extent,
                      (size_t)line->plane.across.extent);
        for (int k = 0; k < step->in_count; k++)
            bind_input(line, step, k, &next->job);
        for (int k = 0; k < step->out_count; k++)
            bind_output(line, step, k, &next->job);
    }
}

static void run_batch(pipeline *line, bool as_columns) {
    const opmi_context *context = line->context;
    const opmi_call *call = context->call;
    const opm_variant *variant = call->variant;
    const size_t count = (size_t)line->per_row.across.extent;
    for (int k = 0; k < line->fetched_count; k++)
        opmi_fetch(context, opmi_operand_of(call, line->fetched[k]), &line->plane,
                   line->tiles[line->fetched[k]]);
    const opm_step *step = variant->steps;
    stage *next = line->stages;
    for (; step < variant->steps + variant->step_count; step++, next++) {
        if (step->kind == OPM_LOAD_ROWS) {
            opmi_fetch(context, opmi_operand_of(call, step->in[0]), &line->per_row,
                       opmi_row_value(context, step->out[0]));
        } else if (next->guard && !memchr(next->guard, 1, count)) {
            if (!next->is_clear)
                opmi_clear_totals(context, step, count);
            next->is_clear = true;
        } else {
            next->is_clear = false;
            next->kernel(&next->job);
            for (int k = 0; as_columns && step->kind == OPM_FOLD && k < step->out_count; k++)
                opmi_support_of(call)->widen(next->job.out[k], count,
                                             opmi_operand_of(call, step->out[k]));
        }
    }
    for (int k = 0; line->delivered >> k; k++) {
        if (line->delivered >> k & 1)
            opmi_deliver(call, k, opmi_operand_of(call, step[-1].out[k])->dtype, &line->plane,
                         next[-1].job.out[k]);
    }
    if (call->op->kind == OPM_REDUCTION)
        opmi_deliver(call, 0, variant->output_dtype, &line->per_row,
                     opmi_row_value(context, variant->result));
}

/* Row values and kept values start again in each batch, so their tracks stay. */
static void move_on(pipeline *line) {
    const opmi_axis *axis = &line->per_row.across;
    for (int k = 0; k < line->mover_count; k++)
        *line->movers[k].pointer += line->movers[k].advance;
    for (int track = 0; track < OPM_TRACK_ROW; track++)
        line->per_row.origin.track[track] = line->plane.origin.track[track] +=
            axis->stride.track[track] * axis->extent;
}

void opmi_run_pipeline(const opmi_context *context, const opmi_rows *rows, opmi_batch span,
                       int64_t batch_rows) {
    opmi_tiles tiles;
    pipeline line;
    line.context = context;
    for (int64_t left = span.axis.extent; left > 0; span.origin = line.plane.origin) {
        span.axis.extent = opmi_least(batch_rows, left);
        prepare(&line, rows, &span, tiles.bytes);
        for (; left >= span.axis.extent; left -= span.axis.extent) {
            run_batch(&line, rows->as_columns);
            if (left > span.axis.extent)
                move_on(&line);
        }
    }
}
