/* The Python objects of `opcount._kernel`. Only this folder sees Python. */
#ifndef OPCOUNT_BINDING_H
#define OPCOUNT_BINDING_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdlib.h>
#include <string.h>

#include "machine/runtime.h"

enum { MOST_ARGUMENTS = 6, NAME_BYTES = 64 };

typedef struct {
    PyTypeObject *kernel, *value, *tape;
} module_state;

typedef struct kind {
    char name[NAME_BYTES];
    size_t size;
    const struct kind *next;
} kind;

typedef struct {
    enum { ONE_VALUE, VALUE_LIST, NUMBER, TRUTH } shape;
    const kind *kind;
} slot;

/* A row of the instruction table, with its signature resolved. */
typedef struct {
    char name[NAME_BYTES];
    void (*run)(call *c);
    const void *part;
    size_t arity;
    slot in[MOST_ARGUMENTS], out;
} definition;

typedef struct allocation allocation;

typedef struct {
    PyObject ob_base;
    module_state *types;
    PyObject *table; /* an instruction's name -> a capsule of its definition */
    allocation *allocations;
    const kind *kinds;
    runtime runtime;
} kernel_object;

typedef struct {
    PyObject ob_base;
    kernel_object *kernel;
    const kind *kind;
    void *data;
    size_t size;
    PyObject *owner; /* the value that frees `data`, or NULL for this one */
} value_object;

/* One call with its checked arguments. `operands` keeps their memory alive. */
typedef struct {
    const definition *definition;
    argument in[MOST_ARGUMENTS];
    PyObject *operands[MOST_ARGUMENTS];
    generator generator;
    result_block result;
} invocation;

extern PyType_Spec kernel_type, value_type, tape_type;

/* Raises OpcountError and returns NULL. The format is that of PyUnicode_FromFormat. */
PyObject *raise_error(const char *format, ...);
void free_object(PyObject *self);

bool backend_is_available(const char *name);
bool build_kernel(kernel_object *k, PyObject *parts, const char *backend);
void free_allocations(kernel_object *k);
const kind *find_kind(const kernel_object *k, const char *name);

/* An int's length in bits, or -1 with an exception; then its magnitude as limbs. */
Py_ssize_t int_bits(PyObject *number);
bool int_to_limbs(PyObject *number, uint64_t *out, size_t limbs, bool *negative);

/* Takes over `data` when there is no `owner`, also on failure. */
PyObject *new_value(kernel_object *k, const kind *of, void *data, size_t size, PyObject *owner);
PyObject *value_from_int(PyObject *kernel, PyObject *number);
PyObject *value_from_bytes(PyObject *kernel, PyObject *bytes);

/* Brackets all use of the runtime. Each returns false with an exception set. */
bool begin_running(runtime *r);
bool end_running(runtime *r, bool succeeded);

/* Runs `arguments[0]`, an instruction's name, on the rest. Always follow it by `release_invocation`. */
PyObject *invoke(kernel_object *k, PyObject *const *arguments, Py_ssize_t count, invocation *v);
void release_invocation(invocation *v);

PyObject *new_tape(PyObject *kernel, PyObject *unused);

#endif
