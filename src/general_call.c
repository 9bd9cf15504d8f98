#include "general_call.h"

#include <stdlib.h>

#include "cpu.h"
#include "map.h"
#include "overlap.h"
#include "reduce.h"

/* The space's axes in their own order, with every track's stride. */
typedef struct layout {
    const opmi_space *space;
    opmi_place origin;
    opmi_axis axes[OPM_MAX_RANK];
} layout;

static bool is_reduced(const opmi_space *space, int axis) { return space->reduced >> axis & 1; }

/* `skipped` has a bit for each axis of the space that the tensor lacks, besides leading ones. */
static void lay_tensor(layout *plan, int track, const opm_tensor *tensor, uint32_t skipped) {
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
}

/* Sets the logical-index tracks and the formula's `n`. */
static opm_status lay_indices(opmi_call *call, layout *plan, const opm_chunk *chunk,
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
        plan->origin.track[OPM_TRACK_DRAW] += stride->track[OPM_TRACK_DRAW] * start;
        plan->origin.track[OPM_TRACK_INDEX] += stride->track[OPM_TRACK_INDEX] * start;
    }
    call->args[OPM_COUNT_ARG].u64 = (uint64_t)row_length;
    *whole_count = count;
    return OPM_OK;
}

static void collect_axes(const layout *plan, bool reduced, opmi_walk *walk) {
    walk->rank = 0;
    for (int axis = plan->space->rank - 1; axis >= 0; axis--) {
        if (plan->axes[axis].extent != 1 && is_reduced(plan->space, axis) == reduced)
            walk->axes[walk->rank++] = plan->axes[axis];
    }
}

static opm_status run(const opmi_call *call, const layout *plan) {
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

/* Computes into fresh memory and copies that to the output, so the inputs stay as they were. */
static opm_status run_aside(const opmi_call *call, layout *plan) {
    const size_t size = opmi_dtypes[call->output_dtype].size;
    opmi_walk back = {0};
    int64_t bytes = (int64_t)size;
    for (int axis = plan->space->rank - 1; axis >= 0; axis--) {
        int64_t *stride = &plan->axes[axis].stride.track[OPM_TRACK_OUTPUT];
        if (!*stride)
            continue;
        back.axes[back.rank++] =
            (opmi_axis){plan->axes[axis].extent, {{[0] = bytes, [OPM_TRACK_OUTPUT] = *stride}}};
        *stride = bytes;
        bytes *= plan->axes[axis].extent;
    }
    opmi_call aside = *call;
    char *results = malloc((size_t)bytes);
    if (!results)
        return OPM_FAIL(OPM_ERROR_MEMORY, call->op,
                        "out of memory for a copy of the output, which overlaps an input");
    aside.output = results;
    const opm_status status = run(&aside, plan);
    if (status == OPM_OK) {
        aside.inputs[0] = results;
        aside.output = call->output;
        opmi_copy_walk(&aside, &back, size);
    }
    free(results);
    return status;
}

/* Whether each element of an input is replaced only by its own result. */
static bool is_in_place(const opmi_call *call, const layout *plan, int input) {
    if (call->op->kind == OPM_REDUCTION || call->inputs[input] != call->output ||
        call->variant->input_sizes[input] != opmi_dtypes[call->output_dtype].size)
        return false;
    for (int axis = 0; axis < plan->space->rank; axis++) {
        const opmi_place *stride = &plan->axes[axis].stride;
        if (stride->track[input] != stride->track[OPM_TRACK_OUTPUT])
            return false;
    }
    return true;
}

opm_status opmi_run_general(opmi_call *call, const opm_tensor *const *inputs,
                            const opm_tensor *output, const opmi_space *space,
                            const opm_chunk *chunk, int64_t *whole_count) {
    const opm_op *op = call->op;
    layout plan;
    plan.space = space;
    plan.origin = (opmi_place){{0}};
    for (int axis = 0; axis < space->rank; axis++)
        plan.axes[axis] = (opmi_axis){.extent = space->shape[axis]};
    OPM_TRY(lay_indices(call, &plan, chunk, whole_count));

    opmi_span written;
    OPM_TRY(opmi_find_span(op, "the output", output, &written));
    lay_tensor(&plan, OPM_TRACK_OUTPUT, output, space->drops_axes ? space->reduced : 0);
    bool shared = false;
    bool spoiled = false;
    double bytes = (double)(written.end - written.start);
    for (int k = 0; k < op->arity; k++) {
        if (!inputs[k] || inputs[k]->dtype == OPM_NUMBER)
            continue;
        opmi_span read;
        OPM_TRY(opmi_find_span(op, op->inputs[k].name, inputs[k], &read));
        lay_tensor(&plan, k, inputs[k], 0);
        bytes += (double)(read.end - read.start);
        if (opmi_spans_meet(read, written)) {
            shared = true;
            spoiled = spoiled || !is_in_place(call, &plan, k);
        }
    }
    if (!written.end)
        return OPM_OK;
    OPM_TRY(opmi_check_distinct(op, output));
    if (space->count == 0) {
        if (call->variant->needs_elements)
            return OPM_FAIL(OPM_ERROR_SHAPE, op,
                            "it has no value for an empty row; the shape is %s",
                            opmi_shape_text(space->rank, space->shape).chars);
        /* No input is read, so none of their strides or addresses may be followed. */
        for (int k = 0; k < op->arity; k++) {
            call->inputs[k] = call->output;
            for (int axis = 0; axis < space->rank; axis++)
                plan.axes[axis].stride.track[k] = 0;
        }
    }
    call->streams = !shared && bytes > (double)opmi_cpu_cache_bytes();
    return spoiled ? run_aside(call, &plan) : run(call, &plan);
}
