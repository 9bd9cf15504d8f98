/* NumPy arrays and Python numbers as the library's tensors, and new arrays. */
#include "binding.h"

static int read_integer(const opm_op *row, const char *name, PyObject *object, opm_number *number) {
    int overflow = 0;
    *number = opm_int(PyLong_AsLongLongAndOverflow(object, &overflow));
    if (!overflow)
        return 0;
    *number = opm_uint(PyLong_AsUnsignedLongLong(object));
    if (!PyErr_Occurred())
        return 0;
    PyErr_Clear();
    /* Past 64 bits only a float can take it, so it must not round back to INT64_MIN. */
    *number = opm_float(PyLong_AsDouble(object));
    if (!PyErr_Occurred() && number->as.f != -0x1p63)
        return 0;
    PyErr_Format(PyExc_ValueError, "%s: %s is an int that is out of range", row->name, name);
    return -1;
}

static int read_python_number(const opm_op *row, const char *name, PyObject *object,
                              opm_number *number) {
    if (PyFloat_CheckExact(object))
        *number = opm_float(PyFloat_AS_DOUBLE(object));
    else if (PyBool_Check(object))
        *number = (opm_number){OPM_BOOL, {.u = object == Py_True}};
    else
        return PyLong_CheckExact(object) ? read_integer(row, name, object, number) : OPMPY_FOREIGN;
    return 0;
}

int opmpy_read_number(const opm_op *row, const char *name, PyObject *object, opm_number *number) {
    int read = read_python_number(row, name, object, number);
    if (read != OPMPY_FOREIGN)
        return read;
    PyObject *convert = opmpy_import("opmill._operands", "as_number");
    PyObject *plain = convert ? PyObject_CallOneArg(convert, object) : NULL;
    read = plain ? read_python_number(row, name, plain, number) : -1;
    Py_XDECREF(convert);
    Py_XDECREF(plain);
    if (read == OPMPY_FOREIGN)
        PyErr_Format(PyExc_TypeError, "%s: %s must be a real number, not %s", row->name, name,
                     Py_TYPE(object)->tp_name);
    return read ? -1 : 0;
}

int opmpy_read_array(const opm_op *row, const char *name, PyObject *object, opmpy_operand *to) {
    if (!PyArray_CheckExact(object))
        return OPMPY_FOREIGN;
    PyArrayObject *array = (PyArrayObject *)object;
    const int rank = PyArray_NDIM(array);
    to->tensor = (opm_tensor){PyArray_DATA(array), OPM_BOOL, rank, to->shape, NULL};
    const int read = opmpy_read_descr(row, name, PyArray_DESCR(array), &to->tensor.dtype);
    /* The library refuses a rank that is too high before it looks at the shape. */
    to->size = 1;
    if (read || rank > OPM_MAX_RANK)
        return read;
    for (int axis = 0; axis < rank; axis++)
        to->size *= to->shape[axis] = PyArray_DIM(array, axis);
    if (PyArray_IS_C_CONTIGUOUS(array))
        return 0;
    const npy_intp item = PyArray_ITEMSIZE(array);
    to->tensor.strides = to->strides;
    for (int axis = 0; axis < rank; axis++) {
        if (PyArray_STRIDE(array, axis) % item && to->shape[axis] > 1)
            return OPMPY_FOREIGN;
        to->strides[axis] = PyArray_STRIDE(array, axis) / item;
    }
    return 0;
}

int opmpy_read_output(const opm_op *row, PyObject *object, opmpy_operand *to) {
    const int read = opmpy_read_array(row, "out", object, to);
    if (read || PyArray_ISWRITEABLE((PyArrayObject *)object))
        return read;
    PyErr_Format(PyExc_ValueError, "%s: out is read-only", row->name);
    return -1;
}

int opmpy_read_input(const opm_op *row, const char *name, PyObject *object, opmpy_operand *to) {
    if (PyArray_CheckExact(object))
        return opmpy_read_array(row, name, object, to);
    to->tensor = opm_scalar(&to->number);
    return read_python_number(row, name, object, &to->number);
}

PyObject *opmpy_new_array(opm_dtype dtype, int rank, const int64_t *shape, const int64_t *strides,
                          void *data, int flags) {
    npy_intp extents[OPM_MAX_RANK];
    npy_intp steps[OPM_MAX_RANK];
    PyArray_Descr *descr = opmpy_descr_of(dtype);
    if (!descr)
        return NULL;
    for (int axis = 0; axis < rank; axis++) {
        extents[axis] = (npy_intp)shape[axis];
        /* Unsigned, as NumPy is yet to refuse a size that overflows. */
        if (strides)
            steps[axis] = (npy_intp)((uint64_t)strides[axis] * (uint64_t)PyDataType_ELSIZE(descr));
    }
    return PyArray_NewFromDescr(&PyArray_Type, descr, rank, extents, strides ? steps : NULL, data,
                                flags, NULL);
}

PyObject *opmpy_store_numbers(PyObject *Py_UNUSED(module), PyObject *args) {
    opmpy_op *op = NULL;
    PyObject *numbers = NULL;
    PyObject *wanted = NULL;
    opm_dtype dtype = OPM_BOOL;
    if (!PyArg_ParseTuple(args, "O!O!O!", &opmpy_op_type, &op, &PyTuple_Type, &numbers,
                          &PyArrayDescr_Type, &wanted) ||
        opmpy_read_dtype(op->row, wanted, &dtype) < 0)
        return NULL;
    const int64_t count = PyTuple_GET_SIZE(numbers);
    PyObject *array = opmpy_new_array(dtype, 1, &count, NULL, NULL, 0);
    for (Py_ssize_t k = 0; array && k < count; k++) {
        opm_number number;
        if (opmpy_read_number(op->row, "a list's item", PyTuple_GET_ITEM(numbers, k), &number) < 0)
            Py_CLEAR(array);
        else if (opm_store_number(number, dtype, PyArray_GETPTR1((PyArrayObject *)array, k)))
            Py_SETREF(array, opmpy_raise(OPM_ERROR_ARGUMENT));
    }
    return array;
}
