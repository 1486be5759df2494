/* Builds a kernel from its descriptor: the implementation of `machine/setup.h`. */
#include "binding/binding.h"

#include "machine/parts.h"

struct allocation {
    allocation *next;
    _Alignas(64) unsigned char bytes[];
};

typedef struct built_part {
    const char *name, *type;
    const void *descriptor;
    const struct built_part *next;
} built_part;

struct setup {
    kernel_object *kernel;
    const char *backend, *name;
    const built_part *built;
    jmp_buf unwind;
};

static _Noreturn void fail_at(setup *s, const char *subject, const char *message) {
    if (!PyErr_Occurred())
        raise_error("the kernel cannot take the part '%s': %s%s%s", s->name, subject ? subject : "",
                    subject ? " " : "", message);
    longjmp(s->unwind, 1);
}

_Noreturn void setup_fail(setup *s, const char *message) {
    fail_at(s, NULL, message);
}

const char *setup_backend(const setup *s) {
    return s->backend;
}

void setup_scalars(setup *s, const void *part) {
    s->kernel->runtime.scalars = part;
}

void *setup_allocate(setup *s, size_t count, size_t size) {
    size_t total;
    void *memory;
    if (__builtin_mul_overflow(count, size, &total) || total >> 30 ||
        posix_memalign(&memory, 64, sizeof(allocation) + total))
        setup_fail(s, "out of memory");
    allocation *block = memory;
    block->next = s->kernel->allocations;
    s->kernel->allocations = block;
    return memset(block->bytes, 0, total);
}

void free_allocations(kernel_object *k) {
    while (k->allocations) {
        allocation *next = k->allocations->next;
        free(k->allocations);
        k->allocations = next;
    }
}

const void *setup_part(setup *s, const spec *node, const char *key, const char *type) {
    const char *name = spec_string(s, node, key);
    for (const built_part *part = s->built; part; part = part->next)
        if (!strcmp(part->name, name) && !strcmp(part->type, type))
            return part->descriptor;
    fail_at(s, name, "is not an earlier part of the right type");
}

bool spec_has(setup *s, const spec *node, const char *key) {
    if (!key)
        return (PyObject *)node != Py_None;
    if (!PyDict_CheckExact((PyObject *)node))
        fail_at(s, key, "must be in a dictionary");
    PyObject *found = PyDict_GetItemString((PyObject *)node, key);
    return found && found != Py_None;
}

const spec *spec_get(setup *s, const spec *node, const char *key) {
    if (!spec_has(s, node, key))
        fail_at(s, key, "is missing");
    return key ? (const spec *)PyDict_GetItemString((PyObject *)node, key) : node;
}

size_t spec_count(setup *s, const spec *node, const char *key) {
    PyObject *list = (PyObject *)spec_get(s, node, key);
    if (!PyList_CheckExact(list) && !PyTuple_CheckExact(list))
        fail_at(s, key, "must be a list");
    return (size_t)PySequence_Size(list);
}

const spec *spec_item(setup *s, const spec *node, const char *key, size_t index) {
    if (index >= spec_count(s, node, key))
        fail_at(s, key, "is too short");
    PyObject *list = (PyObject *)spec_get(s, node, key);
    return (const spec *)(PyList_CheckExact(list) ? PyList_GetItem : PyTuple_GetItem)(list,
                                                                                      (Py_ssize_t)index);
}

const char *spec_string(setup *s, const spec *node, const char *key) {
    PyObject *text = (PyObject *)spec_get(s, node, key);
    const char *characters = PyUnicode_CheckExact(text) ? PyUnicode_AsUTF8AndSize(text, NULL) : NULL;
    if (!characters)
        fail_at(s, key, "must be a string");
    return characters;
}

static PyObject *spec_number(setup *s, const spec *node, const char *key) {
    PyObject *number = (PyObject *)spec_get(s, node, key);
    if (!PyLong_CheckExact(number) && !PyBool_Check(number))
        fail_at(s, key, "must be an integer");
    return number;
}

bool spec_flag(setup *s, const spec *node, const char *key) {
    return spec_integer(s, node, key, 0, 1);
}

int64_t spec_integer(setup *s, const spec *node, const char *key, int64_t least, int64_t most) {
    int overflow;
    int64_t number = PyLong_AsLongLongAndOverflow(spec_number(s, node, key), &overflow);
    if (overflow || number < least || number > most)
        fail_at(s, key, "is out of range");
    return number;
}

