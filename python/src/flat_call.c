/* The commonest small call, as the library's flat one: contiguous arrays of one shape and dtype,
 * then floats, and perhaps `out`. Anything else, and every refusal but the library's, is call.c's.
 */
#include "binding.h"

#include <opmill/kernel.h>

bool opmpy_has_flat_calls(const opm_op *row) {
    bool has = row->arity > 0 && row->kind != OPM_ALONG_AXIS && !row->random && !row->output_chosen;
    for (int k = 0; k < row->arity; k++)
        has = has && row->inputs[k].has_op_dtype && !row->inputs[k].table;
    return has;
}

static bool is_plain(PyObject *object, const PyArray_Descr *descr, int flags) {
    return PyArray_CheckExact(object) && PyArray_DESCR((PyArrayObject *)object) == descr &&
           PyArray_CHKFLAGS((PyArrayObject *)object, flags);
}

static bool has_shape_of(PyObject *object, PyArrayObject *model) {
    PyArrayObject *array = (PyArrayObject *)object;
    bool same = PyArray_NDIM(array) == PyArray_NDIM(model);
    for (int axis = 0; same && axis < PyArray_NDIM(model); axis++)
        same = PyArray_DIM(array, axis) == PyArray_DIM(model, axis);
    return same;
}

/* Notes the variant for a descriptor, if that is NumPy's own for a dtype that the op takes. */
static bool learn_dtype(opmpy_op *op, PyArray_Descr *descr) {
    opm_dtype dtype = OPM_BOOL;
    if (descr->type_num > NPY_DOUBLE && descr->type_num != NPY_HALF)
        return false;
    if (opmpy_read_descr(op->row, "", descr, &dtype) != 0)
        return false;
    const opm_variant *variant = op->row->variants[dtype];
    if (!variant || variant->output_dtype == OPM_BF16)
        return false;
    /* The binding keeps a reference to each. */
    PyArray_Descr *input = opmpy_descr_of(dtype);
    PyArray_Descr *output = opmpy_descr_of(variant->output_dtype);
    Py_DECREF(input);
    Py_DECREF(output);
    if (input != descr)
        return false;
    op->flat.variant = variant;
    op->flat.input = input;
    op->flat.output = output;
    return true;
}

static bool read_extras(const opm_op *row, PyObject *const *given, Py_ssize_t count,
                        opm_number *extras) {
    for (int k = 0; k < row->extra_count; k++) {
        const opm_param *param = &row->extras[k];
        if (k < count && PyFloat_CheckExact(given[k]))
            extras[k] = opm_float(PyFloat_AS_DOUBLE(given[k]));
        else if (k >= count && param->default_kind == OPM_DEFAULT_VALUE &&
                 (param->default_value.dtype != OPM_F64 || isfinite(param->default_value.as.f)))
            extras[k] = param->default_value;
        else
            return false;
    }
    return count <= row->extra_count;
}

/* The element count, or 0 if the inputs do not suit. */
static size_t read_inputs(opmpy_op *op, PyObject *const *args, const void **inputs) {
    PyArrayObject *model = (PyArrayObject *)args[0];
    if (!PyArray_CheckExact(args[0]) || PyArray_NDIM(model) < 1 ||
        PyArray_NDIM(model) > OPM_MAX_RANK)
        return 0;
    size_t count = 1;
    for (int axis = 0; axis < PyArray_NDIM(model); axis++)
        count *= (size_t)PyArray_DIM(model, axis);
    if (count >= OPMPY_WORTH_RELEASING ||
        (PyArray_DESCR(model) != op->flat.input && !learn_dtype(op, PyArray_DESCR(model))))
        return 0;
    for (int k = 0; k < op->row->arity; k++) {
        if (!is_plain(args[k], op->flat.input, NPY_ARRAY_C_CONTIGUOUS) ||
            (k && !has_shape_of(args[k], model)))
            return 0;
        inputs[k] = PyArray_DATA((PyArrayObject *)args[k]);
    }
    return count;
}

static bool is_only_out(const opmpy_op *op, PyObject *keywords, PyObject *const *values,
                        PyArrayObject *model) {
    return PyTuple_GET_SIZE(keywords) == 1 && op->row->kind == OPM_ELEMENTWISE &&
           PyTuple_GET_ITEM(keywords, 0) == op->parameters.names[OPMPY_OUT] &&
           is_plain(values[0], op->flat.output, NPY_ARRAY_C_CONTIGUOUS | NPY_ARRAY_WRITEABLE) &&
           has_shape_of(values[0], model);
}

PyObject *opmpy_call_flat(PyObject *callable, PyObject *const *args, size_t flagged_count,
                          PyObject *keywords) {
    opmpy_op *op = (opmpy_op *)callable;
    const opm_op *row = op->row;
    const Py_ssize_t given = PyVectorcall_NARGS(flagged_count);
    const void *inputs[OPM_MAX_INPUTS];
    opm_number extras[OPM_MAX_EXTRAS];
    const size_t count = given >= row->arity ? read_inputs(op, args, inputs) : 0;
    if (!count || !read_extras(row, args + row->arity, given - row->arity, extras) ||
        (keywords && !is_only_out(op, keywords, args + given, (PyArrayObject *)args[0])))
        return opmpy_call(callable, args, flagged_count, keywords);

    const opm_variant *variant = op->flat.variant;
    PyArray_Descr *descr = op->flat.output;
    if (row->kind == OPM_REDUCTION) {
        opm_value total;
        const opm_status status = opm_call_flat(row, variant, count, inputs, &total, extras, NULL);
        return status == OPM_OK ? PyArray_Scalar(&total, descr, NULL) : opmpy_raise(status);
    }
    PyArrayObject *model = (PyArrayObject *)args[0];
    PyObject *out =
        keywords
            ? Py_NewRef(args[given])
            : PyArray_NewFromDescr(&PyArray_Type, (PyArray_Descr *)Py_NewRef(descr),
                                   PyArray_NDIM(model), PyArray_DIMS(model), NULL, NULL, 0, NULL);
    const opm_status status = out ? opm_call_flat(row, variant, count, inputs,
                                                  PyArray_DATA((PyArrayObject *)out), extras, NULL)
                                  : OPM_OK;
    if (status != OPM_OK)
        Py_SETREF(out, opmpy_raise(status));
    return out;
}
