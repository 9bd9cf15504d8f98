/* Matching a call's arguments to an op's parameters. */
#include "binding.h"

static int name_slot(opmpy_parameters *parameters, int slot, const char *name) {
    parameters->names[slot] = PyUnicode_InternFromString(name);
    return parameters->names[slot] ? 0 : -1;
}

static int name_params(opmpy_parameters *parameters, int first, const opm_param *params,
                       int count) {
    for (int k = 0; k < count; k++) {
        parameters->required |= (uint32_t)(params[k].default_kind == OPM_REQUIRED) << (first + k);
        if (name_slot(parameters, first + k, params[k].name) < 0)
            return -1;
    }
    return 0;
}

int opmpy_name_parameters(const opm_op *row, bool for_grad, opmpy_parameters *parameters) {
    if (name_params(parameters, 0, row->inputs, row->arity) < 0)
        return -1;
    bool any_shape = row->kind != OPM_REDUCTION;
    for (int k = 0; k < row->arity; k++)
        any_shape =
            any_shape && (row->inputs[k].default_kind != OPM_REQUIRED || row->inputs[k].table);
    const char *const keywords[OPMPY_SLOT_COUNT] = {
        [OPMPY_AXIS] = row->kind != OPM_ELEMENTWISE || row->broadcast_axes ? "axis" : NULL,
        [OPMPY_KEEPDIMS] = row->kind == OPM_REDUCTION ? "keepdims" : NULL,
        [OPMPY_SHAPE] = any_shape ? "shape" : NULL,
        [OPMPY_DTYPE] = any_shape || row->output_chosen ? "dtype" : NULL,
        [OPMPY_RNG] = row->random ? "rng" : NULL,
        [OPMPY_OUT] = "out",
        [OPMPY_RESULT] = for_grad ? "z" : NULL,
        [OPMPY_WRT] = for_grad ? "wrt" : NULL,
    };
    for (int slot = OPMPY_AXIS; slot < OPMPY_SLOT_COUNT; slot++) {
        if (keywords[slot] && name_slot(parameters, slot, keywords[slot]) < 0)
            return -1;
    }
    return name_params(parameters, OPMPY_EXTRAS, row->extras, row->extra_count);
}

/* Keywords written in source are interned, so the first pass nearly always finds them. */
static int slot_named(const opm_op *row, PyObject *const *names, PyObject *name) {
    for (int slot = OPMPY_SLOT_COUNT - 1; slot >= 0; slot--) {
        if (names[slot] == name)
            return slot;
    }
    for (int slot = OPMPY_SLOT_COUNT - 1; slot >= 0; slot--) {
        if (names[slot] && PyUnicode_Compare(names[slot], name) == 0)
            return slot;
    }
    PyErr_Format(PyExc_TypeError, "%s() got an unexpected keyword argument %R", row->name, name);
    return -1;
}

/* None asks for the default, except as an axis, where it means all of them. */
static uint32_t fill(PyObject **slots, int slot, PyObject *value) {
    slots[slot] = value == Py_None && slot != OPMPY_AXIS ? NULL : value;
    return 1U << slot;
}

int opmpy_sort_arguments(const opm_op *row, const opmpy_parameters *parameters,
                         PyObject *const *args, Py_ssize_t count, PyObject *keywords,
                         PyObject **slots) {
    if (count > row->arity + row->extra_count) {
        PyErr_Format(PyExc_TypeError, "%s() takes at most %d positional arguments (%zd given)",
                     row->name, row->arity + row->extra_count, count);
        return -1;
    }
    static PyObject *const defaults[OPMPY_SLOT_COUNT];
    memcpy(slots, defaults, sizeof defaults);
    uint32_t given = 0;
    for (int k = 0; k < count; k++)
        given |= fill(slots, k < row->arity ? k : OPMPY_EXTRAS + k - row->arity, args[k]);
    for (Py_ssize_t k = 0; keywords && k < PyTuple_GET_SIZE(keywords); k++) {
        const int slot = slot_named(row, parameters->names, PyTuple_GET_ITEM(keywords, k));
        if (slot < 0)
            return -1;
        if (given >> slot & 1) {
            PyErr_Format(PyExc_TypeError, "%s() got multiple values for argument %R", row->name,
                         parameters->names[slot]);
            return -1;
        }
        given |= fill(slots, slot, args[count + k]);
    }
    for (uint32_t left = parameters->required; left; left &= left - 1) {
        if (!slots[__builtin_ctz(left)]) {
            PyErr_Format(PyExc_TypeError, "%s() needs a value for %R", row->name,
                         parameters->names[__builtin_ctz(left)]);
            return -1;
        }
    }
    return 0;
}

static int read_int(const opm_op *row, const char *name, PyObject *object, int64_t *value) {
    if (PyBool_Check(object) || !PyIndex_Check(object)) {
        PyErr_Format(PyExc_TypeError, "%s: %s must be an int or a tuple of ints, not %s", row->name,
                     name, Py_TYPE(object)->tp_name);
        return -1;
    }
    *value = PyNumber_AsSsize_t(object, PyExc_ValueError);
    return *value == -1 && PyErr_Occurred() ? -1 : 1;
}

int opmpy_read_ints(const opm_op *row, const char *name, PyObject *object, int64_t *values) {
    const bool is_vector = PyArray_Check(object) && PyArray_NDIM((PyArrayObject *)object) == 1;
    if (!PyTuple_Check(object) && !PyList_Check(object) && !PyRange_Check(object) && !is_vector)
        return read_int(row, name, object, values);
    const Py_ssize_t count = PySequence_Size(object);
    if (count > OPM_MAX_RANK) {
        PyErr_Format(PyExc_ValueError, "%s: %s has %zd entries; the limit is %d", row->name, name,
                     count, OPM_MAX_RANK);
        return -1;
    }
    for (Py_ssize_t k = 0; k < count; k++) {
        PyObject *item = PySequence_GetItem(object, k);
        const int read = item ? read_int(row, name, item, &values[k]) : -1;
        Py_XDECREF(item);
        if (read < 0)
            return -1;
    }
    return (int)count;
}

int opmpy_read_axes(const opm_op *row, PyObject *const *slots, int *list, opm_axes *axes) {
    const int keepdims = slots[OPMPY_KEEPDIMS] ? PyObject_IsTrue(slots[OPMPY_KEEPDIMS]) : 0;
    if (keepdims < 0)
        return -1;
    *axes = (opm_axes){NULL, 0, keepdims};
    PyObject *given = slots[OPMPY_AXIS];
    if (given == Py_None || (!given && row->kind != OPM_ALONG_AXIS))
        return 0;
    int64_t values[OPM_MAX_RANK];
    values[0] = -1;
    axes->list = list;
    axes->count = given ? opmpy_read_ints(row, "axis", given, values) : 1;
    for (int k = 0; k < axes->count; k++) {
        if (values[k] < INT_MIN || values[k] > INT_MAX) {
            PyErr_Format(PyExc_ValueError, "%s: axis %lld is out of range", row->name,
                         (long long)values[k]);
            return -1;
        }
        list[k] = (int)values[k];
    }
    return axes->count < 0 ? -1 : 0;
}
