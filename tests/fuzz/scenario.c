#include "scenario.h"

#include <math.h>

static opm_dtype choose_dtype(choices *from, uint32_t allowed) {
    int dtype = choose_below(from, OPM_DTYPE_COUNT);
    /* Floats have the most paths. */
    if (one_in(from, 2))
        dtype = OPM_F16 + dtype % 4;
    while (!(allowed >> dtype & 1))
        dtype = (dtype + 1) % OPM_DTYPE_COUNT;
    return (opm_dtype)dtype;
}

/* Short, beside a power of two, or anything that fits. */
static int64_t choose_extent(choices *from, int64_t room) {
    const int style = choose_below(from, 4);
    int64_t extent = room;
    if (style == 0)
        extent = one_in(from, 16) ? 0 : 1 + choose_below(from, 9);
    else if (style == 1)
        extent = ((int64_t)4 << choose_below(from, 13)) + choose_below(from, 3) - 1;
    else if (style == 2)
        extent = 1 + choose_below(from, 600);
    return extent < room ? extent : room - choose_below(from, (size_t)(room + 1) / 2);
}

static void choose_space(scenario *self, choices *from, array *space) {
    space->rank = self->entry == ALL_PAIRS ? 3 : (int)ONE_OF(from, 2, 2, 2, 1, 3, 3, 4, 5, 0, 32);
    int64_t room = one_in(from, 32) ? ONE_OF(from, 150000, 300000, 700000)
                                    : ONE_OF(from, 40, 300, 300, 2000, 2000, 9000, 9000, 40000);
    /* Rows of two are slow. */
    room = space->rank > 5 && room > 9000 ? 9000 : room;
    const int first = space->rank ? choose_below(from, (size_t)space->rank) : 0;
    for (int k = 0; k < space->rank; k++) {
        const int64_t extent = space->rank > 5 ? ONE_OF(from, 1, 1, 2) : choose_extent(from, room);
        space->shape[(first + k) % space->rank] = extent <= room ? extent : 1;
        room /= extent && extent <= room ? extent : 1;
    }
    /* Too many elements to count, or none at all: either way the call ends at once. */
    self->is_huge = space->rank >= 3 && one_in(from, 16);
    for (int axis = 0; self->is_huge && axis < space->rank; axis++)
        space->shape[axis] = ONE_OF(from, INT32_MAX, INT32_MAX, (int64_t)1 << 32, INT64_MAX);
    if (self->is_huge && one_in(from, 2))
        space->shape[first] = 0;
}

static void choose_axes(scenario *self, choices *from, int rank) {
    const bool takes_axes = self->op->kind != OPM_ELEMENTWISE || self->op->broadcast_axes;
    self->has_axes = takes_axes ? !one_in(from, 4) : one_in(from, 64);
    self->keepdims = one_in(from, 4);
    for (int axis = 0; self->has_axes && axis < rank; axis++) {
        if (one_in(from, 2))
            self->axes[self->axis_count++] = one_in(from, 2) ? axis - rank : axis;
    }
    if (self->axis_count && one_in(from, 32))
        self->axes[0] = (int)ONE_OF(from, 0, -1, 32, -33, INT32_MAX, INT32_MIN);
    if (one_in(from, 128))
        self->axis_count = -1;
}

static opm_number choose_number(scenario *self, choices *from) {
    if (!one_in(from, 8))
        return one_in(from, 2) ? opm_int(choose_below(from, 4))
                               : opm_float(choose_below(from, 3) / 2.0);
    self->is_tame = false;
    const opm_number awkward[] = {opm_float(NAN),    opm_float(-INFINITY), opm_float(1e300),
                                  opm_float(0x1p63), opm_int(INT64_MIN),   opm_uint(UINT64_MAX),
                                  {OPM_BOOL, {0}},   {OPM_I8, {0}}};
    return awkward[choose_below(from, COUNT_OF(awkward))];
}

static void choose_options(scenario *self, choices *from, const array *space) {
    const int style = choose_below(from, 4);
    self->has_numbers = style == 3;
    self->extra_count = style == 2 ? choose_below(from, OPM_MAX_EXTRAS + 2) - 1 : 0;
    for (int k = 0; style >= 2 && k < OPM_MAX_EXTRAS; k++) {
        const opm_number number = self->numbers[k] = choose_number(self, from);
        self->extras[k] = number.dtype == OPM_F64 ? number.as.f : (double)number.as.i;
    }
    self->has_rng = !one_in(from, 64);
    self->rng = (opm_rng){1, (uint64_t)ONE_OF(from, 0, 5, UINT32_MAX, INT64_MAX, -3)};
    self->has_chunk = one_in(from, 8);
    for (int axis = 0; self->has_chunk && axis < space->rank; axis++) {
        const int64_t spare = self->is_huge ? 0 : ONE_OF(from, 0, 0, 0, 1, 1000);
        self->whole_shape[axis] = space->shape[axis] + spare;
        self->start[axis] = one_in(from, 2) ? spare : 0;
        if (one_in(from, 16)) {
            self->whole_shape[axis] = ONE_OF(from, INT64_MAX, INT64_MAX / 2, INT64_MIN, 0);
            self->start[axis] = ONE_OF(from, 0, -1, INT64_MAX / 2, INT64_MAX);
            self->is_tame = false;
        }
    }
    self->threads = 1 + choose_below(from, 3);
}

