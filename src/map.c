#include "map.h"

#include <stdlib.h>

#include "map_plane.h"
#include "parallel.h"
#include "retry.h"

typedef struct task {
    const opmi_call *call;
    opmi_plane plane;
    const opmi_walk *outer;
    int parts;
} task;

/* The axis that makes a plane with the innermost, which has been taken out of `walk`. */
static int second_axis(const opmi_walk *walk, const opmi_axis *across) {
    /* One along which a transposed operand is contiguous, so that it can move in squares. */
    for (int track = 0; track <= OPM_TRACK_OUTPUT; track++) {
        int nearest = -1;
        int64_t least = llabs(across->stride.track[track]);
        for (int k = 0; k < walk->rank; k++) {
            const int64_t distance = llabs(walk->axes[k].stride.track[track]);
            if (distance && distance < least) {
                least = distance;
                nearest = k;
            }
        }
        if (nearest >= 0 && across->extent * walk->axes[nearest].extent >= OPM_SHORT_ROW)
            return nearest;
    }
    /* Otherwise the innermost that makes a plane worth setting up, or failing that the longest. */
    int longest = 0;
    for (int k = 0; k < walk->rank; k++) {
        if (across->extent * walk->axes[k].extent >= OPM_SHORT_ROW)
            return k;
        if (walk->axes[k].extent > walk->axes[longest].extent)
            longest = k;
    }
    return longest;
}

static opmi_plane take_plane(opmi_walk *walk, opmi_order order, opmi_place origin) {
    opmi_plane plane = {.origin = origin};
    opmi_simplify(walk, order, &plane.origin);
    plane.across = opmi_take_axis(walk, 0);
    plane.down = opmi_take_axis(walk, second_axis(walk, &plane.across));
    return plane;
}

/* Parts share the planes if there are many, and otherwise each plane's rows, or its columns. */
static void run_part(void *shared, int part) {
    const task *work = shared;
    const opmi_context context = {.call = work->call};
    const opm_step *step = work->call->variant->steps;
    opmi_plane plane = work->plane;
    int64_t first = 0;
    int64_t end = opmi_walk_count(work->outer);
    const int64_t plenty = 8 * (int64_t)work->parts;
    if (end >= plenty) {
        first = opmi_part_start(end, 1, part, work->parts);
        end = opmi_part_start(end, 1, part + 1, work->parts);
    } else if (work->parts > 1) {
        opmi_axis *axis = plane.down.extent >= plenty ? &plane.down : &plane.across;
        const int64_t grain = axis == &plane.down ? 1 : OPM_LINE_BYTES;
        const int64_t start = opmi_part_start(axis->extent, grain, part, work->parts);
        axis->extent = opmi_part_start(axis->extent, grain, part + 1, work->parts) - start;
        plane.origin = opmi_moved(plane.origin, axis, start);
        end = axis->extent ? end : 0;
    }
    const opmi_place origin = plane.origin;
    for (int64_t index = first; index < end; index++) {
        plane.origin = opmi_place_at(work->outer, origin, index);
        (work->call->variant->retries ? opmi_map_until_accepted : opmi_map_plane)(&context, step,
                                                                                  &plane);
    }
    if (work->call->streams)
        opmi_support_of(work->call)->fence();
}

void opmi_map(const opmi_call *call, opmi_walk *walk, opmi_place origin) {
    const int parts = opmi_parts_of(call, opmi_walk_count(walk));
    const bool follows_output = call->outputs[0].data && !call->adds_up;
    /* Draws are made in logical order, whatever the layout. */
    const opmi_order order = call->op->random ? OPM_LOGICAL_ORDER
                             : follows_output ? OPM_OUTPUT_ORDER
                                              : OPM_INPUT_ORDER;
    task work = {call, take_plane(walk, order, origin), walk, parts};
    opmi_run_parts(work.parts, run_part, &work);
}

void opmi_copy_walk(const opmi_call *call, char *to, const char *from, opmi_walk *walk,
                    size_t size) {
    opmi_plane plane = take_plane(walk, OPM_OUTPUT_ORDER, (opmi_place){{0}});
    const opmi_place origin = plane.origin;
    for (int64_t index = 0, end = opmi_walk_count(walk); index < end; index++) {
        plane.origin = opmi_place_at(walk, origin, index);
        const opmi_grid source = opmi_on_track(from, &plane, 0, 1);
        const opmi_grid target = opmi_on_track(to, &plane, OPM_TRACK_OUTPUT, 1);
        opmi_support_of(call)->copy(&target, &source, (size_t)plane.down.extent,
                                    (size_t)plane.across.extent, size);
    }
}
