#include "rows_job.h"

#include "map_plane.h"

static bool is_one_value(const opm_operand *operand, const opmi_plane *plane) {
    return operand->source == OPM_FROM_INPUT && !plane->across.stride.track[operand->number] &&
           !plane->down.stride.track[operand->number];
}

bool opmi_is_repeated(const opmi_call *call, const opm_step *step, const opm_operand *operand,
                      const opmi_plane *plane) {
    return step->kind != OPM_FOLD && is_one_value(operand, plane) &&
           !opmi_is_converted(call, operand);
}

bool opmi_is_staged(const opmi_call *call, const opm_step *step, const opm_operand *operand,
                    const opmi_plane *plane) {
    if (operand->source == OPM_FROM_KEPT)
        return plane->across.stride.track[OPM_TRACK_KEPT] != 1;
    if (operand->source != OPM_FROM_INPUT)
        return operand->source != OPM_FROM_ROW;
    if (opmi_is_converted(call, operand))
        return true;
    return plane->across.extent > 1 &&
           plane->across.stride.track[operand->number] != operand->size &&
           !opmi_is_repeated(call, step, operand, plane);
}

int64_t opmi_staged_bytes(const opmi_call *call, const opm_step *step, const opmi_plane *plane) {
    int64_t bytes = 0;
    for (int k = 0; k < step->in_count; k++) {
        const opm_operand *operand = opmi_operand_of(call, step->in[k]);
        bytes += opmi_is_staged(call, step, operand, plane) ? operand->size : 0;
    }
    return bytes;
}

static ptrdiff_t distance_ahead(const opmi_context *context, const opm_operand *operand,
                                const opmi_grid *grid, const opmi_plane *tile) {
    enum { READ_AHEAD = 4096 };
    const int64_t row_bytes = tile->across.extent * operand->size;
    if (operand->source != OPM_FROM_INPUT || grid->column_stride != operand->size)
        return 0;
    if (context->rows_ahead)
        return context->rows_ahead * grid->row_stride;
    if (row_bytes >= READ_AHEAD || tile->down.extent == 1)
        return READ_AHEAD;
    return READ_AHEAD / opmi_most(row_bytes, 1) * grid->row_stride;
}

char *opmi_start_job(const opmi_context *context, const opm_step *step, const opmi_plane *tile,
                     char *space, opm_job *job) {
    const opmi_call *call = context->call;
    opmi_open_job(job, call->args, (size_t)tile->down.extent, (size_t)tile->across.extent);
    for (int k = 0; k < step->in_count; k++) {
        const opm_operand *operand = opmi_operand_of(call, step->in[k]);
        const opmi_grid grid = opmi_locate(context, operand, tile);
        job->in[k] = grid.data;
        job->row_stride[k] = grid.row_stride;
        job->ahead[k] = context->prefetches ? distance_ahead(context, operand, &grid, tile) : 0;
        if (opmi_is_repeated(call, step, operand, tile)) {
            opmi_support_of(call)->fill(space, grid.data, operand->size);
            job->in[k] = space;
            job->repeats |= 1U << k;
            space += OPM_BLOCK_BYTES;
        } else if (opmi_is_staged(call, step, operand, tile)) {
            const bool one_row = grid.data && !grid.row_stride;
            const opmi_plane part = opmi_part_of(tile, 0, 0, one_row ? 1 : INT64_MAX, INT64_MAX);
            opmi_fetch(context, operand, &part, space);
            job->in[k] = space;
            job->row_stride[k] = one_row ? 0 : (ptrdiff_t)(job->count * operand->size);
            space += opmi_whole_lines((size_t)part.down.extent * job->count * operand->size);
        }
    }
    return space;
}

static void map_tile(const opmi_context *context, const opm_step *step, const opmi_plane *tile,
                     unsigned staged) {
    const opmi_call *call = context->call;
    opmi_tiles tiles;
    opm_job job;
    char *space = opmi_start_job(context, step, tile, tiles.bytes, &job);
    for (int k = 0; k < step->out_count; k++) {
        const opm_operand *operand = opmi_operand_of(call, step->out[k]);
        const opmi_grid grid = opmi_locate(context, operand, tile);
        job.out[k] = staged >> k & 1 ? space : grid.data;
        job.out_stride[k] =
            staged >> k & 1 ? (ptrdiff_t)(job.count * operand->size) : grid.row_stride;
        if (staged >> k & 1)
            space += opmi_whole_lines(job.rows * job.count * operand->size);
        else if (opmi_is_streamed(call, operand, tile->across.extent))
            job.streams |= 1U << k;
    }
    step->other[call->target](&job);
    for (int k = 0; k < step->out_count; k++) {
        if (staged >> k & 1)
            opmi_deliver(call, k, opmi_operand_of(call, step->out[k])->dtype, tile, job.out[k]);
    }
}

void opmi_map_by_rows(const opmi_context *context, const opm_step *step, const opmi_plane *plane) {
    int64_t bytes = opmi_staged_bytes(context->call, step, plane);
    unsigned staged = 0;
    for (int k = 0; k < step->out_count; k++) {
        const opm_operand *operand = opmi_operand_of(context->call, step->out[k]);
        const opmi_grid grid = opmi_locate(context, operand, plane);
        if (!opmi_has_rows(&grid, plane, operand->size)) {
            staged |= 1U << k;
            bytes += operand->size;
        }
    }
    if (!bytes) {
        map_tile(context, step, plane, 0);
        return;
    }
    const int64_t elements = OPM_TILE_BYTES * 2 / 3 / bytes;
    const int64_t columns = opmi_least(plane->across.extent, elements);
    for (int64_t row = 0; row < plane->down.extent; row += elements / columns) {
        for (int64_t column = 0; column < plane->across.extent; column += columns) {
            const opmi_plane tile = opmi_part_of(plane, row, column, elements / columns, columns);
            map_tile(context, step, &tile, staged);
        }
    }
}
