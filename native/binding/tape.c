/* A tape runs calls as a kernel does, keeps their operands and results, and runs them again inside C.
 * Replay writes each result where it first went, so later steps wait on earlier ones as they did. */
#include "binding/binding.h"

#include <time.h>

/* Steps and their arguments lie apart from the Python references, so that replay reads little memory. */
typedef struct {
    void (*run)(call *c);
    const void *part;
    size_t first_argument;
    generator generator;
    result_block result;
} step;

typedef struct {
    PyObject ob_base;
    kernel_object *kernel;
    PyObject *names, *kept;
    step *steps;
    argument *arguments;
    size_t step_count, step_capacity, argument_count, argument_capacity;
} tape_object;

PyObject *new_tape(PyObject *kernel, PyObject *Py_UNUSED(unused)) {
    tape_object *t = (tape_object *)PyType_GenericAlloc(((kernel_object *)kernel)->types->tape, 0);
    if (!t)
        return NULL;
    t->kernel = (kernel_object *)Py_NewRef(kernel);
    if (!(t->names = PyList_New(0)) || !(t->kept = PyList_New(0)))
        Py_CLEAR(t);
    return (PyObject *)t;
}

static void tape_free(PyObject *self) {
    tape_object *t = (tape_object *)self;
    for (size_t i = 0; i < t->argument_count; i++)
        free((void *)t->arguments[i].items);
    free(t->steps);
    free(t->arguments);
    Py_XDECREF(t->names);
    Py_XDECREF(t->kept);
    Py_DECREF((PyObject *)t->kernel);
    free_object(self);
}

static bool make_room(tape_object *t) {
    if (t->step_count == t->step_capacity) {
        step *steps = realloc(t->steps, (2 * t->step_capacity + 16) * sizeof(step));
        if (!steps)
            return PyErr_NoMemory();
        t->steps = steps, t->step_capacity = 2 * t->step_capacity + 16;
    }
    if (t->argument_count + MOST_ARGUMENTS > t->argument_capacity) {
        argument *arguments = realloc(t->arguments, (2 * t->argument_capacity + 32) * sizeof(argument));
        if (!arguments)
            return PyErr_NoMemory();
        t->arguments = arguments, t->argument_capacity = 2 * t->argument_capacity + 32;
    }
    return true;
}

static bool record(tape_object *t, PyObject *name, invocation *v, PyObject *result) {
    const definition *d = v->definition;
    for (size_t i = 0; i < d->arity; i++)
        if (v->operands[i] && PyList_Append(t->kept, v->operands[i]))
            return false;
    if (PyList_Append(t->kept, result) || !make_room(t) || PyList_Append(t->names, name))
        return false;
    t->steps[t->step_count++] = (step){d->run, d->part, t->argument_count, v->generator, v->result};
    for (size_t i = 0; i < d->arity; i++) {
        t->arguments[t->argument_count++] = v->in[i];
        v->in[i].items = NULL;
    }
    return true;
}

static PyObject *tape_call(PyObject *self, PyObject *const *arguments, Py_ssize_t count) {
    tape_object *t = (tape_object *)self;
    invocation v;
    PyObject *result = invoke(t->kernel, arguments, count, &v);
    if (result && !record(t, arguments[0], &v, result))
        Py_CLEAR(result);
    release_invocation(&v);
    return result;
}

typedef struct {
    Py_ssize_t repetitions, start, stop;
} passage;

static __attribute__((noinline)) void run_steps(const tape_object *t, runtime *r, passage p) {
    call c = {.runtime = r};
    while (p.repetitions-- > 0)
        for (Py_ssize_t i = p.start; i < p.stop; i++) {
            const step *s = &t->steps[i];
            c.part = s->part;
            c.in = t->arguments + s->first_argument;
            c.out = s->result.data;
            r->generator = s->generator;
            r->earlier = &s->result;
            s->run(&c);
            if (r->top.chunk)
                runtime_release(r, (scratch_mark){0});
        }
}

static int64_t nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* -1 on failure. */
static int64_t time_steps(const tape_object *t, runtime *r, passage p, clockid_t clock) {
    if (setjmp(r->unwind))
        return -1;
    int64_t start = nanoseconds(clock);
    run_steps(t, r, p);
    return nanoseconds(clock) - start;
}

static PyObject *tape_replay(PyObject *self, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"repetitions", "cpu_time", "start", "stop", NULL};
    tape_object *t = (tape_object *)self;
    passage p = {1, 0, (Py_ssize_t)t->step_count};
    int cpu_time = 0;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "|npnn", names, &p.repetitions, &cpu_time, &p.start,
                                     &p.stop))
        return NULL;
    if (p.repetitions < 0)
        return raise_error("the number of repetitions is negative");
    if (p.start < 0 || p.start > p.stop || (size_t)p.stop > t->step_count)
        return raise_error("the tape has no steps %zd to %zd", p.start, p.stop);
    runtime *r = &t->kernel->runtime;
    if (!begin_running(r))
        return NULL;
    generator current = r->generator;
    int64_t elapsed = time_steps(t, r, p, cpu_time ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC);
    r->generator = current;
    r->earlier = NULL;
    return end_running(r, elapsed >= 0) ? PyLong_FromLongLong(elapsed) : NULL;
}

static PyObject *tape_instructions(PyObject *self, PyObject *Py_UNUSED(unused)) {
    return PyList_AsTuple(((tape_object *)self)->names);
}

static Py_ssize_t tape_length(PyObject *self) {
    return (Py_ssize_t)((tape_object *)self)->step_count;
}

static PyMethodDef tape_methods[] = {
    {"call", (PyCFunction)(void (*)(void))tape_call, METH_FASTCALL, NULL},
    {"replay", (PyCFunction)(void (*)(void))tape_replay, METH_VARARGS | METH_KEYWORDS, NULL},
    {"instructions", tape_instructions, METH_NOARGS, NULL},
    {0},
};

static PyType_Slot tape_slots[] = {
    {Py_tp_dealloc, tape_free}, {Py_tp_methods, tape_methods}, {Py_sq_length, tape_length}, {0}};

PyType_Spec tape_type = {"opcount._kernel.Tape", sizeof(tape_object), 0,
                         Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION,
                         tape_slots};