static void take_shape(array *self, int rank, const int64_t *shape) {
    self->present = true;
    self->rank = rank;
    memcpy(self->shape, shape, (size_t)rank * sizeof *shape);
}

static bool is_listed(const scenario *self, int axis) {
    for (int k = 0; k < self->axis_count; k++) {
        if (self->axes[k] == axis)
            return true;
    }
    return false;
}

static void shape_input(scenario *self, choices *from, int k, const array *space) {
    array *input = &self->arrays[k];
    const opm_param *param = &self->op->inputs[k];
    take_shape(input, space->rank, space->shape);
    if (param->table) {
        take_shape(input, 1, (const int64_t[]){one_in(from, 16) ? choose_below(from, 3) : 21});
    } else if (self->entry == ALL_PAIRS) {
        take_shape(input, 2, (const int64_t[]){space->shape[k % 2], space->shape[2]});
    } else if (self->is_huge) {
        return;
    } else if (one_in(from, 8)) {
        input->present = param->default_kind == OPM_REQUIRED || one_in(from, 2);
        input->dtype = OPM_NUMBER;
        input->number = choose_number(self, from);
        input->rank = 0;
    } else if (k == 1 && self->op->broadcast_axes && self->has_axes) {
        input->rank = 0;
        for (int axis = 0; axis < space->rank; axis++) {
            if (is_listed(self, axis) || is_listed(self, axis - space->rank))
                input->shape[input->rank++] = space->shape[axis];
        }
    } else if (one_in(from, 3)) {
        const int dropped = one_in(from, 2) ? choose_below(from, (size_t)space->rank + 1) : 0;
        take_shape(input, space->rank - dropped, space->shape + dropped);
        for (int axis = 0; axis < input->rank; axis++)
            input->shape[axis] = one_in(from, 2) ? 1 : input->shape[axis];
    }
}

/* The library's own plan says what the call needs. Where it has none, the call will be refused. */
static opm_plan plan_of(const scenario *self, opm_dtype chosen, const array *space) {
    const opm_op *op = self->op;
    opm_tensor tensors[OPM_MAX_INPUTS];
    const opm_tensor *inputs[OPM_MAX_INPUTS];
    bool output_sets_shape = op->kind != OPM_REDUCTION;
    for (int k = 0; k < op->arity; k++) {
        tensors[k] = tensor_of(&self->arrays[k]);
        inputs[k] = self->arrays[k].present ? &tensors[k] : NULL;
        output_sets_shape &= op->inputs[k].table || op->inputs[k].default_kind != OPM_REQUIRED;
    }
    const opm_options options = {.axes = self->entry == ALL_PAIRS ? (opm_axes){0} : axes_of(self)};
    opm_plan plan = {.dtype = chosen};
    for (int k = 0; self->entry == ALL_PAIRS && k < op->arity; k++)
        tensors[k].rank = 0;
    const bool planned =
        opm_plan_call(op, inputs, self->input_count,
                      op->output_chosen || !op->arity ? &chosen : NULL, &options, &plan) == OPM_OK;
    if (!planned || output_sets_shape || self->entry == ALL_PAIRS) {
        plan.rank = space->rank - (self->entry == ALL_PAIRS);
        memcpy(plan.shape, space->shape, sizeof plan.shape);
    }
    return plan;
}

static void shape_outputs(scenario *self, choices *from, opm_dtype dtype, const array *space) {
    const opm_dtype chosen = self->op->arity ? choose_dtype(from, UINT32_MAX) : dtype;
    const opm_plan plan = plan_of(self, chosen, space);
    array *result = &self->arrays[self->entry == BACKWARD ? DZ : OUTPUTS];
    take_shape(result, plan.rank, plan.shape);
    result->dtype = plan.dtype == OPM_BOOL && one_in(from, 3) ? dtype : plan.dtype;
    if (self->entry != BACKWARD)
        return;
    if (one_in(from, 2))
        self->arrays[RESULT] = *result;
    for (int k = 0; k < self->op->arity; k++) {
        array *gradient = &self->arrays[OUTPUTS + k];
        take_shape(gradient, self->arrays[k].rank, self->arrays[k].shape);
        gradient->dtype = plan.input_dtypes[k];
        gradient->present = k < self->input_count &&
                            (plan.gradient_inputs >> k & 1 ? !one_in(from, 4) : one_in(from, 32));
    }
}

