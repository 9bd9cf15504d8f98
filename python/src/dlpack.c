/* A DLPack capsule as a NumPy view. numpy.from_dlpack has no bf16, and takes no bare capsule. */
#include "binding.h"

/* DLPack's ABI, major version 1. */
enum { DL_CPU = 1, DL_CUDA_HOST = 3, DL_ROCM_HOST = 11 };
enum { DL_INT = 0, DL_UINT = 1, DL_FLOAT = 2, DL_BFLOAT = 4, DL_BOOL = 6 };
enum { DL_READ_ONLY = 1, DL_COPIED = 2 };

typedef struct dl_tensor {
    void *data;
    int32_t device_type;
    int32_t device_id;
    int32_t rank;
    uint8_t code;
    uint8_t bits;
    uint16_t lanes;
    int64_t *shape;
    int64_t *strides;
    uint64_t byte_offset;
} dl_tensor;

typedef struct dl_versioned {
    uint32_t major;
    uint32_t minor;
    void *context;
    void (*deleter)(struct dl_versioned *);
    uint64_t flags;
    dl_tensor tensor;
} dl_versioned;

static opm_dtype dtype_of(const dl_tensor *tensor) {
    static const uint8_t codes[OPM_DTYPE_COUNT] = {
        [OPM_BOOL] = DL_BOOL, [OPM_I8] = DL_INT,    [OPM_I16] = DL_INT,     [OPM_I32] = DL_INT,
        [OPM_I64] = DL_INT,   [OPM_U8] = DL_UINT,   [OPM_U16] = DL_UINT,    [OPM_U32] = DL_UINT,
        [OPM_U64] = DL_UINT,  [OPM_F16] = DL_FLOAT, [OPM_BF16] = DL_BFLOAT, [OPM_F32] = DL_FLOAT,
        [OPM_F64] = DL_FLOAT,
    };
    opm_dtype dtype = OPM_BOOL;
    while (dtype < OPM_DTYPE_COUNT && (tensor->lanes != 1 || tensor->code != codes[dtype] ||
                                       tensor->bits != 8 * opm_dtype_size(dtype)))
        dtype++;
    return dtype;
}

static PyObject *view(const dl_tensor *tensor, bool writable) {
    const int device = tensor->device_type;
    const opm_dtype dtype = dtype_of(tensor);
    if (device != DL_CPU && device != DL_CUDA_HOST && device != DL_ROCM_HOST)
        return PyErr_Format(PyExc_ValueError, "is on DLPack device %d, not the CPU", device);
    if (dtype == OPM_DTYPE_COUNT)
        return PyErr_Format(PyExc_TypeError,
                            "has an unsupported dtype (DLPack type %d, of %d bits)", tensor->code,
                            tensor->bits);
    if (tensor->rank < 0 || tensor->rank > OPM_MAX_RANK)
        return PyErr_Format(PyExc_ValueError, "has rank %d; the limit is 0 to %d", tensor->rank,
                            OPM_MAX_RANK);
    bool empty = false;
    for (int axis = 0; axis < tensor->rank; axis++)
        empty = empty || tensor->shape[axis] == 0;
    if (empty)
        return opmpy_new_array(dtype, tensor->rank, tensor->shape, NULL, NULL, 0);
    if (!tensor->data)
        return PyErr_Format(PyExc_ValueError, "has no memory behind it");
    return opmpy_new_array(dtype, tensor->rank, tensor->shape, tensor->strides,
                           (char *)tensor->data + tensor->byte_offset,
                           writable ? NPY_ARRAY_WRITEABLE : 0);
}

/* The view keeps the capsule, unconsumed, so the capsule's own destructor frees the tensor.
 * A message lacks its subject, which the caller knows. */
PyObject *opmpy_view_capsule(PyObject *Py_UNUSED(module), PyObject *capsule) {
    PyObject *array = NULL;
    if (PyCapsule_IsValid(capsule, "dltensor")) {
        array = view(PyCapsule_GetPointer(capsule, "dltensor"), true);
    } else {
        const char *name = "dltensor_versioned";
        const dl_versioned *held =
            PyCapsule_IsValid(capsule, name) ? PyCapsule_GetPointer(capsule, name) : NULL;
        if (!held || held->major != 1)
            return PyErr_Format(PyExc_TypeError, "gave no DLPack 1 capsule");
        array = view(&held->tensor, !(held->flags & (DL_READ_ONLY | DL_COPIED)));
    }
    if (array && !PyArray_CHKFLAGS((PyArrayObject *)array, NPY_ARRAY_OWNDATA) &&
        PyArray_SetBaseObject((PyArrayObject *)array, Py_NewRef(capsule)) < 0)
        Py_CLEAR(array);
    return array;
}
