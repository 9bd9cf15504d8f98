#include "shape.h"

#include <inttypes.h>
#include <string.h>

opmi_text opmi_shape_text(int rank, const int64_t *shape) {
    opmi_text text = {"("};
    for (int axis = 0; axis < rank; axis++)
        opmi_append(&text, "%s%" PRId64, axis ? ", " : "", shape[axis]);
    opmi_append(&text, ")");
    return text;
}

void opmi_strides_of(const opm_tensor *tensor, int64_t *strides) {
    /* Unsigned, as a shape whose product wraps is refused only later. */
    uint64_t dense = 1;
    for (int axis = tensor->rank - 1; axis >= 0; axis--) {
        strides[axis] = tensor->strides ? tensor->strides[axis] : (int64_t)dense;
        dense *= (uint64_t)tensor->shape[axis];
    }
}

static opm_status find_axes(const opm_op *op, const opm_axes *axes, int rank, uint32_t *chosen) {
    if (axes->count < 0 || (axes->count && !axes->list))
        return OPM_FAIL(OPM_ERROR_AXIS, op, "the axis count is %d, which needs a list that long",
                        axes->count);
    *chosen = axes->list ? 0 : (uint32_t)(((uint64_t)1 << rank) - 1);
    for (int k = 0; k < axes->count; k++) {
        const int axis = axes->list[k];
        if (axis < -rank || axis >= rank)
            return OPM_FAIL(OPM_ERROR_AXIS, op, "axis %d is out of range for rank %d", axis, rank);
        const uint32_t bit = 1U << (axis < 0 ? axis + rank : axis);
        if (*chosen & bit)
            return OPM_FAIL(OPM_ERROR_AXIS, op, "axis %d is given twice", axis);
        *chosen |= bit;
    }
    return OPM_OK;
}

opm_status opmi_place_axes(const opm_op *op, const opm_tensor *x, const opm_tensor **placed,
                           const opm_axes *axes, opmi_placed_view *view) {
    const opm_tensor *y = *placed;
    uint32_t listed = 0;
    int64_t strides[OPM_MAX_RANK];
    OPM_TRY(find_axes(op, axes, x->rank, &listed));
    opmi_strides_of(y, strides);
    bool fits = true;
    int next = 0;
    for (int axis = 0; axis < x->rank; axis++) {
        view->shape[axis] = 1;
        view->strides[axis] = 0;
        if (!(listed >> axis & 1) || x->shape[axis] == 1)
            continue;
        while (next < y->rank && y->shape[next] == 1)
            next++;
        fits = fits && next < y->rank && y->shape[next] == x->shape[axis];
        if (fits) {
            view->shape[axis] = y->shape[next];
            view->strides[axis] = strides[next++];
        }
    }
    for (; next < y->rank; next++)
        fits = fits && y->shape[next] == 1;
    if (!fits)
        return OPM_FAIL(OPM_ERROR_SHAPE, op,
                        "%s has shape %s, which is not that of %s, %s, on the listed axes",
                        op->inputs[1].name, opmi_shape_text(y->rank, y->shape).chars,
                        op->inputs[0].name, opmi_shape_text(x->rank, x->shape).chars);
    view->tensor = (opm_tensor){y->data, y->dtype, x->rank, view->shape, view->strides};
    *placed = y->dtype == OPM_NUMBER ? y : &view->tensor;
    return OPM_OK;
}

static bool broadcast_into(opmi_space *space, const opm_tensor *tensor) {
    int64_t *shape = space->shape + (space->rank - tensor->rank);
    for (int axis = 0; axis < tensor->rank; axis++) {
        const int64_t extent = tensor->shape[axis];
        if (shape[axis] == 1)
            shape[axis] = extent;
        else if (extent != 1 && extent != shape[axis])
            return false;
    }
    return true;
}