size_t spec_bits(setup *s, const spec *node, const char *key) {
    Py_ssize_t bits = int_bits(spec_number(s, node, key));
    if (bits < 0)
        fail_at(s, key, "has no length");
    return (size_t)bits;
}

bool spec_limbs(setup *s, const spec *node, const char *key, uint64_t *out, size_t limbs) {
    bool negative;
    if (spec_bits(s, node, key) > 64 * limbs ||
        !int_to_limbs(spec_number(s, node, key), out, limbs, &negative))
        fail_at(s, key, "is too large");
    return negative;
}

/* Copies `length` characters, with the part's name in place of each @. */
static void expand_name(setup *s, char out[NAME_BYTES], const char *pattern, size_t length) {
    size_t used = 0;
    for (size_t i = 0; i < length; i++) {
        size_t piece = pattern[i] == '@' ? strlen(s->name) : 1;
        if (used + piece >= NAME_BYTES)
            setup_fail(s, "a name is too long");
        memcpy(out + used, pattern[i] == '@' ? s->name : pattern + i, piece);
        used += piece;
    }
    out[used] = 0;
}

const kind *find_kind(const kernel_object *k, const char *name) {
    const kind *found = k->kinds;
    while (found && strcmp(found->name, name))
        found = found->next;
    return found;
}

void declare_kind(setup *s, const char *name, size_t size) {
    kind *declared = setup_allocate(s, 1, sizeof *declared);
    expand_name(s, declared->name, name, strlen(name));
    if (find_kind(s->kernel, declared->name))
        fail_at(s, declared->name, "is declared twice");
    declared->size = size;
    declared->next = s->kernel->kinds;
    s->kernel->kinds = declared;
}

static slot read_slot(setup *s, const char *word, size_t length) {
    bool is_list = word[length - 1] == '*';
    char name[NAME_BYTES];
    expand_name(s, name, word, length - is_list);
    if (!strcmp(name, "int"))
        return (slot){NUMBER, NULL};
    if (!strcmp(name, "bool"))
        return (slot){TRUTH, NULL};
    const kind *found = find_kind(s->kernel, name);
    if (!found)
        fail_at(s, name, "is not a kind of value yet");
    return (slot){is_list ? VALUE_LIST : ONE_VALUE, found};
}

static void read_signature(setup *s, definition *d, const char *word) {
    for (; *word != '>'; word += strcspn(word, " ") + 1) {
        if (d->arity == MOST_ARGUMENTS)
            fail_at(s, d->name, "has too many arguments");
        d->in[d->arity++] = read_slot(s, word, strcspn(word, " "));
    }
    d->out = read_slot(s, word + 2, strlen(word + 2));
}

void define_instructions(setup *s, const instruction *rows, const void *part) {
    for (; rows->name; rows++) {
        definition *d = setup_allocate(s, 1, sizeof *d);
        expand_name(s, d->name, rows->name, strlen(rows->name));
        if (PyDict_GetItemString(s->kernel->table, d->name))
            fail_at(s, d->name, "is defined twice");
        d->run = rows->run;
        d->part = part;
        read_signature(s, d, rows->signature);
        PyObject *capsule = PyCapsule_New(d, NULL, NULL);
        bool stored = capsule && PyDict_SetItemString(s->kernel->table, d->name, capsule) == 0;
        Py_XDECREF(capsule);
        if (!stored)
            setup_fail(s, "out of memory");
    }
}

static void build_parts(setup *s, PyObject *parts) {
    build_common_parts(s);
    PyObject *name, *node;
    for (Py_ssize_t position = 0; PyDict_Next(parts, &position, &name, &node);) {
        built_part *part = setup_allocate(s, 1, sizeof *part);
        s->name = part->name = spec_string(s, (const spec *)name, NULL);
        part->type = spec_string(s, (const spec *)node, "type");
        part_builder *build = find_builder(part->type);
        if (!build)
            fail_at(s, part->type, "is not a type of part");
        part->descriptor = build(s, (const spec *)node);
        part->next = s->built;
        s->built = part;
    }
}

bool build_kernel(kernel_object *k, PyObject *parts, const char *backend) {
    setup s = {.kernel = k, .backend = backend, .name = ""};
    if (setjmp(s.unwind))
        return false;
    build_parts(&s, parts);
    return true;
}
