#include "layout.h"

#include <stdlib.h>
#include <string.h>

#include "cpu.h"
#include "map.h"
#include "reduce.h"

static bool is_reduced(const opmi_space *space, int axis) {
    return (space->reduced >> axis & 1) != 0;
}

opm_status opmi_lay_tensor(const opm_op *op, opmi_layout *plan, int track, const char *name,
                           const opm_tensor *tensor, bool is_result) {
    if (!tensor || tensor->dtype == OPM_NUMBER)
        return OPM_OK;
    OPM_TRY(opmi_find_span(op, name, tensor, &plan->spans[track]));
    const uint32_t skipped = is_result && plan->space->drops_axes ? plan->space->reduced : 0;
    const int64_t size = (int64_t)opmi_dtypes[tensor->dtype].size;
    int64_t strides[OPM_MAX_RANK];
    opmi_strides_of(tensor, strides);
    for (int axis = plan->space->rank - 1, own = tensor->rank - 1; own >= 0; axis--) {
        if (skipped >> axis & 1)
            continue;
        /* Unsigned, as an empty tensor's strides are never checked, nor used. */
        if (tensor->shape[own] != 1)
            plan->axes[axis].stride.track[track] =
                (int64_t)((uint64_t)strides[own] * (uint64_t)size);
        own--;
    }
    return track >= OPM_TRACK_OUTPUT && plan->spans[track].end ? opmi_check_distinct(op, tensor)
                                                               : OPM_OK;
}

/* Sets the logical-index tracks and the formula's `n`. */
static opm_status lay_indices(opmi_call *call, opmi_layout *plan, const opm_chunk *chunk,
                              int64_t *whole_count) {
    const opmi_space *space = plan->space;
    int64_t count = 1;
    int64_t row_length = 1;
    if (chunk && space->rank && (!chunk->whole_shape || !chunk->start))
        return OPM_FAIL(OPM_ERROR_ARGUMENT, call->op, "the chunk's whole_shape or start is NULL");
    for (int axis = space->rank - 1; axis >= 0; axis--) {
        const int64_t extent = space->shape[axis];
        const int64_t whole = chunk ? chunk->whole_shape[axis] : extent;
        const int64_t start = chunk ? chunk->start[axis] : 0;
        const bool counted = call->op->kind == OPM_ELEMENTWISE || is_reduced(space, axis);
        if (start < 0 || whole < extent || start > whole - extent ||
            (is_reduced(space, axis) && whole != extent))
            return OPM_FAIL(OPM_ERROR_SHAPE, call->op,
                            "on axis %d the chunk does not fit the whole shape, or splits a row",
                            axis);
        opmi_place *stride = &plan->axes[axis].stride;
        stride->track[OPM_TRACK_DRAW] = call->op->random ? count : 0;
        stride->track[OPM_TRACK_INDEX] = counted && !call->variant->plain ? row_length : 0;
        if (__builtin_mul_overflow(count, whole, &count) ||
            __builtin_mul_overflow(row_length, counted ? whole : 1, &row_length))
            return OPM_FAIL(OPM_ERROR_SHAPE, call->op,
                            "the whole shape has too many elements to count");
        /* An empty chunk is nowhere, and its corner may be past the last index. */
        if (!space->count)
            continue;
        plan->origin.track[OPM_TRACK_DRAW] += stride->track[OPM_TRACK_DRAW] * start;
        plan->origin.track[OPM_TRACK_INDEX] += stride->track[OPM_TRACK_INDEX] * start;
    }
    call->args[OPM_COUNT_ARG].u64 = (uint64_t)row_length;
    *whole_count = count;
    return OPM_OK;
}

static void collect_axes(const opmi_layout *plan, bool reduced, opmi_walk *walk) {
    walk->rank = 0;
    for (int axis = plan->space->rank - 1; axis >= 0; axis--) {
        if (plan->axes[axis].extent != 1 && is_reduced(plan->space, axis) == reduced)
            walk->axes[walk->rank++] = plan->axes[axis];
    }
}

