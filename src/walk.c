#include "walk.h"

#include <stdlib.h>

int64_t opmi_input_distance(const opmi_axis *axis) {
    uint64_t distance = 0;
    for (int k = 0; k < OPM_TRACK_OUTPUT; k++)
        distance += (uint64_t)llabs(axis->stride.track[k]);
    return (int64_t)(distance & INT64_MAX);
}

static int64_t distance_in(opmi_order order, const opmi_axis *axis) {
    return order == OPM_OUTPUT_ORDER ? llabs(axis->stride.track[OPM_TRACK_OUTPUT])
                                     : opmi_input_distance(axis);
}

static bool runs_backwards(opmi_order order, const opmi_axis *axis) {
    if (order == OPM_OUTPUT_ORDER)
        return axis->stride.track[OPM_TRACK_OUTPUT] < 0;
    for (int k = 0; k < OPM_TRACK_OUTPUT; k++) {
        if (axis->stride.track[k] > 0)
            return false;
    }
    return opmi_input_distance(axis) > 0;
}

static void sort_axes(opmi_walk *walk, opmi_order order, opmi_place *origin) {
    for (int next = 0; next < walk->rank; next++) {
        opmi_axis axis = walk->axes[next];
        if (runs_backwards(order, &axis)) {
            *origin = opmi_moved(*origin, &axis, axis.extent - 1);
            for (int k = 0; k < OPM_TRACKS; k++)
                axis.stride.track[k] = -axis.stride.track[k];
        }
        int at = next;
        for (; at > 0 && distance_in(order, &walk->axes[at - 1]) > distance_in(order, &axis); at--)
            walk->axes[at] = walk->axes[at - 1];
        walk->axes[at] = axis;
    }
}

static bool continues(const opmi_axis *inner, const opmi_axis *outer) {
    for (int k = 0; k < OPM_TRACKS; k++) {
        if ((uint64_t)outer->stride.track[k] !=
            (uint64_t)inner->stride.track[k] * (uint64_t)inner->extent)
            return false;
    }
    return true;
}

void opmi_simplify(opmi_walk *walk, opmi_order order, opmi_place *origin) {
    if (order != OPM_LOGICAL_ORDER)
        sort_axes(walk, order, origin);
    int rank = walk->rank > 0;
    for (int next = 1; next < walk->rank; next++) {
        if (continues(&walk->axes[rank - 1], &walk->axes[next]))
            walk->axes[rank - 1].extent *= walk->axes[next].extent;
        else
            walk->axes[rank++] = walk->axes[next];
    }
    walk->rank = rank;
}

opmi_axis opmi_take_axis(opmi_walk *walk, int index) {
    if (index >= walk->rank)
        return (opmi_axis){.extent = 1};
    const opmi_axis axis = walk->axes[index];
    walk->rank--;
    for (int k = index; k < walk->rank; k++)
        walk->axes[k] = walk->axes[k + 1];
    return axis;
}

int64_t opmi_walk_count(const opmi_walk *walk) {
    int64_t count = 1;
    for (int k = 0; k < walk->rank; k++)
        count *= walk->axes[k].extent;
    return count;
}

opmi_place opmi_place_at(const opmi_walk *walk, opmi_place origin, int64_t index) {
    for (int k = 0; k < walk->rank && index; k++) {
        origin = opmi_moved(origin, &walk->axes[k], index % walk->axes[k].extent);
        index /= walk->axes[k].extent;
    }
    return origin;
}
