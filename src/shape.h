/* Broadcasting, axes, and the shape of a result. */
#ifndef OPMILL_SRC_SHAPE_H
#define OPMILL_SRC_SHAPE_H

#include "status.h"

/* The index space of a call: its inputs' shapes, broadcast together. */
typedef struct opmi_space {
    int rank;
    uint32_t reduced; /* bit a is set if the op works along axis a */
    bool drops_axes;  /* the output lacks those axes */
    int64_t count;
    int64_t shape[OPM_MAX_RANK];
} opmi_space;

/* Room for a view of y whose axes stand where ND4J's broadcast families put them. */
typedef struct opmi_placed_view {
    opm_tensor tensor;
    int64_t shape[OPM_MAX_RANK];
    int64_t strides[OPM_MAX_RANK];
} opmi_placed_view;

/* Points `placed` at a view of itself whose axes are the listed axes of x, in rising order. It may
 * have extra axes of length 1. */
opm_status opmi_place_axes(const opm_op *op, const opm_tensor *x, const opm_tensor **placed,
                           const opm_axes *axes, opmi_placed_view *view);

/* An op that needs no input, such as a sampler, fills whatever output it is given. */
bool opmi_output_sets_shape(const opm_op *op);

/* `output` may be NULL; else it is checked. For a broadcast family, inputs[1] may be pointed at
 * `view`, and a table, which is no part of the space, becomes NULL. */
opm_status opmi_find_space(const opm_op *op, const opm_tensor **inputs, const opm_tensor *output,
                           const opm_axes *axes, opmi_placed_view *view, opmi_space *space);

/* Returns the rank. */
int opmi_result_shape(const opm_op *op, const opmi_space *space, int64_t *shape);

/* The tensor's strides in elements, whether it states them or not. */
void opmi_strides_of(const opm_tensor *tensor, int64_t *strides);

opmi_text opmi_shape_text(int rank, const int64_t *shape);

#endif
