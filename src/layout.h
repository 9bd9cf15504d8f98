/* Where a call's tensors lie over its index space. */
#ifndef OPMILL_SRC_LAYOUT_H
#define OPMILL_SRC_LAYOUT_H

#include "call.h"
#include "overlap.h"
#include "shape.h"
#include "walk.h"

typedef struct opmi_layout {
    const opmi_space *space;
    opmi_place origin;
    opmi_span spans[OPM_TRACK_INDEX]; /* each array's */
    opmi_axis axes[OPM_MAX_RANK];     /* in the space's own order */
} opmi_layout;

/* Sets the logical-index tracks and the formula's `n`. `whole_count` receives the number of
 * elements in the whole of which the space may be a chunk. */
opm_status opmi_start_layout(opmi_call *call, opmi_layout *plan, const opmi_space *space,
                             const opm_chunk *chunk, int64_t *whole_count);

/* Checks a tensor's memory and puts it on a track; one that is NULL or a number needs neither.
 * `is_result` says that it has the result's shape, which may lack the reduced axes. */
opm_status opmi_lay_tensor(const opm_op *op, opmi_layout *plan, int track, const char *name,
                           const opm_tensor *tensor, bool is_result);

typedef enum opmi_sharing {
    OPM_APART,
    OPM_IN_PLACE, /* each element of an input is replaced only by its own result */
    OPM_SPOILS
} opmi_sharing;

/* How an output's memory meets the inputs'. */
opmi_sharing opmi_sharing_of(const opmi_call *call, const opmi_layout *plan, int output);

/* Decides from the operands' size whether the call prefetches, and whether it streams. */
void opmi_suit_caches(opmi_call *call, const opmi_layout *plan);

/* Moves an output's track to a dense array, with elements of `dense_size` bytes, and returns its
 * count. `back` is the walk that copies such an array, of `size` bytes each, to the output. */
int64_t opmi_set_aside(opmi_layout *plan, int output, size_t dense_size, size_t size,
                       opmi_walk *back);

/* Points an output at fresh memory, which it returns for the caller to free; NULL if there is none.
 * `back` is the walk that copies it to where it belongs. */
char *opmi_divert(opmi_call *call, opmi_layout *plan, int output, opmi_walk *back);

opm_status opmi_run_layout(const opmi_call *call, const opmi_layout *plan);

#endif