static void lay_out(scenario *self, choices *from, int k) {
    array *own = &self->arrays[k];
    const size_t size = opm_dtype_size(own->dtype);
    own->home = k;
    if (self->is_huge) {
        (is_empty(own) && one_in(from, 2) ? lay_dense : lay_on_one_element)(own);
        own->states_strides = own->states_strides || one_in(from, 2);
        return;
    }
    lay_anyhow(own, from, k >= OUTPUTS);
    const array *other = k && one_in(from, 3) ? &self->arrays[choose_below(from, (size_t)k)] : NULL;
    if (!other || !has_memory(other) || (k < OUTPUTS && other->dtype != own->dtype)) {
        shift(own, one_in(from, 2) ? (size_t)choose_below(from, 64) : 0);
        return;
    }
    own->home = other->home;
    const bool is_alike = other->rank == own->rank && opm_dtype_size(other->dtype) == size &&
                          memcmp(other->shape, own->shape, sizeof own->shape) == 0;
    if (is_alike && !one_in(from, 3)) {
        const opm_dtype dtype = own->dtype;
        *own = *other;
        own->dtype = dtype;
        shift(own, (size_t)ONE_OF(from, 0, 0, 0, 1) * size);
    } else {
        shift(own, other->first % size + (size_t)choose_below(from, 70) * size);
    }
}

/* Only flaws that the library can see: it must trust a descriptor of memory that could exist. */
static void choose_flaw(scenario *self, choices *from) {
    self->flawed_array = choose_below(from, ARRAY_COUNT);
    const array *victim = &self->arrays[self->flawed_array];
    if (!has_memory(victim) || !victim->rank || is_empty(victim) || self->is_huge)
        return;
    self->flaw = (flaw)(BAD_RANK + choose_below(from, NO_DATA));
    self->flawed_axis = choose_below(from, (size_t)victim->rank);
    self->flawed_value = ONE_OF(from, -1, OPM_MAX_RANK + 1, INT32_MAX, INT32_MIN);
    if (self->flaw == BAD_EXTENT)
        self->flawed_value = ONE_OF(from, -1, INT64_MIN);
    if (self->flaw == BAD_STRIDE)
        self->flawed_value = ONE_OF(from, INT64_MAX, INT64_MIN, -INT64_MAX, INT64_MIN / 2);
    if (self->flaw == BAD_STRIDE && victim->shape[self->flawed_axis] == 1)
        self->flaw = NO_FLAW;
}

static const opm_op *choose_op(choices *from) {
    const opm_op *op = opm_op_at((size_t)choose_below(from, opm_op_count()));
    /* Most rows are aliases of elementwise ops, which have the fewest paths. */
    for (int again = choose_below(from, 6); again && op->kind == OPM_ELEMENTWISE; again--)
        op = opm_op_at((size_t)choose_below(from, opm_op_count()));
    return op;
}

void make_up(scenario *self, choices *from) {
    const opm_op *op = choose_op(from);
    *self = (scenario){.op = op, .input_count = op->arity};
    if (one_in(from, op->gradient_formula ? 3 : 12))
        self->entry = BACKWARD;
    else if (one_in(from, op->kind == OPM_REDUCTION && op->arity == 2 ? 3 : 128))
        self->entry = ALL_PAIRS;
    self->palette = (palette)choose_below(from, ANY_BITS + 1);
    self->is_tame = self->palette != ANY_BITS;

    array space = {0};
    choose_space(self, from, &space);
    choose_axes(self, from, space.rank);
    choose_options(self, from, &space);
    const opm_dtype dtype = choose_dtype(from, one_in(from, 64) ? UINT32_MAX : op->dtypes);
    for (int k = 0; k < op->arity; k++) {
        self->arrays[k].dtype = op->inputs[k].has_op_dtype ? dtype
                                : op->inputs[k].table ? (opm_dtype)ONE_OF(from, OPM_F32, OPM_F64)
                                                      : OPM_BOOL;
        shape_input(self, from, k, &space);
    }
    if (!self->is_huge && one_in(from, 32))
        self->input_count = choose_below(from, (size_t)op->arity + 2);
    shape_outputs(self, from, dtype, &space);
    for (int k = 0; k < ARRAY_COUNT; k++) {
        if (has_memory(&self->arrays[k]))
            lay_out(self, from, k);
    }
    if (one_in(from, 6))
        choose_flaw(self, from);
}
