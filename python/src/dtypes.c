/* NumPy's dtypes as the library's, and back. */
#include "binding.h"

static const int type_numbers[OPM_DTYPE_COUNT] = {
    [OPM_BOOL] = NPY_BOOL,  [OPM_I8] = NPY_INT8,  [OPM_I16] = NPY_INT16,  [OPM_I32] = NPY_INT32,
    [OPM_I64] = NPY_INT64,  [OPM_U8] = NPY_UINT8, [OPM_U16] = NPY_UINT16, [OPM_U32] = NPY_UINT32,
    [OPM_U64] = NPY_UINT64, [OPM_F16] = NPY_HALF, [OPM_F32] = NPY_FLOAT,  [OPM_F64] = NPY_DOUBLE,
};

PyArray_Descr *opmpy_descr_of(opm_dtype dtype) {
    static PyArray_Descr *descrs[OPM_DTYPE_COUNT];
    if (!descrs[dtype])
        descrs[dtype] = dtype == OPM_BF16 ? (PyArray_Descr *)opmpy_import("opmill._dtypes", "BF16")
                                          : PyArray_DescrFromType(type_numbers[dtype]);
    Py_XINCREF((PyObject *)descrs[dtype]);
    return descrs[dtype];
}

/* 1, 0 or -1. */
static int is_bf16(PyArray_Descr *descr) {
    if (PyDataType_ELSIZE(descr) != 2)
        return 0;
    PyArray_Descr *bf16 = opmpy_descr_of(OPM_BF16);
    if (!bf16)
        return -1;
    const bool same = PyArray_EquivTypes(descr, bf16);
    Py_DECREF(bf16);
    return same;
}

int opmpy_read_descr(const opm_op *row, const char *name, PyArray_Descr *descr, opm_dtype *dtype) {
    if (!PyArray_ISNBO(descr->byteorder))
        return OPMPY_FOREIGN;
    const int type = descr->type_num;
    if (PyTypeNum_ISINTEGER(type)) {
        /* By size, as long and long long are different types of one width. */
        const int doublings = __builtin_ctz((unsigned)PyDataType_ELSIZE(descr));
        *dtype = (opm_dtype)((PyTypeNum_ISSIGNED(type) ? OPM_I8 : OPM_U8) + doublings);
        return 0;
    }
    if (type == NPY_FLOAT || type == NPY_DOUBLE || type == NPY_HALF || type == NPY_BOOL) {
        *dtype = type == NPY_FLOAT    ? OPM_F32
                 : type == NPY_DOUBLE ? OPM_F64
                 : type == NPY_HALF   ? OPM_F16
                                      : OPM_BOOL;
        return 0;
    }
    *dtype = OPM_BF16;
    const int found = is_bf16(descr);
    if (found == 0)
        PyErr_Format(PyExc_TypeError,
                     "%s: %s is %S; opmill takes bool, integers and floats of up to 64 bits",
                     row->name, name, descr);
    return found == 1 ? 0 : -1;
}

int opmpy_read_dtype(const opm_op *row, PyObject *object, opm_dtype *dtype) {
    const bool is_text = PyUnicode_Check(object);
    for (*dtype = OPM_BOOL; is_text && *dtype < OPM_DTYPE_COUNT; ++*dtype) {
        if (PyUnicode_CompareWithASCIIString(object, opm_dtype_name(*dtype)) == 0)
            return 0;
    }
    if (!is_text && !PyType_Check(object) && !PyArray_DescrCheck(object))
        return OPMPY_FOREIGN;
    PyArray_Descr *descr = NULL;
    if (!PyArray_DescrConverter(object, &descr))
        return -1;
    const int read = opmpy_read_descr(row, "dtype", descr, dtype);
    Py_DECREF(descr);
    if (read == OPMPY_FOREIGN)
        PyErr_Format(PyExc_TypeError, "%s: dtype must have this machine's byte order", row->name);
    return read ? -1 : 0;
}
