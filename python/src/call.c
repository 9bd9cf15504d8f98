/* Calling an op: find or make the output, and run. */
#include "binding.h"

int opmpy_plan_request(const opmpy_request *self, opm_plan *plan) {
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
static opm_status run_unlocked(opmpy_request *self, int64_t count) {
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
static PyObject *run(opmpy_request *self, int64_t count, PyObject *result) {
    const opm_status status = count < OPMPY_WORTH_RELEASING
                                  ? opm_exec(self->row, self->inputs, self->row->arity,
                                             &self->output.tensor, &self->options)
                                  : run_unlocked(self, count);
    if (status == OPM_OK)
        return result;
    Py_DECREF(result);
    return opmpy_raise(status);
}

PyObject *opmpy_call_foreign(opmpy_op *op, PyObject *const *slots, PyObject *dz) {
    static PyObject *handlers[2];
    PyObject **handler = &handlers[dz != NULL];
    if (!*handler && !(*handler = opmpy_import("opmill._foreign", dz ? "grad" : "call")))
        return NULL;
    PyObject *inputs = PyTuple_New(op->row->arity);
    PyObject *keywords = PyDict_New();
    bool ready = inputs && keywords;
    for (int k = 0; ready && k < op->row->arity; k++)
        PyTuple_SET_ITEM(inputs, k, Py_NewRef(slots[k] ? slots[k] : Py_None));
    for (int slot = OPMPY_EXTRAS; ready && slot < OPMPY_SLOT_COUNT; slot++)
        ready = !slots[slot] ||
                PyDict_SetItem(keywords, op->grad_parameters.names[slot], slots[slot]) == 0;
    PyObject *result =
        ready ? PyObject_CallFunctionObjArgs(*handler, op, inputs, keywords, dz, NULL) : NULL;
    Py_XDECREF(inputs);
    Py_XDECREF(keywords);
    return result;
}

/* A negative `count` means the new array's size. */
static PyObject *run_into_new(opmpy_request *self, opm_dtype dtype, int rank, const int64_t *shape,
                              const int64_t *strides, int64_t count) {
    PyObject *out = opmpy_new_array(dtype, rank, shape, strides, NULL, 0);
    if (!out)
        return NULL;
    PyArrayObject *array = (PyArrayObject *)out;
    self->output.tensor = (opm_tensor){PyArray_DATA(array), dtype, rank, shape, strides};
    out = run(self, count < 0 ? PyArray_SIZE(array) : count, out);
    return out && rank == 0 ? PyArray_Return(array) : out;
}

/* A result of rank 0 is a NumPy scalar, as from a ufunc. */
static PyObject *run_into_scalar(opmpy_request *self, opm_dtype dtype, int64_t count) {
    if (dtype == OPM_BF16) /* whose scalar may need an array as its base */
        return run_into_new(self, dtype, 0, NULL, NULL, count);
    self->output.tensor = (opm_tensor){&self->output.number.as, dtype, 0, NULL, NULL};
    PyObject *descr = (PyObject *)opmpy_descr_of(dtype);
    descr = descr ? run(self, count, descr) : NULL;
    PyObject *scalar =
        descr ? PyArray_Scalar(&self->output.number.as, (PyArray_Descr *)descr, NULL) : NULL;
    Py_XDECREF(descr);
    return scalar;
}

/* Never 0. A number counts by its own dtype. */
static uint32_t pack_dtypes(const opmpy_request *self) {
    uint32_t packed = 1;
    for (int k = 0; k < self->row->arity; k++) {
        const opm_tensor *input = self->inputs[k];
        packed = packed << 5 | (!input                       ? 31
                                : input->dtype == OPM_NUMBER ? 16 + self->operands[k].number.dtype
                                                             : input->dtype);
    }
    return packed;
}

/* An input that sets the call's shape, if all are that shape and contiguous, or are scalars. */
static const opmpy_operand *find_model(const opmpy_request *self) {
    const opmpy_operand *model = NULL;
    if (self->options.axes.list || self->options.axes.keepdims || self->rank >= 0)
        return NULL;
    for (int k = 0; k < self->row->arity; k++) {
        const opm_tensor *input = self->inputs[k];
        if (!input || input->rank == 0 || self->row->inputs[k].table)
            continue;
        model = model ? model : &self->operands[k];
        if (input->strides || input->rank != model->tensor.rank || input->rank > OPM_MAX_RANK)
            return NULL;
        for (int axis = 0; axis < input->rank; axis++) {
            if (input->shape[axis] != model->shape[axis])
                return NULL;
        }
    }
    return model;
}

static PyObject *run_with_no_out(opmpy_op *op, opmpy_request *self) {
    /* Planning is a quarter of a small call, and most calls are like the one before. */
    const uint32_t dtypes = self->dtype_given ? 0 : pack_dtypes(self);
    const opmpy_operand *model = dtypes && dtypes == op->latest_dtypes ? find_model(self) : NULL;
    if (model && self->row->kind == OPM_REDUCTION)
        return run_into_scalar(self, op->latest_result, model->size);
    if (model)
        return run_into_new(self, op->latest_result, model->tensor.rank, model->shape, NULL,
                            model->size);
    opm_plan plan;
    if (opmpy_plan_request(self, &plan) < 0)
        return NULL;
    op->latest_dtypes = dtypes;
    op->latest_result = plan.dtype;
    if (self->rank >= 0)
        return run_into_new(self, plan.dtype, self->rank, self->shape, NULL, -1);
    if (plan.rank == 0)
        return run_into_scalar(self, plan.dtype, plan.count);
    return run_into_new(self, plan.dtype, plan.rank, plan.shape,
                        plan.rank > 1 ? plan.strides : NULL, plan.count);
}

static PyObject *run_with_out(opmpy_request *self) {
    opm_plan plan;
    plan.count = self->output.size;
    if (self->row->kind == OPM_REDUCTION && opmpy_plan_request(self, &plan) < 0)
        return NULL;
    return run(self, plan.count, Py_NewRef(self->slots[OPMPY_OUT]));
}

PyObject *opmpy_call(PyObject *callable, PyObject *const *args, size_t count, PyObject *keywords) {
    opmpy_op *op = (opmpy_op *)callable;
    opmpy_request self;
    const int read = opmpy_read_request(&self, op, args, PyVectorcall_NARGS(count), keywords);
    if (read)
        return read < 0 ? NULL : opmpy_call_foreign(op, self.slots, NULL);
    return self.slots[OPMPY_OUT] ? run_with_out(&self) : run_with_no_out(op, &self);
}

static int read_plain_call(opmpy_request *self, PyObject *op, PyObject *const *args,
                           Py_ssize_t count, PyObject *keywords) {
    const int read = opmpy_read_request(self, (opmpy_op *)op, args, count, keywords);
    if (read == OPMPY_FOREIGN)
        PyErr_Format(PyExc_TypeError, "%s: this takes only plain operands", self->row->name);
    return read ? -1 : 0;
}

PyObject *opmpy_call_chunk(PyObject *op, PyObject *const *args, Py_ssize_t count,
                           PyObject *keywords) {
    const opm_op *row = ((opmpy_op *)op)->row;
    int64_t whole_shape[OPM_MAX_RANK] = {0};
    int64_t start[OPM_MAX_RANK] = {0};
    opmpy_request self;
    if (count < 2)
        return PyErr_Format(PyExc_TypeError, "%s: a chunk needs a shape and a start", row->name);
    if (opmpy_read_ints(row, "the whole shape", args[0], whole_shape) < 0 ||
        opmpy_read_ints(row, "the start", args[1], start) < 0 ||
        read_plain_call(&self, op, args + 2, count - 2, keywords) < 0)
        return NULL;
    const opm_chunk chunk = {whole_shape, start};
    self.options.chunk = &chunk;
    return self.slots[OPMPY_OUT] ? run_with_out(&self) : run_with_no_out((opmpy_op *)op, &self);
}

PyObject *opmpy_plan(PyObject *op, PyObject *const *args, Py_ssize_t count, PyObject *keywords) {
    opmpy_request self;
    opm_plan plan;
    if (read_plain_call(&self, op, args, count, keywords) < 0 ||
        opmpy_plan_request(&self, &plan) < 0)
        return NULL;
    PyObject *inputs = PyTuple_New(self.row->arity);
    for (int k = 0; inputs && k < self.row->arity; k++) {
        PyArray_Descr *descr = opmpy_descr_of(plan.input_dtypes[k]);
        if (descr)
            PyTuple_SET_ITEM(inputs, k, (PyObject *)descr);
        else
            Py_CLEAR(inputs);
    }
    if (!inputs)
        return NULL;
    const int rank = self.rank < 0 ? plan.rank : self.rank;
    npy_intp shape[OPM_MAX_RANK];
    for (int axis = 0; axis < rank; axis++)
        shape[axis] = (npy_intp)(self.rank < 0 ? plan.shape : self.shape)[axis];
    return Py_BuildValue("NNNI", inputs, opmpy_descr_of(plan.dtype),
                         PyArray_IntTupleFromIntp(rank, shape), plan.gradient_inputs);
}
