/* opmill.Rng: a seed, and a position in its stream. */
#include "binding.h"

PyObject *opmpy_default_rng;

static opm_rng *state_of(PyObject *self) { return &((opmpy_rng *)self)->state; }

static int read_word(const char *name, PyObject *object, uint64_t *word) {
    PyObject *integer = PyNumber_Index(object);
    if (!integer)
        return -1;
    const unsigned long long value = PyLong_AsUnsignedLongLong(integer);
    Py_DECREF(integer);
    if (PyErr_Occurred()) {
        PyErr_Format(PyExc_ValueError, "%s must be from 0 to 2**64 - 1", name);
        return -1;
    }
    *word = value;
    return 0;
}

static int read_seed(PyObject *seed, uint64_t *word) {
    if (seed != Py_None)
        return read_word("seed", seed, word);
    PyObject *urandom = opmpy_import("os", "urandom");
    PyObject *bytes = urandom ? PyObject_CallFunction(urandom, "i", (int)sizeof *word) : NULL;
    const char *entropy = bytes ? PyBytes_AsString(bytes) : NULL;
    if (entropy)
        memcpy(word, entropy, sizeof *word);
    Py_XDECREF(urandom);
    Py_XDECREF(bytes);
    return entropy ? 0 : -1;
}

static PyObject *new_with(opm_rng state) {
    PyObject *self = PyType_GenericAlloc(&opmpy_rng_type, 0);
    if (self)
        *state_of(self) = state;
    return self;
}

static PyObject *new_rng(PyTypeObject *Py_UNUSED(type), PyObject *args, PyObject *keywords) {
    static char *names[] = {"seed", "offset", NULL};
    PyObject *seed = Py_None;
    PyObject *offset = NULL;
    opm_rng state = {0, 0};
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|OO:Rng", names, &seed, &offset) ||
        read_seed(seed, &state.seed) < 0 ||
        (offset && read_word("offset", offset, &state.offset) < 0))
        return NULL;
    return new_with(state);
}

/* `name` is "seed" or "offset". */
static uint64_t *field(PyObject *self, const char *name) {
    return strcmp(name, "seed") == 0 ? &state_of(self)->seed : &state_of(self)->offset;
}

static PyObject *get_field(PyObject *self, void *name) {
    return PyLong_FromUnsignedLongLong(*field(self, name));
}

static int set_field(PyObject *self, PyObject *value, void *name) {
    if (value)
        return read_word(name, value, field(self, name));
    PyErr_Format(PyExc_AttributeError, "%s cannot be deleted", (const char *)name);
    return -1;
}

static PyObject *repr(PyObject *self) {
    return PyUnicode_FromFormat("opmill.Rng(seed=%llu, offset=%llu)",
                                (unsigned long long)state_of(self)->seed,
                                (unsigned long long)state_of(self)->offset);
}

static PyObject *reduce(PyObject *self, PyObject *Py_UNUSED(unused)) {
    return Py_BuildValue("O(KK)", &opmpy_rng_type, (unsigned long long)state_of(self)->seed,
                         (unsigned long long)state_of(self)->offset);
}

static PyObject *claim(PyObject *self, PyObject *count) {
    uint64_t positions = 0;
    if (read_word("count", count, &positions) < 0)
        return NULL;
    const opm_rng before = *state_of(self);
    state_of(self)->offset += positions;
    return new_with(before);
}

static PyGetSetDef attributes[] = {
    {"seed", get_field, set_field, "Which stream.", "seed"},
    {"offset", get_field, set_field, "The position of the next element drawn.", "offset"},
    {0},
};

static PyMethodDef methods[] = {
    {"__reduce__", reduce, METH_NOARGS, NULL},
    {"_claim", claim, METH_O, NULL},
    {0},
};

PyTypeObject opmpy_rng_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "opmill.Rng",
    .tp_doc = "Rng(seed=None, offset=0)\n--\n\n"
              "A position in a Philox stream. Each random call advances it by its element count.\n"
              "With no seed, the operating system picks one.",
    .tp_basicsize = sizeof(opmpy_rng),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = new_rng,
    .tp_repr = repr,
    .tp_getset = attributes,
    .tp_methods = methods,
};
