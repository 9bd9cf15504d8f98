/* opmill.Op: one row of the registry, callable. */
#include "binding.h"

static const opm_op *row_of(PyObject *self) { return ((opmpy_op *)self)->row; }

PyObject *opmpy_new_op(const opm_op *row, PyObject *registry) {
    opmpy_op *op = (opmpy_op *)PyType_GenericAlloc(&opmpy_op_type, 0);
    if (!op)
        return NULL;
    op->vectorcall = opmpy_has_flat_calls(row) ? opmpy_call_flat : opmpy_call;
    op->row = row;
    op->registry = Py_XNewRef(registry);
    if (opmpy_name_parameters(row, false, &op->parameters) < 0 ||
        opmpy_name_parameters(row, true, &op->grad_parameters) < 0)
        Py_CLEAR(op);
    return (PyObject *)op;
}

static void dealloc(PyObject *self) {
    PyObject_ClearWeakRefs(self);
    Py_XDECREF(((opmpy_op *)self)->registry);
    for (int slot = 0; slot < OPMPY_SLOT_COUNT; slot++) {
        Py_XDECREF(((opmpy_op *)self)->parameters.names[slot]);
        Py_XDECREF(((opmpy_op *)self)->grad_parameters.names[slot]);
    }
    Py_TYPE(self)->tp_free(self);
}

/* Appends a new reference, which may be NULL after a failure; clears the list if anything fails. */
static void append(PyObject **list, PyObject *item) {
    if (!item || PyList_Append(*list, item) < 0)
        Py_CLEAR(*list);
    Py_XDECREF(item);
}

static PyObject *finish(PyObject *list) {
    PyObject *tuple = list ? PyList_AsTuple(list) : NULL;
    Py_XDECREF(list);
    return tuple;
}

static PyObject *default_of(const opm_param *param) {
    const opm_number value = param->default_value;
    if (param->default_kind == OPM_REQUIRED)
        Py_RETURN_NONE;
    if (param->default_kind != OPM_DEFAULT_VALUE)
        return PyUnicode_FromString(param->default_kind == OPM_DEFAULT_DTYPE_MIN ? "dtype_min"
                                                                                 : "dtype_max");
    return value.dtype == OPM_F64   ? PyFloat_FromDouble(value.as.f)
           : value.dtype == OPM_I64 ? PyLong_FromLongLong(value.as.i)
                                    : PyLong_FromUnsignedLongLong(value.as.u);
}

static PyObject *describe_params(const opm_param *params, int count) {
    PyObject *type = opmpy_import("opmill._describe", "Param");
    PyObject *list = type ? PyList_New(0) : NULL;
    for (int k = 0; list && k < count; k++) {
        const opm_param *param = &params[k];
        PyObject *bounds =
            param->bounded ? Py_BuildValue("dd", param->min, param->max) : Py_NewRef(Py_None);
        append(&list, PyObject_CallFunction(type, "sNNiOO", param->name, default_of(param), bounds,
                                            param->slot, param->has_op_dtype ? Py_True : Py_False,
                                            param->table ? Py_True : Py_False));
    }
    Py_XDECREF(type);
    return finish(list);
}

static PyObject *get_inputs(PyObject *self, void *Py_UNUSED(unused)) {
    return describe_params(row_of(self)->inputs, row_of(self)->arity);
}

static PyObject *get_extras(PyObject *self, void *Py_UNUSED(unused)) {
    return describe_params(row_of(self)->extras, row_of(self)->extra_count);
}

static PyObject *get_keywords(PyObject *self, void *Py_UNUSED(unused)) {
    PyObject *const *names = ((opmpy_op *)self)->parameters.names;
    PyObject *list = PyList_New(0);
    for (int slot = OPMPY_AXIS; list && slot < OPMPY_SLOT_COUNT; slot++) {
        if (names[slot])
            append(&list, Py_NewRef(names[slot]));
    }
    return finish(list);
}

static PyObject *get_dtypes(PyObject *self, void *Py_UNUSED(unused)) {
    PyObject *list = PyList_New(0);
    for (int dtype = 0; list && dtype < OPM_DTYPE_COUNT; dtype++) {
        if (row_of(self)->dtypes >> dtype & 1)
            append(&list, PyUnicode_FromString(opm_dtype_name((opm_dtype)dtype)));
    }
    return finish(list);
}

static PyObject *get_kind(PyObject *self, void *Py_UNUSED(unused)) {
    static const char *const names[] = {[OPM_ELEMENTWISE] = "elementwise",
                                        [OPM_REDUCTION] = "reduction",
                                        [OPM_ALONG_AXIS] = "along_axis"};
    return PyUnicode_FromString(names[row_of(self)->kind]);
}

static PyObject *get_module(PyObject *Py_UNUSED(self), void *Py_UNUSED(unused)) {
    return PyUnicode_FromString("opmill");
}

static PyObject *get_registry(PyObject *self, void *Py_UNUSED(unused)) {
    PyObject *own = ((opmpy_op *)self)->registry;
    return own ? Py_NewRef(own) : opmpy_import("opmill._registry", "BUILTINS");
}

