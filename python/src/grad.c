/* op.grad: find or make the wanted gradients, and run the backward call. */
#include "binding.h"

typedef struct backward {
    opmpy_request request; /* its `output` is dz */
    opmpy_operand result;
    opmpy_operand gradients[OPM_MAX_INPUTS];
    const opm_tensor *wanted[OPM_MAX_INPUTS];
} backward;

static int find_input(const opmpy_op *op, PyObject *which) {
    const opm_op *row = op->row;
    const bool is_position = PyLong_CheckExact(which);
    const long position = is_position ? PyLong_AsLong(which) : -1;
    PyErr_Clear();
    for (int k = 0; k < row->arity; k++) {
        if (k == position ||
            (PyUnicode_Check(which) && PyUnicode_Compare(which, op->parameters.names[k]) == 0))
            return k;
    }
    PyErr_Format(is_position || PyUnicode_Check(which) ? PyExc_ValueError : PyExc_TypeError,
                 "%s: wrt holds %R, which is not an input's name or position", row->name, which);
    return -1;
}

/* Gives a bit per input. */
static int read_wrt(const opmpy_op *op, PyObject *wrt) {
    if (!wrt)
        return (1 << op->row->arity) - 1;
    const bool is_list = PyTuple_Check(wrt) || PyList_Check(wrt);
    int bits = 0;
    for (Py_ssize_t k = 0; k < (is_list ? PySequence_Fast_GET_SIZE(wrt) : 1); k++) {
        const int input = find_input(op, is_list ? PySequence_Fast_GET_ITEM(wrt, k) : wrt);
        if (input < 0)
            return -1;
        bits |= 1 << input;
    }
    return bits;
}

/* Puts `array` into `gradients`, taking over the reference. Gives 0, OPMPY_FOREIGN or -1. */
static int want(backward *self, PyObject *gradients, int k, PyObject *array) {
    if (!array || PyTuple_SetItem(gradients, k, array) < 0)
        return -1;
    self->wanted[k] = &self->gradients[k].tensor;
    return opmpy_read_output(self->request.row, array, &self->gradients[k]);
}

static int take_given(backward *self, PyObject *out, PyObject *gradients) {
    const opm_op *row = self->request.row;
    if (!PyTuple_Check(out) || PyTuple_GET_SIZE(out) > row->arity) {
        PyErr_Format(PyExc_TypeError, "%s: out must be a tuple with an array or None per input",
                     row->name);
        return -1;
    }
    int read = 0;
    for (int k = 0; !read && k < PyTuple_GET_SIZE(out); k++) {
        if (PyTuple_GET_ITEM(out, k) != Py_None)
            read = want(self, gradients, k, Py_NewRef(PyTuple_GET_ITEM(out, k)));
    }
    return read;
}

static int make_new(backward *self, unsigned asked, PyObject *gradients) {
    opmpy_request *request = &self->request;
    const opm_op *row = request->row;
    bool has_array = false;
    for (int k = 0; k < row->arity; k++)
        has_array = has_array || (request->slots[k] && PyArray_CheckExact(request->slots[k]));
    if (!has_array)
        return 0;
    if (row->output_chosen) {
        request->dtype_given = true;
        request->dtype = request->output.tensor.dtype;
    }
    opm_plan plan;
    int read = opmpy_plan_request(request, &plan);
    for (int k = 0; !read && k < row->arity; k++) {
        PyObject *input = request->slots[k];
        if ((asked & plan.gradient_inputs) >> k & 1 && input && PyArray_CheckExact(input))
            read = want(self, gradients, k,
                        PyArray_NewLikeArray((PyArrayObject *)input, NPY_KEEPORDER, NULL, 0));
    }
    return read;
}

static int run(backward *self, bool has_result) {
    opmpy_request *request = &self->request;
    const opm_op *row = request->row;
    int64_t largest = request->output.size;
    for (int k = 0; k < row->arity; k++) {
        if (request->inputs[k] && request->inputs[k]->rank && request->operands[k].size > largest)
            largest = request->operands[k].size;
    }
    opm_rng rng; /* a copy, as another thread may advance the caller's */
    if (request->options.rng) {
        rng = *request->options.rng;
        request->options.rng = &rng;
    }
    PyThreadState *thread = largest < OPMPY_WORTH_RELEASING ? NULL : PyEval_SaveThread();
    const opm_status status =
        opm_exec_grad(row, &request->output.tensor, request->inputs, row->arity,
                      has_result ? &self->result.tensor : NULL, self->wanted, &request->options);
    if (thread)
        PyEval_RestoreThread(thread);
    request->options.rng = NULL;
    if (status != OPM_OK)
        opmpy_raise(status);
    return status == OPM_OK ? 0 : -1;
}

/* Gives 0, OPMPY_FOREIGN or -1. */
static int fill(backward *self, const opmpy_op *op, PyObject *dz, PyObject *gradients) {
    const opm_op *row = op->row;
    PyObject *const *slots = self->request.slots;
    if (slots[OPMPY_OUT] && slots[OPMPY_WRT]) {
        PyErr_Format(PyExc_TypeError, "%s: give wrt or out, not both", row->name);
        return -1;
    }
    const int asked = read_wrt(op, slots[OPMPY_WRT]);
    int read = asked < 0 ? -1 : opmpy_read_inputs(&self->request);
    if (!read)
        read = opmpy_read_array(row, "dz", dz, &self->request.output);
    if (!read && slots[OPMPY_RESULT])
        read = opmpy_read_array(row, "z", slots[OPMPY_RESULT], &self->result);
    for (int k = 0; k < row->arity; k++) {
        self->wanted[k] = NULL;
        PyTuple_SET_ITEM(gradients, k, Py_NewRef(Py_None));
    }
    if (!read)
        read = slots[OPMPY_OUT] ? take_given(self, slots[OPMPY_OUT], gradients)
                                : make_new(self, (unsigned)asked, gradients);
    if (!read)
        read = run(self, slots[OPMPY_RESULT] != NULL);
    /* A new gradient of rank 0 is a NumPy scalar, as a result is. */
    for (int k = 0; !read && !slots[OPMPY_OUT] && k < row->arity; k++) {
        if (self->wanted[k] && self->wanted[k]->rank == 0) {
            PyObject *array = Py_NewRef(PyTuple_GET_ITEM(gradients, k));
            PyObject *scalar = PyArray_Return((PyArrayObject *)array);
            read = scalar ? PyTuple_SetItem(gradients, k, scalar) : -1;
        }
    }
    return read;
}

PyObject *opmpy_grad(PyObject *callable, PyObject *const *args, Py_ssize_t count,
                     PyObject *keywords) {
    opmpy_op *op = (opmpy_op *)callable;
    const opm_op *row = op->row;
    if (strcmp(row->gradient, "none") == 0)
        return PyErr_Format(PyExc_ValueError, "%s: it has no gradient", row->name);
    if (count < 1)
        return PyErr_Format(PyExc_TypeError, "%s.grad() takes dz first, by position", row->name);
    backward self;
    self.request.row = row;
    if (opmpy_sort_arguments(row, &op->grad_parameters, args + 1, count - 1, keywords,
                             self.request.slots) < 0)
        return NULL;
    PyObject *gradients = PyTuple_New(row->arity);
    const int read = gradients ? fill(&self, op, args[0], gradients) : -1;
    if (!read)
        return gradients;
    Py_XDECREF(gradients);
    return read < 0 ? NULL : opmpy_call_foreign(op, self.request.slots, args[0]);
}
