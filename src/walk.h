/* Stepping through an index space with several operands at once. */
#ifndef OPMILL_SRC_WALK_H
#define OPMILL_SRC_WALK_H

#include <opmill/kernel.h>

/* What a walk keeps track of. The inputs come first, and then the outputs. Arrays count in
 * bytes; the formula's `i`, a draw's logical index, and the row and the kept element within a batch
 * count in ones. */
enum {
    OPM_TRACK_OUTPUT = OPM_MAX_VARIANT_INPUTS,
    OPM_TRACK_INDEX = OPM_TRACK_OUTPUT + OPM_MAX_INPUTS,
    OPM_TRACK_DRAW,
    OPM_TRACK_ROW,
    OPM_TRACK_KEPT,
    OPM_TRACKS
};

typedef struct opmi_place {
    int64_t track[OPM_TRACKS];
} opmi_place;

typedef struct opmi_axis {
    int64_t extent;
    opmi_place stride;
} opmi_axis;

/* Innermost axis first. */
typedef struct opmi_walk {
    int rank;
    opmi_axis axes[OPM_MAX_RANK];
} opmi_walk;

/* Two axes of a walk, from some place in it. */
typedef struct opmi_plane {
    opmi_place origin;
    opmi_axis down;
    opmi_axis across;
} opmi_plane;

static inline void opmi_move(opmi_place *place, const opmi_axis *axis, int64_t steps) {
    for (int k = 0; steps && k < OPM_TRACKS; k++)
        place->track[k] += axis->stride.track[k] * steps;
}

static inline opmi_place opmi_moved(opmi_place place, const opmi_axis *axis, int64_t steps) {
    opmi_move(&place, axis, steps);
    return place;
}

typedef enum opmi_order {
    OPM_LOGICAL_ORDER,
    OPM_OUTPUT_ORDER, /* the order of the output's memory */
    OPM_INPUT_ORDER
} opmi_order;

/* Sorts and reverses the axes into `order`, which may move `origin`, and joins those that step
 * as one. No axis may have length 1. */
void opmi_simplify(opmi_walk *walk, opmi_order order, opmi_place *origin);

/* Removes an axis and returns it; past the last there is always one of length 1. */
opmi_axis opmi_take_axis(opmi_walk *walk, int index);

/* How far the inputs move in memory along an axis, in bytes. */
int64_t opmi_input_distance(const opmi_axis *axis);

int64_t opmi_walk_count(const opmi_walk *walk);

/* The place that is `index` steps into the walk. */
opmi_place opmi_place_at(const opmi_walk *walk, opmi_place origin, int64_t index);

#endif
