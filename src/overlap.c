#include "overlap.h"

#include <stdlib.h>

#include "dtype.h"
#include "shape.h"

opm_status opmi_find_span(const opm_op *op, const char *name, const opm_tensor *tensor,
                          opmi_span *span) {
    *span = (opmi_span){0, 0};
    for (int axis = 0; axis < tensor->rank; axis++) {
        if (tensor->shape[axis] == 0)
            return OPM_OK;
    }
    if (!tensor->data)
        return OPM_FAIL(OPM_ERROR_ARGUMENT, op, "the data of %s is NULL", name);

    const ptrdiff_t size = (ptrdiff_t)opmi_dtypes[tensor->dtype].size;
    int64_t strides[OPM_MAX_RANK];
    ptrdiff_t below = 0;
    ptrdiff_t above = size;
    bool overflow = false;
    opmi_strides_of(tensor, strides);
    for (int axis = 0; axis < tensor->rank; axis++) {
        ptrdiff_t reach = 0;
        overflow |= __builtin_mul_overflow(strides[axis], tensor->shape[axis] - 1, &reach);
        overflow |= __builtin_mul_overflow(reach, size, &reach);
        overflow |= reach < 0 ? __builtin_sub_overflow(below, reach, &below)
                              : __builtin_add_overflow(above, reach, &above);
    }
    ptrdiff_t length = 0;
    overflow |= __builtin_add_overflow(below, above, &length);
    overflow |= __builtin_sub_overflow((uintptr_t)tensor->data, below, &span->start);
    overflow |= __builtin_add_overflow((uintptr_t)tensor->data, above, &span->end);
    if (overflow)
        return OPM_FAIL(OPM_ERROR_SHAPE, op, "the shape and strides of %s reach outside memory",
                        name);
    return OPM_OK;
}

typedef struct stepping {
    uint64_t stride;
    uint64_t extent;
} stepping;

/* Marks each offset that the first `count` axes reach from `offset`; false if one was marked. */
static bool mark(uint8_t *seen, const stepping *axes, int count, uint64_t offset) {
    if (count == 0) {
        const uint8_t bit = (uint8_t)(1U << offset % 8);
        const bool fresh = !(seen[offset / 8] & bit);
        seen[offset / 8] |= bit;
        return fresh;
    }
    for (uint64_t k = 0; k < axes[count - 1].extent; k++) {
        if (!mark(seen, axes, count - 1, offset + k * axes[count - 1].stride))
            return false;
    }
    return true;
}

/* The axes longer than 1, by rising size of stride. */
static int list_steppings(const opm_tensor *tensor, stepping *axes) {
    int count = 0;
    for (int axis = 0; axis < tensor->rank; axis++) {
        if (tensor->shape[axis] == 1)
            continue;
        const stepping next = {(uint64_t)llabs(tensor->strides[axis]),
                               (uint64_t)tensor->shape[axis]};
        int at = count++;
        for (; at > 0 && axes[at - 1].stride > next.stride; at--)
            axes[at] = axes[at - 1];
        axes[at] = next;
    }
    return count;
}

opm_status opmi_check_distinct(const opm_op *op, const opm_tensor *output) {
    if (!output->strides)
        return OPM_OK;
    stepping axes[OPM_MAX_RANK];
    const int count = list_steppings(output, axes);

    /* An axis that steps over all those inside it adds no overlap. Only the rest need a search. */
    int tangled = 0;
    uint64_t tangled_reach = 0;
    uint64_t reach = 0;
    for (int k = 0; k < count; k++) {
        const bool interleaves = axes[k].stride <= reach;
        reach += axes[k].stride * (axes[k].extent - 1);
        if (interleaves) {
            tangled = k + 1;
            tangled_reach = reach;
        }
    }
    if (!tangled)
        return OPM_OK;

    bool distinct = axes[0].stride != 0;
    if (distinct) {
        uint8_t *seen = calloc((size_t)(tangled_reach / 8 + 1), 1);
        if (!seen)
            return OPM_FAIL(OPM_ERROR_MEMORY, op,
                            "out of memory while checking the output for overlap");
        distinct = mark(seen, axes, tangled, 0);
        free(seen);
    }
    if (distinct)
        return OPM_OK;
    return OPM_FAIL(OPM_ERROR_OVERLAP, op, "the output overlaps itself: shape %s, strides %s",
                    opmi_shape_text(output->rank, output->shape).chars,
                    opmi_shape_text(output->rank, output->strides).chars);
}
