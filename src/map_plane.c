#include "map_plane.h"

#include <stdlib.h>

enum {
    /* How many bytes early to ask for an input that is not in the cache. */
    FETCH_AHEAD = 2048,
    /* The most elements in a tile; half as many where it goes to memory, so that filling one
       overlaps with writing the last. Draws are made in runs of 1536. */
    COPIED_TILE = 2048,
    DRAWN_TILE = 6144,
    /* A row that reads this much comes from beyond the core's own caches. */
    LEAST_STRANDED_BYTES = 4 << 20,
    /* A transposed operand is read in strips at least this wide: a cache line of four-byte
       elements. */
    STRIP = 16,
};

typedef enum route {
    DIRECT,   /* the kernel works on the operand's own memory */
    REPEATED, /* one value per row, in a block */
    STAGED    /* through a tile */
} route;

typedef struct path {
    const opm_operand *operand;
    route route;
    opmi_grid grid;
    char *tile;
    const char *held; /* the address of what the tile or block holds now */
} path;

/* The inputs' paths come first, and then the outputs'. */
typedef struct mapping {
    const opmi_context *context;
    const opmi_plane *plane;
    opm_kernel *kernel;
    int inputs;
    int count;
    bool joined; /* a tile's rows make one kernel call */
    int64_t tile_rows;
    int64_t tile_columns;
    path paths[OPM_MAX_STEP_INPUTS + OPM_MAX_INPUTS];
} mapping;

static route route_of(const mapping *map, const path *way, bool is_output) {
    const opmi_grid *grid = &way->grid;
    const size_t size = way->operand->size;
    const bool contiguous =
        opmi_has_rows(grid, map->plane, size) &&
        (!map->joined || grid->row_stride == map->plane->across.extent * (int64_t)size);
    if (contiguous)
        return DIRECT;
    const bool constant = grid->data && !grid->column_stride && (!map->joined || !grid->row_stride);
    return constant && !is_output ? REPEATED : STAGED;
}

static void find_path(const mapping *map, path *way, uint8_t operand) {
    way->operand = opmi_operand_of(map->context->call, operand);
    way->grid = opmi_locate(map->context, way->operand, map->plane);
    way->route = route_of(map, way, way - map->paths >= map->inputs);
    way->held = NULL;
}

static bool is_transposed(const path *way) {
    return way->route == STAGED && way->grid.row_stride &&
           llabs(way->grid.row_stride) < llabs(way->grid.column_stride);
}

static void choose_tile(mapping *map) {
    const int64_t rows = map->plane->down.extent;
    const int64_t columns = map->plane->across.extent;
    int64_t bytes = 0;
    int64_t strip = 1;
    for (int k = 0; k < map->count; k++) {
        const path *way = &map->paths[k];
        if (way->route == STAGED)
            bytes += way->operand->size;
        if (is_transposed(way))
            strip = opmi_most(strip, opmi_most(STRIP, OPM_LINE_BYTES / way->operand->size));
    }
    map->tile_rows = rows;
    map->tile_columns = columns;
    if (!bytes)
        return;
    /* Only a transposed operand gains from a tile that crowds the cache. */
    const opmi_call *call = map->context->call;
    const int64_t budget = strip > 1 ? OPM_TILE_BYTES : OPM_TILE_BYTES * 2 / 3;
    int64_t elements = opmi_most(budget / bytes, OPM_LINE_BYTES);
    if (strip == 1 && !call->adds_up)
        elements =
            opmi_least(elements, (call->op->random ? DRAWN_TILE : COPIED_TILE) >> call->streams);
    if (map->joined) {
        /* So many rows start each tile at the same place in a cache line. */
        const int64_t fitting = opmi_most(1, elements / columns);
        const int64_t grain = fitting >= OPM_LINE_BYTES ? OPM_LINE_BYTES
                              : fitting >= STRIP        ? STRIP
                                                        : 1;
        map->tile_rows = opmi_least(rows, fitting / grain * grain);
        return;
    }
    /* Sums down the rows are stored once a tile, but memory is best read a row at a time. */
    if (call->adds_up && !call->prefetches)
        strip = opmi_most(strip, 4);
    map->tile_rows = opmi_least(rows, opmi_least(strip, opmi_most(1, elements / OPM_LINE_BYTES)));
    map->tile_columns =
        opmi_least(columns, elements / map->tile_rows / OPM_LINE_BYTES * OPM_LINE_BYTES);
}

