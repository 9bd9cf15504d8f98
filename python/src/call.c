/* Calling an op: read the arguments, find or make the output, and run. */
#include "binding.h"

/* Releasing the GIL costs little beside a call this long, even the simplest. */
enum { ELEMENTS_WORTH_RELEASING = 1 << 14 };

typedef struct call {
    const opm_op *row;
    PyObject *slots[OPMPY_SLOT_COUNT];
    const opm_tensor *inputs[OPM_MAX_INPUTS];
    const opm_number *numbers[OPM_MAX_EXTRAS];
    opm_options options;
    bool dtype_given;
    opm_dtype dtype;
    opm_number extras[OPM_MAX_EXTRAS];
    int axes[OPM_MAX_RANK];
    opmpy_operand output;
    opmpy_operand operands[OPM_MAX_INPUTS];
} call;

static int read_options(call *self) {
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
static int read_out(call *self, int rank, const int64_t *shape) {
    PyObject *out = self->slots[OPMPY_OUT];
    const opm_tensor *tensor = &self->output.tensor;
    const int read = opmpy_read_array(self->row, "out", out, &self->output);
    if (read)
        return read;
    if (!PyArray_ISWRITEABLE((PyArrayObject *)out)) {
        PyErr_Format(PyExc_ValueError, "%s: out is read-only", self->row->name);
        return -1;
    }
    if (self->dtype_given && self->dtype != tensor->dtype) {
        PyErr_Format(PyExc_TypeError, "%s: dtype is %s but out is %s", self->row->name,
                     opm_dtype_name(self->dtype), opm_dtype_name(tensor->dtype));
        return -1;
    }
    if (self->slots[OPMPY_SHAPE] &&
        (rank != tensor->rank || memcmp(shape, tensor->shape, (size_t)rank * sizeof *shape) != 0)) {
        PyErr_Format(PyExc_ValueError, "%s: shape is %R, which is not that of out", self->row->name,
                     self->slots[OPMPY_SHAPE]);
        return -1;
    }
    self->dtype_given = true;
    self->dtype = tensor->dtype;
    return 0;
}

/* Gives 0, OPMPY_FOREIGN or -1. `shape` receives that argument, if it is given. */
static int read_call(call *self, int *rank, int64_t *shape) {
    const opm_op *row = self->row;
    PyObject *const *slots = self->slots;
    /* First whatever may run Python code, which could change an array that has been read. */
    int read = read_options(self);
    self->dtype_given = slots[OPMPY_DTYPE] != NULL;
    if (!read && self->dtype_given)
        read = opmpy_read_dtype(row, slots[OPMPY_DTYPE], &self->dtype);
    if (!read && slots[OPMPY_SHAPE] &&
        (*rank = opmpy_read_ints(row, "shape", slots[OPMPY_SHAPE], shape)) < 0)
        return -1;
    for (int k = 0; !read && k < row->arity; k++) {
        self->inputs[k] = slots[k] ? &self->operands[k].tensor : NULL;
        if (slots[k])
            read = opmpy_read_input(row, row->inputs[k].name, slots[k], &self->operands[k]);
    }
    return read || !slots[OPMPY_OUT] ? read : read_out(self, *rank, shape);
}

static int plan_call(const call *self, opm_plan *plan) {
    const opm_op *row = self->row;
    if (row->output_chosen && !self->dtype_given) {
        PyErr_Format(PyExc_TypeError, "%s() needs a value for 'dtype' or 'out'", row->name);
        return -1;
    }
    const opm_status status =
        opm_plan_call(row, self->inputs, row->arity, self->dtype_given ? &self->dtype : NULL,
                      &self->options, plan);
    if (status != OPM_OK)
        opmpy_raise(status);
    return status == OPM_OK ? 0 : -1;
}

/* The call's draws are claimed while the GIL is held, so that no other thread gets them too. */
static opm_status run_unlocked(call *self, int64_t count) {
    opm_rng *shared = self->options.chunk ? NULL : self->options.rng;
    opm_rng own = {0, 0};
    if (shared) {
        own = *shared;
        shared->offset += (uint64_t)count;
        self->options.rng = &own;
    }
    PyThreadState *thread = PyEval_SaveThread();
    const opm_status status =
        opm_exec(self->row, self->inputs, self->row->arity, &self->output.tensor, &self->options);
    PyEval_RestoreThread(thread);
    if (status != OPM_OK && shared && shared->offset == own.offset + (uint64_t)count)
        shared->offset = own.offset;
    if (shared)
        self->options.rng = shared;
    return status;
}

/* Takes over the reference to `result`. */
static PyObject *run(call *self, int64_t count, PyObject *result) {
    const opm_status status = count < ELEMENTS_WORTH_RELEASING
                                  ? opm_exec(self->row, self->inputs, self->row->arity,
                                             &self->output.tensor, &self->options)
                                  : run_unlocked(self, count);
    if (status == OPM_OK)
        return result;
    Py_DECREF(result);
    return opmpy_raise(status);
}

/* A result of rank 0 is a NumPy scalar, as from a ufunc. */
static PyObject *run_into_scalar(call *self, const opm_plan *plan) {
    uint64_t element = 0;
    self->output.tensor = (opm_tensor){&element, plan->dtype, 0, NULL, NULL};
    PyObject *descr = (PyObject *)opmpy_descr_of(plan->dtype);
    descr = descr ? run(self, plan->count, descr) : NULL;
    self->output.tensor.data = NULL;
    PyObject *scalar = descr ? PyArray_Scalar(&element, (PyArray_Descr *)descr, NULL) : NULL;
    Py_XDECREF(descr);
    return scalar;
}

/* Gives (op, inputs, keywords) to the Python side. */
static PyObject *call_foreign(opmpy_op *op, PyObject *const *slots) {
    static PyObject *handler;
    if (!handler && !(handler = opmpy_import("opmill._foreign", "call")))
        return NULL;
    PyObject *inputs = PyTuple_New(op->row->arity);
    PyObject *keywords = PyDict_New();
    bool ready = inputs && keywords;
    for (int k = 0; ready && k < op->row->arity; k++)
        PyTuple_SET_ITEM(inputs, k, Py_NewRef(slots[k] ? slots[k] : Py_None));
    for (int slot = OPMPY_EXTRAS; ready && slot < OPMPY_SLOT_COUNT; slot++)
        ready =
            !slots[slot] || PyDict_SetItem(keywords, op->parameters.names[slot], slots[slot]) == 0;
    PyObject *result =
        ready ? PyObject_CallFunctionObjArgs(handler, op, inputs, keywords, NULL) : NULL;
    Py_XDECREF(inputs);
    Py_XDECREF(keywords);
    return result;
}

static PyObject *refuse_foreign(const opm_op *row) {
    return PyErr_Format(PyExc_TypeError, "%s: this takes only NumPy arrays and numbers", row->name);
}

static PyObject *call_op(opmpy_op *op, PyObject *const *args, Py_ssize_t count, PyObject *keywords,
                         const opm_chunk *chunk, int chunk_rank) {
    call self;
    opm_plan plan;
    int rank = 0;
    int64_t shape[OPM_MAX_RANK];
    const opm_op *row = self.row = op->row;
    if (opmpy_sort_arguments(op, args, count, keywords, self.slots) < 0)
        return NULL;
    const int read = read_call(&self, &rank, shape);
    if (read)
        return read < 0 ? NULL : chunk ? refuse_foreign(row) : call_foreign(op, self.slots);
    self.options.chunk = chunk;

    PyObject *out = self.slots[OPMPY_OUT];
    const bool reduces = row->kind == OPM_REDUCTION;
    if ((!out || reduces) && plan_call(&self, &plan) < 0)
        return NULL;
    if (chunk && (out || self.slots[OPMPY_SHAPE] || plan.rank != chunk_rank ||
                  (reduces && !self.options.axes.keepdims)))
        return PyErr_Format(PyExc_ValueError, "%s: a chunk's result must have its rank", row->name);
    if (out)
        return run(&self, reduces ? plan.count : self.output.size, Py_NewRef(out));

    if (self.slots[OPMPY_SHAPE])
        out = opmpy_new_array(plan.dtype, rank, shape, NULL, NULL, 0);
    else if (plan.rank == 0 && plan.dtype != OPM_BF16) /* whose scalar may need an array as base */
        return run_into_scalar(&self, &plan);
    else
        out = opmpy_new_array(plan.dtype, plan.rank, plan.shape,
                              plan.rank > 1 ? plan.strides : NULL, NULL, 0);
    if (!out || opmpy_read_array(row, "out", out, &self.output) != 0) {
        Py_XDECREF(out);
        return NULL;
    }
    out = run(&self, reduces ? plan.count : self.output.size, out);
    return out && self.output.tensor.rank == 0 ? PyArray_Return((PyArrayObject *)out) : out;
}

PyObject *opmpy_call(PyObject *op, PyObject *const *args, size_t count, PyObject *keywords) {
    return call_op((opmpy_op *)op, args, PyVectorcall_NARGS(count), keywords, NULL, 0);
}

PyObject *opmpy_call_chunk(PyObject *op, PyObject *const *args, Py_ssize_t count,
                           PyObject *keywords) {
    const opm_op *row = ((opmpy_op *)op)->row;
    int64_t whole_shape[OPM_MAX_RANK];
    int64_t start[OPM_MAX_RANK] = {0};
    if (count < 2)
        return PyErr_Format(PyExc_TypeError, "%s: a chunk needs a shape and a start", row->name);
    const int rank = opmpy_read_ints(row, "the whole shape", args[0], whole_shape);
    if (rank < 0 || opmpy_read_ints(row, "the start", args[1], start) < 0)
        return NULL;
    const opm_chunk chunk = {whole_shape, start};
    return call_op((opmpy_op *)op, args + 2, count - 2, keywords, &chunk, rank);
}

PyObject *opmpy_plan(PyObject *op, PyObject *const *args, Py_ssize_t count, PyObject *keywords) {
    call self;
    opm_plan plan;
    int rank = 0;
    int64_t shape[OPM_MAX_RANK];
    self.row = ((opmpy_op *)op)->row;
    if (opmpy_sort_arguments((opmpy_op *)op, args, count, keywords, self.slots) < 0)
        return NULL;
    const int read = read_call(&self, &rank, shape);
    if (read)
        return read < 0 ? NULL : refuse_foreign(self.row);
    PyObject *inputs = plan_call(&self, &plan) < 0 ? NULL : PyTuple_New(self.row->arity);
    for (int k = 0; inputs && k < self.row->arity; k++) {
        PyArray_Descr *descr = opmpy_descr_of(plan.input_dtypes[k]);
        if (descr)
            PyTuple_SET_ITEM(inputs, k, (PyObject *)descr);
        else
            Py_CLEAR(inputs);
    }
    return inputs ? Py_BuildValue("NN", inputs, opmpy_descr_of(plan.dtype)) : NULL;
}
