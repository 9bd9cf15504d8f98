/* opmill._core: the registry's rows, and the library's settings. */
#define OPMPY_IMPORTS_NUMPY
#include "binding.h"

#include <dlfcn.h>

#include <opmill/kernel.h>

PyObject *opmpy_raise(opm_status status) {
    PyObject *type = status == OPM_ERROR_DTYPE    ? PyExc_TypeError
                     : status == OPM_ERROR_MEMORY ? PyExc_MemoryError
                                                  : PyExc_ValueError;
    return PyErr_Format(type, "%s", opm_last_error());
}

PyObject *opmpy_import(const char *module, const char *name) {
    PyObject *found = PyImport_ImportModule(module);
    PyObject *attribute = found ? PyObject_GetAttrString(found, name) : NULL;
    Py_XDECREF(found);
    return attribute;
}

static PyObject *none_or_raise(opm_status status) {
    return status == OPM_OK ? Py_NewRef(Py_None) : opmpy_raise(status);
}

static PyObject *target(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(unused)) {
    const char *name = opm_target();
    return name ? PyUnicode_FromString(name) : opmpy_raise(OPM_ERROR_TARGET);
}

static PyObject *targets(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(unused)) {
    PyObject *names = PyList_New(0);
    for (size_t k = 0; names && opm_target_at(k); k++) {
        PyObject *name = PyUnicode_FromString(opm_target_at(k));
        if (!name || PyList_Append(names, name) < 0)
            Py_CLEAR(names);
        Py_XDECREF(name);
    }
    return names;
}

static PyObject *set_target(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name = NULL;
    return PyArg_ParseTuple(args, "z:set_target", &name) ? none_or_raise(opm_set_target(name))
                                                         : NULL;
}

static PyObject *threads(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(unused)) {
    return PyLong_FromLong(opm_threads());
}

static PyObject *set_threads(PyObject *Py_UNUSED(module), PyObject *args) {
    int count = 0;
    return PyArg_ParseTuple(args, "i:set_threads", &count) ? none_or_raise(opm_set_threads(count))
                                                           : NULL;
}

static PyObject *library_path(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(unused)) {
    Dl_info found;
    if (!dladdr(opm_version(), &found))
        return PyErr_Format(PyExc_OSError, "the loader does not know where libopmill is");
    return PyUnicode_DecodeFSDefault(found.dli_fname);
}

/* `rows` is a pack's, or NULL for the library's. */
static PyObject *new_ops(const opm_registry *rows, size_t count, PyObject *registry) {
    PyObject *ops = PyTuple_New((Py_ssize_t)count);
    for (size_t k = 0; ops && k < count; k++) {
        PyObject *op = opmpy_new_op(rows ? rows->ops[k] : opm_op_at(k), registry);
        if (op)
            PyTuple_SET_ITEM(ops, (Py_ssize_t)k, op);
        else
            Py_CLEAR(ops);
    }
    return ops;
}

static PyObject *open_pack(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *path = NULL;
    PyObject *registry = NULL;
    const opm_pack *pack = NULL;
    if (!PyArg_ParseTuple(args, "yO:open_pack", &path, &registry))
        return NULL;
    const opm_status status = opm_open_pack(path, &pack);
    return status == OPM_OK ? new_ops(&pack->registry, pack->registry.count, registry)
                            : opmpy_raise(status);
}

static PyMethodDef functions[] = {
    {"target", target, METH_NOARGS, "target()\n--\n\nThe instruction set that calls use."},
    {"targets", targets, METH_NOARGS,
     "targets()\n--\n\nThe targets that this build and CPU can run, best first."},
    {"set_target", set_target, METH_VARARGS,
     "set_target(name, /)\n--\n\nPicks one of targets() for the whole process; None, the best."},
    {"threads", threads, METH_NOARGS, "threads()\n--\n\nThe most threads that one call may use."},
    {"set_threads", set_threads, METH_VARARGS,
     "set_threads(count, /)\n--\n\nSets threads() for the whole process; 0 restores the default."},
    {"library_path", library_path, METH_NOARGS, NULL},
    {"open_pack", open_pack, METH_VARARGS, NULL},
    {"store_numbers", opmpy_store_numbers, METH_VARARGS, NULL},
    {"view_capsule", opmpy_view_capsule, METH_O, NULL},
    {0},
};

static int add_rows(PyObject *module) {
    PyObject *rows = new_ops(NULL, opm_op_count(), NULL);
    const int added = PyModule_AddObjectRef(module, "ROWS", rows);
    Py_XDECREF(rows);
    return added;
}

PyMODINIT_FUNC PyInit__core(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "opmill._core", .m_size = -1,
                                     .m_methods = functions};
    import_array();
    PyObject *module = PyModule_Create(&definition);
    if (!module || PyModule_AddType(module, &opmpy_op_type) < 0 ||
        PyModule_AddType(module, &opmpy_rng_type) < 0 || add_rows(module) < 0 ||
        !(opmpy_default_rng = PyObject_CallNoArgs((PyObject *)&opmpy_rng_type)) ||
        PyModule_AddObjectRef(module, "DEFAULT_RNG", opmpy_default_rng) < 0 ||
        PyModule_AddStringConstant(module, "VERSION", opm_version()) < 0)
        Py_CLEAR(module);
    return module;
}