/* How many elements lie before the first output's first cache line, so that later tiles stream
 * whole lines. Where gradients are summed, no address may move a tile's edge. */
static int64_t lead_in(const mapping *map, const opm_job *job, int64_t row) {
    const path *way = &map->paths[map->inputs];
    if (!(job->streams & 1) || map->context->call->adds_up ||
        map->tile_columns == map->plane->across.extent)
        return 0;
    const uintptr_t start = (uintptr_t)(way->grid.data + row * way->grid.row_stride);
    return (int64_t)(-start % OPM_LINE_BYTES / way->operand->size);
}

/* A core reads memory fastest from about four places at once. */
static uint8_t strand_bits(const mapping *map) {
    int streams = 0;
    int64_t bytes = 0;
    for (const path *way = map->paths; way < map->paths + map->inputs; way++) {
        streams += way->route == DIRECT;
        bytes += way->route == DIRECT ? way->operand->size : 0;
    }
    if (!streams || streams > 2 || map->tile_columns < LEAST_STRANDED_BYTES / bytes)
        return 0;
    return streams == 1 ? 2 : 1;
}

static char *element_at(const opmi_grid *grid, int64_t row, int64_t column) {
    return grid->data + row * grid->row_stride + column * grid->column_stride;
}

static opmi_grid grid_at(const path *way, int64_t row, int64_t column) {
    return (opmi_grid){element_at(&way->grid, row, column), way->grid.row_stride,
                       way->grid.column_stride};
}

/* Rows that are copied start on a cache line, unless they are joined. */
static opmi_grid tile_of(const mapping *map, const path *way, int64_t columns) {
    opmi_grid tile = opmi_packed(way->tile, columns, way->operand->size);
    if (way->grid.data && !map->joined)
        tile.row_stride = (ptrdiff_t)opmi_whole_lines((size_t)tile.row_stride);
    return tile;
}

static void stage_inputs(mapping *map, int64_t row, int64_t column, int64_t rows, int64_t columns) {
    for (int k = 0; k < map->inputs; k++) {
        path *way = &map->paths[k];
        if (way->route != STAGED)
            continue;
        /* A row that is broadcast down the plane is still there from the tile before. */
        const char *first = way->grid.data ? element_at(&way->grid, row, column) : NULL;
        if (first && first == way->held && columns == map->plane->across.extent &&
            !way->grid.row_stride)
            continue;
        if (first) {
            const size_t size = way->operand->size;
            const opmi_grid from = grid_at(way, row, column);
            const opmi_grid to = tile_of(map, way, columns);
            opmi_support_of(map->context->call)
                ->copy(&to, &from, (size_t)rows, (size_t)columns, size);
        } else {
            const opmi_plane part = opmi_part_of(map->plane, row, column, rows, columns);
            opmi_fetch(map->context, way->operand, &part, way->tile);
        }
        way->held = first;
    }
}

/* While a kernel reads a tile, it can prefetch the memory that the next will be copied from. */
static ptrdiff_t distance_to_next(const path *way, const char *tile, int64_t columns) {
    if (!way->held || is_transposed(way))
        return 0;
    const int64_t next = way->grid.column_stride > 0 ? columns : 2 * columns;
    return (ptrdiff_t)((uintptr_t)way->held + (uintptr_t)(next * way->grid.column_stride) -
                       (uintptr_t)tile);
}