static opm_status refuse_shapes(const opm_op *op, const opm_tensor *const *inputs) {
    opmi_text text = {""};
    for (int k = 0; k < op->arity; k++) {
        if (inputs[k])
            opmi_append(&text, "%s%s is %s", text.chars[0] ? ", " : "", op->inputs[k].name,
                        opmi_shape_text(inputs[k]->rank, inputs[k]->shape).chars);
    }
    return OPM_FAIL(OPM_ERROR_SHAPE, op, "the shapes do not broadcast: %s", text.chars);
}

bool opmi_output_sets_shape(const opm_op *op) {
    for (int k = 0; k < op->arity; k++) {
        if (op->inputs[k].default_kind == OPM_REQUIRED && !op->inputs[k].table)
            return false;
    }
    return op->kind != OPM_REDUCTION;
}

static opm_status broadcast(const opm_op *op, const opm_tensor *const *inputs,
                            const opm_tensor *output, opmi_space *space) {
    const opm_tensor *seed = output && opmi_output_sets_shape(op) ? output : NULL;
    space->rank = seed ? seed->rank : 0;
    for (int k = 0; k < op->arity; k++) {
        if (inputs[k] && inputs[k]->rank > space->rank)
            space->rank = inputs[k]->rank;
    }
    for (int axis = 0; axis < space->rank; axis++)
        space->shape[axis] = 1;
    for (int k = 0; k < op->arity; k++) {
        if (inputs[k] && !broadcast_into(space, inputs[k]))
            return refuse_shapes(op, inputs);
    }
    /* A misfit here shows when the output's shape is checked. */
    if (seed)
        (void)broadcast_into(space, seed);

    int64_t nonzero = 1;
    bool empty = false;
    for (int axis = 0; axis < space->rank; axis++) {
        empty = empty || space->shape[axis] == 0;
        if (space->shape[axis] && __builtin_mul_overflow(nonzero, space->shape[axis], &nonzero))
            return OPM_FAIL(OPM_ERROR_SHAPE, op, "shape %s has too many elements to count",
                            opmi_shape_text(space->rank, space->shape).chars);
    }
    space->count = empty ? 0 : nonzero;
    return OPM_OK;
}

int opmi_result_shape(const opm_op *op, const opmi_space *space, int64_t *shape) {
    int rank = 0;
    for (int axis = 0; axis < space->rank; axis++) {
        if (op->kind != OPM_REDUCTION || !(space->reduced >> axis & 1))
            shape[rank++] = space->shape[axis];
        else if (!space->drops_axes)
            shape[rank++] = 1;
    }
    return rank;
}

static opm_status check_output(const opm_op *op, const opmi_space *space,
                               const opm_tensor *output) {
    int64_t shape[OPM_MAX_RANK];
    const int rank = opmi_result_shape(op, space, shape);
    bool same = rank == output->rank;
    for (int axis = 0; same && axis < rank; axis++)
        same = shape[axis] == output->shape[axis];
    if (same)
        return OPM_OK;
    return OPM_FAIL(OPM_ERROR_SHAPE, op, "the output has shape %s; the result has shape %s",
                    opmi_shape_text(output->rank, output->shape).chars,
                    opmi_shape_text(rank, shape).chars);
}

opm_status opmi_find_space(const opm_op *op, const opm_tensor **inputs, const opm_tensor *output,
                           const opm_axes *axes, opmi_placed_view *view, opmi_space *space) {
    if (op->kind == OPM_ELEMENTWISE && (axes->list || axes->count)) {
        if (!op->broadcast_axes || !inputs[0] || !inputs[1])
            return OPM_FAIL(OPM_ERROR_AXIS, op, "it is elementwise, so it takes no axes");
        OPM_TRY(opmi_place_axes(op, inputs[0], &inputs[1], axes, view));
    }
    for (int k = 0; k < op->arity; k++)
        inputs[k] = op->inputs[k].table ? NULL : inputs[k];
    OPM_TRY(broadcast(op, inputs, output, space));
    space->reduced = 0;
    space->drops_axes = op->kind == OPM_REDUCTION && !axes->keepdims;
    if (op->kind != OPM_ELEMENTWISE)
        OPM_TRY(find_axes(op, axes, space->rank, &space->reduced));
    return output ? check_output(op, space, output) : OPM_OK;
}
