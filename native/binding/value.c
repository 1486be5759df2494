/* Opaque values, and the two kinds that convert to and from Python: BIGINT and BYTES. */
#include "binding/binding.h"

#include "integers/bigint.h"

Py_ssize_t int_bits(PyObject *number) {
    PyObject *length = PyObject_CallMethod((PyObject *)&PyLong_Type, "bit_length", "O", number);
    Py_ssize_t bits = length ? PyLong_AsSsize_t(length) : -1;
    Py_XDECREF(length);
    return bits;
}

bool int_to_limbs(PyObject *number, uint64_t *out, size_t limbs, bool *negative) {
    int overflow;
    long long small = PyLong_AsLongLongAndOverflow(number, &overflow);
    *negative = overflow ? overflow < 0 : small < 0;
    PyObject *magnitude = PyNumber_Absolute(number);
    if (!magnitude)
        return false;
    PyObject *bytes = PyObject_CallMethod(magnitude, "to_bytes", "ns", (Py_ssize_t)(8 * limbs), "big");
    Py_DECREF(magnitude);
    if (!bytes)
        return false;
    natural_from_bytes(out, limbs, (const uint8_t *)PyBytes_AsString(bytes), 8 * limbs);
    Py_DECREF(bytes);
    return true;
}

PyObject *new_value(kernel_object *k, const kind *of, void *data, size_t size, PyObject *owner) {
    value_object *v = PyObject_New(value_object, k->types->value);
    if (!v) {
        if (!owner)
            free(data);
        return NULL;
    }
    v->kernel = (kernel_object *)Py_NewRef((PyObject *)k);
    v->kind = of;
    v->data = data;
    v->size = size;
    v->owner = Py_XNewRef(owner);
    return (PyObject *)v;
}

static void value_free(PyObject *self) {
    value_object *v = (value_object *)self;
    if (!v->owner)
        free(v->data);
    Py_XDECREF(v->owner);
    Py_DECREF((PyObject *)v->kernel);
    free_object(self);
}

PyObject *value_from_int(PyObject *kernel, PyObject *number) {
    if (!PyLong_CheckExact(number) && !PyBool_Check(number))
        return raise_error("expected an integer, not %R", (PyObject *)Py_TYPE(number));
    Py_ssize_t bits = int_bits(number);
    if (bits < 0)
        return NULL;
    size_t limbs = limbs_for((size_t)bits);
    bigint *b = malloc(bigint_size(limbs));
    if (!b)
        return PyErr_NoMemory();
    b->count = limbs;
    if (!int_to_limbs(number, b->limbs, limbs, &b->negative)) {
        free(b);
        return NULL;
    }
    kernel_object *k = (kernel_object *)kernel;
    return new_value(k, find_kind(k, "BIGINT"), b, bigint_size(limbs), NULL);
}

PyObject *value_from_bytes(PyObject *kernel, PyObject *bytes) {
    if (!PyBytes_Check(bytes))
        return raise_error("expected bytes, not %R", (PyObject *)Py_TYPE(bytes));
    size_t size = (size_t)PyBytes_Size(bytes);
    void *data = malloc(size + 1);
    if (!data)
        return PyErr_NoMemory();
    kernel_object *k = (kernel_object *)kernel;
    return new_value(k, find_kind(k, "BYTES"), memcpy(data, PyBytes_AsString(bytes), size), size, NULL);
}

static PyObject *value_to_int(PyObject *self) {
    value_object *v = (value_object *)self;
    if (strcmp(v->kind->name, "BIGINT"))
        return raise_error("expected BIGINT, not %s", v->kind->name);
    const bigint *b = v->data;
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(8 * b->count));
    if (!bytes)
        return NULL;
    natural_to_bytes((uint8_t *)PyBytes_AsString(bytes), 8 * b->count, b->limbs, b->count);
    PyObject *magnitude = PyObject_CallMethod((PyObject *)&PyLong_Type, "from_bytes", "Os", bytes, "big");
    Py_DECREF(bytes);
    if (!magnitude || !b->negative)
        return magnitude;
    PyObject *negated = PyNumber_Negative(magnitude);
    Py_DECREF(magnitude);
    return negated;
}

static PyObject *value_to_bytes(PyObject *self, PyObject *Py_UNUSED(unused)) {
    value_object *v = (value_object *)self;
    if (strcmp(v->kind->name, "BYTES"))
        return raise_error("expected BYTES, not %s", v->kind->name);
    return PyBytes_FromStringAndSize(v->data, (Py_ssize_t)v->size);
}

static PyObject *value_kind(PyObject *self, void *Py_UNUSED(closure)) {
    return PyUnicode_FromString(((value_object *)self)->kind->name);
}

static PyObject *value_size(PyObject *self, void *Py_UNUSED(closure)) {
    return PyLong_FromSize_t(((value_object *)self)->size);
}

static PyObject *value_repr(PyObject *self) {
    return PyUnicode_FromFormat("<%s value>", ((value_object *)self)->kind->name);
}

static PyMethodDef value_methods[] = {{"__bytes__", value_to_bytes, METH_NOARGS, NULL}, {0}};
static PyGetSetDef value_properties[] = {
    {.name = "kind", .get = value_kind}, {.name = "size", .get = value_size}, {0}};

static PyType_Slot value_slots[] = {{Py_tp_dealloc, value_free},      {Py_tp_repr, value_repr},
                                    {Py_nb_int, value_to_int},        {Py_tp_methods, value_methods},
                                    {Py_tp_getset, value_properties}, {0}};

PyType_Spec value_type = {"opcount._kernel.Value", sizeof(value_object), 0,
                          Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION,
                          value_slots};
