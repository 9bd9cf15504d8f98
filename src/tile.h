/* Bringing any operand to a kernel as contiguous rows, through buffers that stay in the cache. */
#ifndef OPMILL_SRC_TILE_H
#define OPMILL_SRC_TILE_H

#include "call.h"
#include "walk.h"

/* The buffers of one kernel call share this much, which leaves room in a first-level cache. */
enum { OPM_TILE_BYTES = 24 << 10, OPM_LINE_BYTES = 64 };

typedef struct opmi_tiles {
    _Alignas(OPM_LINE_BYTES) char bytes[OPM_TILE_BYTES +
                                        OPM_LINE_BYTES * (OPM_MAX_STEP_INPUTS + OPM_MAX_INPUTS)];
} opmi_tiles;

/* A call, and the row values of the batch in hand. */
typedef struct opmi_context {
    const opmi_call *call;
    char *const *row_values;
    bool prefetches;
    ptrdiff_t rows_ahead;     /* to the next batch, if that is what to prefetch; or 0 */
    char *kept[OPM_MAX_KEPT]; /* NULL where there is no room, so that each pass computes them */
} opmi_context;

static inline size_t opmi_whole_lines(size_t bytes) {
    return (bytes + OPM_LINE_BYTES - 1) / OPM_LINE_BYTES * OPM_LINE_BYTES;
}

static inline int64_t opmi_least(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t opmi_most(int64_t a, int64_t b) { return a > b ? a : b; }

/* The memory that a track covers over a plane; the track counts in `unit` bytes. */
static inline opmi_grid opmi_on_track(const char *base, const opmi_plane *plane, int track,
                                      ptrdiff_t unit) {
    return (opmi_grid){(char *)base + plane->origin.track[track] * unit,
                       (ptrdiff_t)plane->down.stride.track[track] * unit,
                       (ptrdiff_t)plane->across.stride.track[track] * unit};
}

static inline opmi_grid opmi_packed(const char *data, int64_t columns, size_t size) {
    return (opmi_grid){(char *)data, (ptrdiff_t)((size_t)columns * size), (ptrdiff_t)size};
}

/* Whether an input is stored in half precision and read as f32. */
static inline bool opmi_is_converted(const opmi_call *call, const opm_operand *operand) {
    return operand->source == OPM_FROM_INPUT &&
           operand->dtype != call->variant->input_dtypes[operand->number];
}

/* The lines at a run's ends do not go past the cache, so fewer elements would gain nothing. */
enum { OPM_SHORTEST_STREAM = 512 };

/* Whether an operand that a kernel works on in runs of `count` should be written past the cache. */
static inline bool opmi_is_streamed(const opmi_call *call, const opm_operand *operand,
                                    int64_t count) {
    return call->streams && operand->source == OPM_FROM_OUTPUT && count >= OPM_SHORTEST_STREAM;
}

/* Where an operand lies over a plane; `data` is NULL for one that is computed, or an output that
 * cannot be written as it is. */
opmi_grid opmi_locate(const opmi_context *context, const opm_operand *operand,
                      const opmi_plane *plane);

/* Whether each row of a located operand is contiguous. */
static inline bool opmi_has_rows(const opmi_grid *grid, const opmi_plane *plane, size_t size) {
    return grid->data && (grid->column_stride == (ptrdiff_t)size || plane->across.extent == 1);
}

/* Writes an operand's values over a plane into `to`, row after row. */
void opmi_fetch(const opmi_context *context, const opm_operand *operand, const opmi_plane *plane,
                char *to);

/* Writes results of `dtype`, which lie row after row, to an output over a plane. It may spoil them.
 */
void opmi_deliver(const opmi_call *call, int output, opm_dtype dtype, const opmi_plane *plane,
                  char *results);

/* The part of a plane that starts at (row, column) and is at most `rows` by `columns`. */
static inline opmi_plane opmi_part_of(const opmi_plane *plane, int64_t row, int64_t column,
                                      int64_t rows, int64_t columns) {
    opmi_plane part = *plane;
    opmi_move(&part.origin, &plane->down, row);
    opmi_move(&part.origin, &plane->across, column);
    part.down.extent = opmi_least(rows, plane->down.extent - row);
    part.across.extent = opmi_least(columns, plane->across.extent - column);
    return part;
}

#endif