opm_status opmi_run_layout(const opmi_call *call, const opmi_layout *plan) {
    opmi_walk kept;
    opmi_walk reduced;
    collect_axes(plan, false, &kept);
    if (call->op->kind == OPM_ELEMENTWISE) {
        opmi_map(call, &kept, plan->origin);
        return OPM_OK;
    }
    collect_axes(plan, true, &reduced);
    return opmi_reduce(call, &kept, &reduced, plan->origin);
}

opm_status opmi_start_layout(opmi_call *call, opmi_layout *plan, const opmi_space *space,
                             const opm_chunk *chunk, int64_t *whole_count) {
    plan->space = space;
    plan->origin = (opmi_place){{0}};
    for (int axis = 0; axis < space->rank; axis++)
        plan->axes[axis] = (opmi_axis){.extent = space->shape[axis]};
    memset(plan->spans, 0, sizeof plan->spans);
    return lay_indices(call, plan, chunk, whole_count);
}

opmi_sharing opmi_sharing_of(const opmi_call *call, const opmi_layout *plan, int output) {
    const int track = OPM_TRACK_OUTPUT + output;
    opmi_sharing sharing = OPM_APART;
    for (int k = 0; k < call->op->arity; k++) {
        if (!opmi_spans_meet(plan->spans[k], plan->spans[track]))
            continue;
        sharing = OPM_IN_PLACE;
        if (call->op->kind == OPM_REDUCTION || call->inputs[k] != call->outputs[output].data ||
            call->variant->input_sizes[k] != opmi_dtypes[call->outputs[output].dtype].size)
            return OPM_SPOILS;
        for (int axis = 0; axis < plan->space->rank; axis++) {
            if (plan->axes[axis].stride.track[k] != plan->axes[axis].stride.track[track])
                return OPM_SPOILS;
        }
    }
    return sharing;
}

void opmi_suit_caches(opmi_call *call, const opmi_layout *plan) {
    enum { SECOND_CACHE_BYTES = 2 << 20 };
    double bytes = 0;
    for (int track = 0; track < OPM_TRACK_INDEX; track++)
        bytes += (double)(plan->spans[track].end - plan->spans[track].start);
    call->prefetches = bytes > SECOND_CACHE_BYTES;
    call->streams = bytes > (double)opmi_cpu_cache_bytes();
}

int64_t opmi_set_aside(opmi_layout *plan, int output, size_t dense_size, size_t size,
                       opmi_walk *back) {
    int64_t count = 1;
    back->rank = 0;
    for (int axis = plan->space->rank - 1; axis >= 0; axis--) {
        int64_t *stride = &plan->axes[axis].stride.track[OPM_TRACK_OUTPUT + output];
        if (!*stride)
            continue;
        back->axes[back->rank++] = (opmi_axis){
            plan->axes[axis].extent, {{[0] = count * (int64_t)size, [OPM_TRACK_OUTPUT] = *stride}}};
        *stride = count * (int64_t)dense_size;
        count *= plan->axes[axis].extent;
    }
    return count;
}

char *opmi_divert(opmi_call *call, opmi_layout *plan, int output, opmi_walk *back) {
    opmi_output *target = &call->outputs[output];
    const size_t size = opmi_dtypes[target->dtype].size;
    if (call->op->kind == OPM_ELEMENTWISE && !call->adds_up)
        return target->data = malloc((size_t)opmi_set_aside(plan, output, size, size, back) * size);

    /* The order of a sum depends on the strides, so they stay. */
    const opmi_span span = plan->spans[OPM_TRACK_OUTPUT + output];
    back->rank = 0;
    for (const opmi_axis *axis = plan->axes; axis < plan->axes + plan->space->rank; axis++) {
        const int64_t stride = axis->stride.track[OPM_TRACK_OUTPUT + output];
        if (stride)
            back->axes[back->rank++] =
                (opmi_axis){axis->extent, {{[0] = stride, [OPM_TRACK_OUTPUT] = stride}}};
    }
    char *memory = malloc(span.end - span.start);
    if (memory)
        target->data = memory + ((uintptr_t)target->data - span.start);
    return memory;
}