static PyObject *get_canonical(PyObject *self, void *Py_UNUSED(unused)) {
    PyObject *registry = get_registry(self, NULL);
    const char *name = row_of(self)->canonical->name;
    PyObject *op = registry ? PyObject_CallMethod(registry, "op", "s", name) : NULL;
    Py_XDECREF(registry);
    return op;
}

/* For these three, `offset` is the field's in opm_op. */
static PyObject *get_text(PyObject *self, void *offset) {
    return Py_BuildValue("z", *(const char *const *)((const char *)row_of(self) + (size_t)offset));
}

static PyObject *get_int(PyObject *self, void *offset) {
    return PyLong_FromLong(*(const int *)((const char *)row_of(self) + (size_t)offset));
}

static PyObject *get_flag(PyObject *self, void *offset) {
    return PyBool_FromLong(*(const bool *)((const char *)row_of(self) + (size_t)offset));
}

static PyObject *ask(const char *module, const char *function, PyObject *self) {
    PyObject *found = opmpy_import(module, function);
    PyObject *answer = found ? PyObject_CallOneArg(found, self) : NULL;
    Py_XDECREF(found);
    return answer;
}

static PyObject *describe(PyObject *self, void *function) {
    return ask("opmill._describe", function, self);
}

static PyObject *get_all_pairs(PyObject *self, void *Py_UNUSED(unused)) {
    return ask("opmill._pairs", "all_pairs_of", self);
}

static PyObject *repr(PyObject *self) { return describe(self, "label"); }

static PyObject *reduce(PyObject *self, PyObject *Py_UNUSED(unused)) {
    return ask("opmill._registry", "pickled", self);
}

/* Having __get__ makes help() show an op as a function, with its signature. */
static PyObject *stay_unbound(PyObject *self, PyObject *Py_UNUSED(object),
                              PyObject *Py_UNUSED(type)) {
    return Py_NewRef(self);
}

#define FIELD(name, getter, field) \
    { name, getter, NULL, NULL, (void *)offsetof(opm_op, field) }

// NOLINTBEGIN(performance-no-int-to-ptr): a closure can only be a pointer
static PyGetSetDef attributes[] = {
    FIELD("__name__", get_text, name),
    FIELD("__qualname__", get_text, name),
    FIELD("name", get_text, name),
    FIELD("family", get_text, family),
    FIELD("op_num", get_int, op_num),
    FIELD("owns_name", get_flag, owns_name),
    FIELD("owns_number", get_flag, owns_number),
    FIELD("doc", get_text, doc),
    FIELD("formula", get_text, formula),
    FIELD("gradient", get_text, gradient),
    FIELD("gradient_formula", get_text, gradient_formula),
    FIELD("onnx_name", get_text, onnx_name),
    FIELD("tensorflow_name", get_text, tensorflow_name),
    FIELD("random", get_flag, random),
    FIELD("arity", get_int, arity),
    {.name = "__module__", .get = get_module},
    {.name = "canonical", .get = get_canonical},
    {.name = "_registry", .get = get_registry},
    {.name = "kind", .get = get_kind},
    {.name = "dtypes", .get = get_dtypes},
    {.name = "inputs", .get = get_inputs},
    {.name = "extras", .get = get_extras},
    {.name = "keywords", .get = get_keywords},
    {.name = "all_pairs", .get = get_all_pairs},
    {.name = "__doc__", .get = describe, .closure = "docstring"},
    {.name = "__signature__", .get = describe, .closure = "signature"},
    {0},
};
// NOLINTEND(performance-no-int-to-ptr)

static PyMethodDef methods[] = {
    {"__reduce__", reduce, METH_NOARGS, NULL},
    {"grad", (PyCFunction)(void (*)(void))opmpy_grad, METH_FASTCALL | METH_KEYWORDS,
     "grad($self, dz, /, *inputs, z=None, wrt=None, out=None, **keywords)\n--\n\n"
     "A tuple with each input's gradient, or None, given dz, the gradient of the result.\n\n"
     "It takes the forward call's arguments, with `rng` as it was before that call. `z` is the\n"
     "forward result, which saves some ops work. `wrt` holds the names or positions of the\n"
     "inputs that are wanted; or else `out` holds an array, or None, for each."},
    {"_plan", (PyCFunction)(void (*)(void))opmpy_plan, METH_FASTCALL | METH_KEYWORDS, NULL},
    {"_call_chunk", (PyCFunction)(void (*)(void))opmpy_call_chunk, METH_FASTCALL | METH_KEYWORDS,
     NULL},
    {0},
};

PyTypeObject opmpy_op_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "opmill.Op",
    .tp_basicsize = sizeof(opmpy_op),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_VECTORCALL,
    .tp_vectorcall_offset = offsetof(opmpy_op, vectorcall),
    .tp_weaklistoffset = offsetof(opmpy_op, weak_references),
    .tp_call = PyVectorcall_Call,
    .tp_dealloc = dealloc,
    .tp_repr = repr,
    .tp_descr_get = stay_unbound,
    .tp_getset = attributes,
    .tp_methods = methods,
};
