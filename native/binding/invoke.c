/* One call from Python: check the arguments against the signature, run, and wrap the result. */
#include "binding/binding.h"

static const value_object *checked_value(kernel_object *k, const definition *d, slot wanted,
                                         PyObject *given) {
    const value_object *v = (const value_object *)given;
    if (Py_TYPE(given) != k->types->value)
        raise_error("%s takes %s, not %R", d->name, wanted.kind->name, (PyObject *)Py_TYPE(given));
    else if (v->kernel != k)
        raise_error("%s was given a value of another curve", d->name);
    else if (v->kind != wanted.kind)
        raise_error("%s takes %s, not %s", d->name, wanted.kind->name, v->kind->name);
    else
        return v;
    return NULL;
}

static bool read_list(kernel_object *k, invocation *v, size_t index, PyObject *given) {
    const definition *d = v->definition;
    if (!PyList_Check(given) && !PyTuple_Check(given))
        return raise_error("%s takes a list of %s", d->name, d->in[index].kind->name);
    /* A tuple, so that a tape is safe from later changes to the caller's list. */
    PyObject *tuple = v->operands[index] = PySequence_Tuple(given);
    if (!tuple)
        return false;
    Py_ssize_t count = PyTuple_Size(tuple);
    const void **items = malloc((size_t)(count + 1) * (sizeof *items + sizeof(size_t)));
    if (!items)
        return PyErr_NoMemory();
    v->in[index] = (argument){.items = items, .count = (size_t)count};
    for (Py_ssize_t i = 0; i < count; i++) {
        const value_object *item = checked_value(k, d, d->in[index], PyTuple_GetItem(tuple, i));
        if (!item)
            return false;
        items[i] = item->data;
        ((size_t *)(items + count))[i] = item->size;
    }
    return true;
}

static bool read_argument(kernel_object *k, invocation *v, size_t index, PyObject *given) {
    const definition *d = v->definition;
    if (d->in[index].shape == VALUE_LIST)
        return read_list(k, v, index, given);
    if (d->in[index].shape == ONE_VALUE) {
        const value_object *value = checked_value(k, d, d->in[index], given);
        if (!value)
            return false;
        v->operands[index] = Py_NewRef(given);
        v->in[index] = (argument){.data = value->data, .size = value->size};
        return true;
    }
    int overflow;
    long long number = PyLong_Check(given) ? PyLong_AsLongLongAndOverflow(given, &overflow) : -1;
    if (number < 0)
        return raise_error("%s takes a whole number from 0 to 2^63 - 1", d->name);
    v->in[index].count = (size_t)number;
    return true;
}

void call_poll(call *c) {
    if (PyErr_CheckSignals())
        call_fail(c, NULL);
}

bool begin_running(runtime *r) {
    if (r->busy)
        return raise_error("the kernel is in the middle of another operation");
    return r->busy = true;
}

bool end_running(runtime *r, bool succeeded) {
    runtime_release(r, (scratch_mark){0});
    r->busy = false;
    if (!succeeded && r->failure)
        raise_error("%s", r->failure);
    return succeeded;
}

static bool run(runtime *r, invocation *v, call *c) {
    if (setjmp(r->unwind))
        return false;
    slot out = v->definition->out;
    if (out.shape == ONE_VALUE && out.kind->size)
        c->out = call_result(c, out.kind->size);
    v->definition->run(c);
    return true;
}

/* The first value owns the block, and the others refer to it. */
static PyObject *wrap_list(kernel_object *k, const kind *of, result_block block) {
    PyObject *list = PyTuple_New((Py_ssize_t)block.count), *first = NULL;
    if (!list || !block.count)
        free(block.data);
    for (size_t i = 0; list && i < block.count; i++) {
        PyObject *item = new_value(k, of, (char *)block.data + i * block.size, block.size, first);
        if (!item || PyTuple_SetItem(list, (Py_ssize_t)i, item))
            Py_CLEAR(list);
        if (!first)
            first = item;
    }
    return list;
}

static PyObject *run_and_wrap(kernel_object *k, invocation *v) {
    runtime *r = &k->runtime;
    call c = {.part = v->definition->part, .in = v->in, .runtime = r};
    if (!begin_running(r))
        return NULL;
    v->generator = r->generator;
    bool succeeded = run(r, v, &c);
    v->result = r->result;
    r->result = (result_block){0};
    slot out = v->definition->out;
    if (!end_running(r, succeeded)) {
        free(v->result.data);
        return NULL;
    }
    if (out.shape == NUMBER)
        return PyLong_FromUnsignedLongLong(c.number);
    if (out.shape == TRUTH)
        return PyBool_FromLong(c.number != 0);
    if (out.shape == VALUE_LIST)
        return wrap_list(k, out.kind, v->result);
    return new_value(k, out.kind, v->result.data, v->result.size, NULL);
}

PyObject *invoke(kernel_object *k, PyObject *const *arguments, Py_ssize_t count, invocation *v) {
    *v = (invocation){0};
    if (count < 1 || !PyUnicode_CheckExact(arguments[0]))
        return raise_error("name an instruction first");
    PyObject *capsule = PyDict_GetItem(k->table, arguments[0]);
    if (!capsule)
        return raise_error("this curve has no operation %U", arguments[0]);
    const definition *d = v->definition = PyCapsule_GetPointer(capsule, NULL);
    if ((size_t)count - 1 != d->arity)
        return raise_error("%s takes %zu arguments", d->name, d->arity);
    for (size_t i = 0; i < d->arity; i++)
        if (!read_argument(k, v, i, arguments[i + 1]))
            return NULL;
    return run_and_wrap(k, v);
}

void release_invocation(invocation *v) {
    for (size_t i = 0; i < MOST_ARGUMENTS; i++) {
        free((void *)v->in[i].items);
        Py_XDECREF(v->operands[i]);
    }
}
