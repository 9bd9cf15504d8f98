/* A call's arguments in the form that the library takes. */
#include "binding.h"

static int read_options(opmpy_request *self) {
    const opm_op *row = self->row;
    self->options = (opm_options){.numbers = self->numbers};
    for (int k = 0; k < row->extra_count; k++) {
        PyObject *given = self->slots[OPMPY_EXTRAS + k];
        self->numbers[k] = given ? &self->extras[k] : NULL;
        if (given && opmpy_read_number(row, row->extras[k].name, given, &self->extras[k]) < 0)
            return -1;
    }
    if (row->random) {
        PyObject *rng = self->slots[OPMPY_RNG] ? self->slots[OPMPY_RNG] : opmpy_default_rng;
        if (!Py_IS_TYPE(rng, &opmpy_rng_type)) {
            PyErr_Format(PyExc_TypeError, "%s: rng must be an opmill.Rng, not %s", row->name,
                         Py_TYPE(rng)->tp_name);
            return -1;
        }
        self->options.rng = &((opmpy_rng *)rng)->state;
    }
    return opmpy_read_axes(row, self->slots, self->axes, &self->options.axes);
}

/* `out` must agree with a `shape` or `dtype` that is given as well. */
static int read_out(opmpy_request *self) {
    PyObject *out = self->slots[OPMPY_OUT];
    const opm_tensor *tensor = &self->output.tensor;
    const int read = opmpy_read_output(self->row, out, &self->output);
    if (read)
        return read;
    if (self->dtype_given && self->dtype != tensor->dtype) {
        PyErr_Format(PyExc_TypeError, "%s: dtype is %s but out is %s", self->row->name,
                     opm_dtype_name(self->dtype), opm_dtype_name(tensor->dtype));
        return -1;
    }
    if (self->rank >= 0 &&
        (self->rank != tensor->rank ||
         memcmp(self->shape, tensor->shape, (size_t)self->rank * sizeof(int64_t)) != 0)) {
        PyErr_Format(PyExc_ValueError, "%s: shape is %R, which is not that of out", self->row->name,
                     self->slots[OPMPY_SHAPE]);
        return -1;
    }
    self->dtype_given = true;
    self->dtype = tensor->dtype;
    return 0;
}

int opmpy_read_inputs(opmpy_request *self) {
    const opm_op *row = self->row;
    PyObject **slots = self->slots;
    self->rank = -1;
    /* First whatever may run Python code, which could change an array that has been read. */
    int read = read_options(self);
    self->dtype_given = slots[OPMPY_DTYPE] != NULL;
    if (!read && self->dtype_given)
        read = opmpy_read_dtype(row, slots[OPMPY_DTYPE], &self->dtype);
    if (!read && slots[OPMPY_SHAPE] &&
        (self->rank = opmpy_read_ints(row, "shape", slots[OPMPY_SHAPE], self->shape)) < 0)
        return -1;
    for (int k = 0; !read && k < row->arity; k++) {
        self->inputs[k] = slots[k] ? &self->operands[k].tensor : NULL;
        if (slots[k])
            read = opmpy_read_input(row, row->inputs[k].name, slots[k], &self->operands[k]);
    }
    return read;
}

int opmpy_read_request(opmpy_request *self, const opmpy_op *op, PyObject *const *args,
                       Py_ssize_t count, PyObject *keywords) {
    self->row = op->row;
    if (opmpy_sort_arguments(op->row, &op->parameters, args, count, keywords, self->slots) < 0)
        return -1;
    const int read = opmpy_read_inputs(self);
    return read || !self->slots[OPMPY_OUT] ? read : read_out(self);
}
