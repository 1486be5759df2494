/* The module `opcount._kernel` and its type Kernel. `opcount/_kernel.pyi` documents both. */
#include "binding/binding.h"

#include "field/field.h"
#include "machine/cpu.h"

#if defined(__clang__)
#define COMPILER "clang " __clang_version__
#else
#define COMPILER "gcc " __VERSION__
#endif

PyObject *raise_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    PyObject *message = PyUnicode_FromFormatV(format, arguments);
    va_end(arguments);
    PyObject *errors = message ? PyImport_ImportModule("opcount.errors") : NULL;
    PyObject *type = errors ? PyObject_GetAttrString(errors, "OpcountError") : NULL;
    if (type)
        PyErr_SetObject(type, message);
    Py_XDECREF(type);
    Py_XDECREF(errors);
    Py_XDECREF(message);
    return NULL;
}

void free_object(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    PyObject_Free(self);
    Py_DECREF(type);
}

bool backend_is_available(const char *name) {
    if (!strcmp(name, "adx"))
        return field_backend_available(FIELD_ADX);
    if (!strcmp(name, "ifma"))
        return field_backend_available(FIELD_ADX) && cpu_has_ifma();
    return !strcmp(name, "portable") || !strcmp(name, "ifma-emulated") || !strcmp(name, "counting");
}

static PyObject *kernel_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    PyObject *parts;
    const char *backend;
    if (keywords)
        return raise_error("Kernel takes no keywords");
    if (!PyArg_ParseTuple(arguments, "O!s", &PyDict_Type, &parts, &backend))
        return NULL;
    if (!backend_is_available(backend))
        return raise_error("this CPU has no back end '%s'", backend);
    kernel_object *k = (kernel_object *)PyType_GenericAlloc(type, 0);
    if (!k)
        return NULL;
    k->types = PyType_GetModuleState(type);
    k->runtime.has_sha = strcmp(backend, "portable") && cpu_has_sha();
    k->table = PyDict_New();
    if (!k->table || !build_kernel(k, parts, backend))
        Py_CLEAR(k);
    return (PyObject *)k;
}

static void kernel_free(PyObject *self) {
    kernel_object *k = (kernel_object *)self;
    Py_XDECREF(k->table);
    free_allocations(k);
    runtime_free(&k->runtime);
    free_object(self);
}

static PyObject *kernel_call(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    invocation v;
    PyObject *result = invoke((kernel_object *)self, arguments, count, &v);
    release_invocation(&v);
    return result;
}

static PyObject *kernel_seed(PyObject *self, PyObject *seed) {
    uint64_t word = PyLong_AsUnsignedLongLong(seed);
    if (PyErr_Occurred())
        return NULL;
    ((kernel_object *)self)->runtime.generator = (generator){word, 0};
    Py_RETURN_NONE;
}

static PyObject *kernel_instructions(PyObject *self, PyObject *Py_UNUSED(unused)) {
    return PyDict_Keys(((kernel_object *)self)->table);
}

static PyMethodDef kernel_methods[] = {
    {"call", (PyCFunction)(void (*)(void))kernel_call, METH_FASTCALL, NULL},
    {"bigint", value_from_int, METH_O, NULL},
    {"bytes", value_from_bytes, METH_O, NULL},
    {"seed", kernel_seed, METH_O, NULL},
    {"tape", new_tape, METH_NOARGS, NULL},
    {"instructions", kernel_instructions, METH_NOARGS, NULL},
    {0},
};

static PyType_Slot kernel_slots[] = {
    {Py_tp_new, kernel_new}, {Py_tp_dealloc, kernel_free}, {Py_tp_methods, kernel_methods}, {0}};

PyType_Spec kernel_type = {"opcount._kernel.Kernel", sizeof(kernel_object), 0,
                           Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE, kernel_slots};

static PyObject *has_backend(PyObject *Py_UNUSED(module), PyObject *name) {
    const char *text = PyUnicode_AsUTF8AndSize(name, NULL);
    return text ? PyBool_FromLong(backend_is_available(text)) : NULL;
}

static bool add_type(PyObject *module, PyType_Spec *description, PyTypeObject **type) {
    *type = (PyTypeObject *)PyType_FromModuleAndSpec(module, description, NULL);
    return *type && PyModule_AddType(module, *type) == 0;
}

static int execute_module(PyObject *module) {
    module_state *types = PyModule_GetState(module);
    if (!add_type(module, &kernel_type, &types->kernel) || !add_type(module, &value_type, &types->value) ||
        !add_type(module, &tape_type, &types->tape))
        return -1;
    return PyModule_AddStringConstant(module, "COMPILER", COMPILER);
}

static PyMethodDef module_methods[] = {{"has_backend", has_backend, METH_O, NULL}, {0}};
static PyModuleDef_Slot module_slots[] = {{Py_mod_exec, execute_module}, {0}};

static PyModuleDef module_definition = {PyModuleDef_HEAD_INIT, .m_name = "opcount._kernel",
                                        .m_size = sizeof(module_state), .m_methods = module_methods,
                                        .m_slots = module_slots};

PyMODINIT_FUNC PyInit__kernel(void) {
    return PyModuleDef_Init(&module_definition);
}
