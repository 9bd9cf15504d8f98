/* What the files of the extension share.
 *
 * The C side takes "plain" operands: NumPy arrays that the library can read where they lie, and
 * Python numbers. A call with any other goes to opmill._foreign, which makes them plain and calls
 * again. Functions that return int give -1, with an exception set, on failure.
 */
#ifndef OPMILL_PYTHON_BINDING_H
#define OPMILL_PYTHON_BINDING_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#define NPY_TARGET_VERSION NPY_2_0_API_VERSION
#define PY_ARRAY_UNIQUE_SYMBOL opmill_numpy_api
#ifndef OPMPY_IMPORTS_NUMPY
#define NO_IMPORT_ARRAY
#endif
#include <numpy/arrayobject.h>

#include <opmill/core.h>

/* What a reader gives for an object that is not plain. */
enum { OPMPY_FOREIGN = 1 };

/* ---- module.c ---- */

/* Raises the library's latest message, as the exception that suits `status`; gives NULL. */
PyObject *opmpy_raise(opm_status status);
/* An attribute of one of the package's Python modules. */
PyObject *opmpy_import(const char *module, const char *name);

/* ---- arguments.c ---- */

/* Where each argument of a call goes. The inputs come first. */
enum {
    OPMPY_EXTRAS = OPM_MAX_INPUTS,
    OPMPY_AXIS = OPMPY_EXTRAS + OPM_MAX_EXTRAS,
    OPMPY_KEEPDIMS,
    OPMPY_SHAPE,
    OPMPY_DTYPE,
    OPMPY_RNG,
    OPMPY_OUT,
    OPMPY_RESULT, /* this and the next are only for op.grad */
    OPMPY_WRT,
    OPMPY_SLOT_COUNT
};

typedef struct opmpy_parameters {
    PyObject *names[OPMPY_SLOT_COUNT]; /* interned; NULL where the op has no such parameter */
    uint32_t required;                 /* a bit per slot */
} opmpy_parameters;

typedef struct opmpy_op {
    PyObject ob_base;
    vectorcallfunc vectorcall;
    PyObject *weak_references; /* torch.compile keeps one */
    const opm_op *row;
    PyObject *registry; /* its pack's, which like its code is never freed; NULL for a built-in */
    opmpy_parameters parameters;
    opmpy_parameters grad_parameters;
    uint32_t latest_dtypes; /* of the inputs of the latest call that was planned, packed */
    opm_dtype latest_result;
    /* What the latest flat call took and gave. NumPy's own descriptors are never freed. */
    struct {
        const struct opm_variant *variant;
        PyArray_Descr *input;
        PyArray_Descr *output;
    } flat;
} opmpy_op;

int opmpy_name_parameters(const opm_op *row, bool for_grad, opmpy_parameters *parameters);
/* Fills `slots` with borrowed references; NULL means the default. */
int opmpy_sort_arguments(const opm_op *row, const opmpy_parameters *parameters,
                         PyObject *const *args, Py_ssize_t count, PyObject *keywords,
                         PyObject **slots);
/* Reads an int or a sequence of up to OPM_MAX_RANK; gives how many. */
int opmpy_read_ints(const opm_op *row, const char *name, PyObject *object, int64_t *values);
int opmpy_read_axes(const opm_op *row, PyObject *const *slots, int *list, opm_axes *axes);

/* ---- dtypes.c ---- */

/* A new reference. */
PyArray_Descr *opmpy_descr_of(opm_dtype dtype);
/* These give 0, OPMPY_FOREIGN or -1. */
int opmpy_read_descr(const opm_op *row, const char *name, PyArray_Descr *descr, opm_dtype *dtype);
int opmpy_read_dtype(const opm_op *row, PyObject *object, opm_dtype *dtype);

/* ---- operand.c ---- */

typedef struct opmpy_operand {
    opm_tensor tensor;
    opm_number number;
    int64_t size;
    int64_t shape[OPM_MAX_RANK];
    int64_t strides[OPM_MAX_RANK];
} opmpy_operand;

int opmpy_read_number(const opm_op *row, const char *name, PyObject *object, opm_number *number);
/* These give 0, OPMPY_FOREIGN or -1. */
int opmpy_read_array(const opm_op *row, const char *name, PyObject *object, opmpy_operand *to);
int opmpy_read_output(const opm_op *row, PyObject *object, opmpy_operand *to);
int opmpy_read_input(const opm_op *row, const char *name, PyObject *object, opmpy_operand *to);
/* `strides` are in elements, or NULL for row-major. NULL `data` allocates. */
PyObject *opmpy_new_array(opm_dtype dtype, int rank, const int64_t *shape, const int64_t *strides,
                          void *data, int flags);
PyObject *opmpy_store_numbers(PyObject *module, PyObject *args);

/* ---- request.c ---- */

typedef struct opmpy_request {
    const opm_op *row;
    PyObject *slots[OPMPY_SLOT_COUNT];
    const opm_tensor *inputs[OPM_MAX_INPUTS];
    const opm_number *numbers[OPM_MAX_EXTRAS];
    opm_options options;
    bool dtype_given;
    opm_dtype dtype;
    int rank; /* of the `shape` argument; -1 if there is none */
    int64_t shape[OPM_MAX_RANK];
    opm_number extras[OPM_MAX_EXTRAS];
    int axes[OPM_MAX_RANK];
    opmpy_operand output;
    opmpy_operand operands[OPM_MAX_INPUTS];
} opmpy_request;

/* These give 0, OPMPY_FOREIGN or -1. The first reads sorted slots, all but `out`. */
int opmpy_read_inputs(opmpy_request *self);
int opmpy_read_request(opmpy_request *self, const opmpy_op *op, PyObject *const *args,
                       Py_ssize_t count, PyObject *keywords);

/* ---- call.c ---- */

/* Releasing the GIL costs little beside a call of this many elements, even the simplest. */
enum { OPMPY_WORTH_RELEASING = 1 << 14 };

int opmpy_plan_request(const opmpy_request *self, opm_plan *plan);
/* Gives (op, inputs, keywords) to the Python side, and then `dz` unless it is NULL. */
PyObject *opmpy_call_foreign(opmpy_op *op, PyObject *const *slots, PyObject *dz);
PyObject *opmpy_call(PyObject *callable, PyObject *const *args, size_t count, PyObject *keywords);
PyObject *opmpy_call_chunk(PyObject *op, PyObject *const *args, Py_ssize_t count,
                           PyObject *keywords);
PyObject *opmpy_plan(PyObject *op, PyObject *const *args, Py_ssize_t count, PyObject *keywords);

/* ---- flat_call.c ---- */

bool opmpy_has_flat_calls(const opm_op *row);
/* Gives opmpy_call whatever is not a small call on contiguous arrays of one shape. */
PyObject *opmpy_call_flat(PyObject *callable, PyObject *const *args, size_t count,
                          PyObject *keywords);

/* ---- grad.c ---- */

PyObject *opmpy_grad(PyObject *callable, PyObject *const *args, Py_ssize_t count,
                     PyObject *keywords);

/* ---- op.c ---- */

extern PyTypeObject opmpy_op_type;
PyObject *opmpy_new_op(const opm_op *row, PyObject *registry);

/* ---- rng.c ---- */

typedef struct opmpy_rng {
    PyObject ob_base;
    opm_rng state;
} opmpy_rng;

extern PyTypeObject opmpy_rng_type;
extern PyObject *opmpy_default_rng;

/* ---- dlpack.c ---- */

PyObject *opmpy_view_capsule(PyObject *module, PyObject *capsule);

#endif