static void run_tile(mapping *map, opm_job *job, int64_t row, int64_t column, int64_t rows,
                     int64_t columns) {
    const opmi_call *call = map->context->call;
    const path *outputs = &map->paths[map->inputs];
    const int output_count = map->count - map->inputs;
    stage_inputs(map, row, column, rows, columns);
    job->count = (size_t)(map->joined ? rows * columns : columns);
    for (int64_t line = 0; line < (map->joined ? 1 : rows); line++) {
        for (int k = 0; k < map->inputs; k++) {
            path *way = &map->paths[k];
            if (way->route == STAGED) {
                job->in[k] = way->tile + line * tile_of(map, way, columns).row_stride;
                job->ahead[k] = call->prefetches ? distance_to_next(way, job->in[k], columns) : 0;
                continue;
            }
            const char *first = element_at(&way->grid, row + line, column);
            if (way->route == REPEATED && first != way->held) {
                opmi_support_of(call)->fill(way->tile, first, way->operand->size);
                way->held = first;
            }
            job->in[k] = way->route == DIRECT ? first : way->tile;
        }
        for (int k = 0; k < output_count; k++)
            job->out[k] =
                outputs[k].route == DIRECT
                    ? element_at(&outputs[k].grid, row + line, column)
                    : outputs[k].tile + line * tile_of(map, &outputs[k], columns).row_stride;
        map->kernel(job);
    }
    for (int k = 0; k < output_count; k++) {
        if (outputs[k].route != STAGED)
            continue;
        const path *way = &outputs[k];
        if (way->grid.data) {
            const opmi_grid to = grid_at(way, row, column);
            const opmi_grid from = tile_of(map, way, columns);
            opmi_support_of(call)->copy(&to, &from, (size_t)rows, (size_t)columns,
                                        way->operand->size);
        } else {
            const opmi_plane part = opmi_part_of(map->plane, row, column, rows, columns);
            opmi_deliver(call, k, way->operand->dtype, &part, way->tile);
        }
    }
}

void opmi_map_plane(const opmi_context *context, const opm_step *step, const opmi_plane *plane) {
    const opmi_call *call = context->call;
    const int64_t rows = plane->down.extent;
    const int64_t columns = plane->across.extent;
    mapping map;
    map.context = context;
    map.plane = plane;
    map.kernel = step->kernel[call->target];
    map.inputs = step->in_count;
    map.count = step->in_count + step->out_count;
    map.joined = rows > 1 && columns < OPM_SHORT_ROW;
    for (int k = 0; k < map.inputs; k++)
        find_path(&map, &map.paths[k], step->in[k]);
    for (int k = map.inputs; k < map.count; k++)
        find_path(&map, &map.paths[k], step->out[k - map.inputs]);
    choose_tile(&map);

    opmi_tiles tiles;
    _Alignas(OPM_LINE_BYTES) char blocks[OPM_MAX_STEP_INPUTS][OPM_BLOCK_BYTES];
    opm_job job;
    opmi_open_job(&job, call->args, 1, 0);
    job.strand_bits = strand_bits(&map);
    const bool in_strips = map.tile_rows > 1 && map.tile_columns < columns;
    char *free_space = tiles.bytes;
    for (int k = 0; k < map.count; k++) {
        path *way = &map.paths[k];
        way->tile = way->route == REPEATED ? blocks[k] : free_space;
        if (k < map.inputs)
            job.ahead[k] = way->route != DIRECT || !call->prefetches ? 0
                           : in_strips ? map.tile_columns * way->operand->size
                                       : FETCH_AHEAD;
        if (way->route == REPEATED)
            job.repeats |= 1U << k;
        else if (way->route == STAGED)
            free_space += opmi_whole_lines(
                (size_t)(map.tile_rows * tile_of(&map, way, map.tile_columns).row_stride));
        else if (opmi_is_streamed(call, way->operand, map.joined ? rows * columns : columns))
            job.streams |= 1U << (k - map.inputs);
    }

    for (int64_t row = 0; row < rows; row += map.tile_rows) {
        int64_t width = opmi_least(lead_in(&map, &job, row), map.tile_columns);
        for (int64_t column = 0; column < columns; column += width, width = 0) {
            width = width ? width : opmi_least(map.tile_columns, columns - column);
            run_tile(&map, &job, row, column, opmi_least(map.tile_rows, rows - row), width);
        }
    }
}
