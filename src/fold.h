/* Running a fold step over a batch of rows.
 *
 * A row is cut into leaves, a kernel call folds each, and their totals are merged as a balanced
 * tree. The cut depends only on the variant, the shape and the strides, so neither the target nor
 * the number of threads changes a bit of the result.
 */
#ifndef OPMILL_SRC_FOLD_H
#define OPMILL_SRC_FOLD_H

#include "tile.h"

/* The reduced axes: `along`, and the walk over any others. */
typedef struct opmi_rows {
    opmi_axis along;
    opmi_walk outer;
    bool as_columns;    /* lanes hold different rows, rather than different elements of one */
    int64_t joined;     /* as columns: how many elements of `along` are folded side by side */
    int64_t leaf;       /* elements of `along` in a leaf */
    size_t value_bytes; /* the room for one row value of a batch */
} opmi_rows;

/* Some rows, next to each other on one kept axis. */
typedef struct opmi_batch {
    opmi_place origin;
    opmi_axis axis;
} opmi_batch;

/* The most elements of a contiguous row that one kernel call may fold: so few that no narrow lane
 * overflows, and that a float sum adds at most 128 times into one lane. */
static inline int64_t opmi_longest_leaf(const opm_variant *variant) {
    return opmi_dtypes[variant->dtype].size == 8 ? 4096 : 8192;
}

/* How far ahead a columns kernel should prefetch. It reads four lines at once, and where those are
 * close together the hardware loses track. */
static inline ptrdiff_t opmi_columns_ahead(ptrdiff_t stride) {
    enum { LEAST_BYTES = 16 << 10 };
    const ptrdiff_t bytes = stride < 0 ? -stride : stride;
    return bytes ? opmi_most(4, LEAST_BYTES / bytes) * stride : 0;
}

static inline opmi_plane opmi_batch_plane(const opmi_rows *rows, const opmi_batch *batch) {
    return rows->as_columns ? (opmi_plane){batch->origin, rows->along, batch->axis}
                            : (opmi_plane){batch->origin, batch->axis, rows->along};
}

/* Sets rows->leaf, for batches along `batch`'s axis. */
void opmi_choose_leaf(const opmi_call *call, opmi_rows *rows, const opmi_batch *batch);

/* The scratch memory that opmi_fold needs, with `parts` threads. */
size_t opmi_fold_scratch(const opmi_call *call, const opmi_rows *rows, int parts);

/* Leaves the step's totals in the context's row values. */
void opmi_fold(const opmi_context *context, const opm_step *step, const opmi_rows *rows,
               const opmi_batch *batch, char *scratch, int parts);

#endif
