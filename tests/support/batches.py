"""Running derived verifiers on the kernel, beside the verifier that they came from."""

from dataclasses import replace
from functools import cache
from itertools import combinations, count

from opcount import load_database, parse_scheme
from opcount.batching import STRATEGIES, BatchOptions, compare_batches
from opcount.execution.executor import AssertionFailed, Executor
from opcount.semantics.sequences import copied, list_of
from opcount.semantics.values import ByteString, Element, Items, Scalar
from support.machines import machine

database = cache(load_database)
_seeds = count(2)


class _Stop(Exception):
    pass


class Runner(Executor):
    """Every runner draws the same globals, so values can pass from one to another."""

    def __init__(self, scheme, sizes, curve="bn254"):
        super().__init__(scheme.program, machine(curve), scheme.values(sizes))
        self.define_globals()
        self.machine.seed(next(_seeds))
        self.wanted = None

    def call(self, function, arguments):
        if function.name == self.wanted:
            raise _Stop([copied(argument) for argument in arguments])
        return super().call(function, arguments)

    def first_arguments(self, function):
        """What the scheme's tests first pass to the function."""
        self.wanted = function
        for test in [each for each in self.program.functions if each.name.startswith("test_")]:
            try:
                self.call(test, ())
            except _Stop as stop:
                self.wanted = None
                return stop.args[0]
        raise AssertionError(f"no test calls {function}")

    def result(self, function, arguments):
        """What the function returns, as a number; None if it stops at an `assert`."""
        self.steps = 0
        try:
            value = self.call(self.program.by_name[function], [copied(argument) for argument in arguments])[0]
        except AssertionFailed:
            return None
        if isinstance(value, Items):
            return 1  # it returns nothing, and no `assert` stopped it
        return int(self.compute("is_nonzero", value) if isinstance(value, Scalar) else value.data)


def leaves(values, path=()):
    """The path to each element, scalar and byte string in a list of values."""
    for place, value in enumerate(values):
        if isinstance(value, Items):
            yield from leaves(value.data, (*path, place))
        elif isinstance(value, Element | ByteString) or (isinstance(value, Scalar) and value.bits is None):
            yield (*path, place), value


def changed(values, path, new):
    values = list(values)
    old = values[path[0]]
    values[path[0]] = replace(old, data=changed(old.data, path[1:], new)) if path[1:] else new
    return values


def alterations(runner, arguments):
    """The arguments with each one value replaced."""
    for path, value in leaves(arguments):
        if isinstance(value, Element):
            data = runner.perform(f"{value.kind.value}_random")
        elif isinstance(value, Scalar):
            data = runner.perform("INTEGER_random")
        else:
            data = runner.machine.strings.random(32)
        yield path, changed(arguments, path, replace(value, data=data))


def cancellations(runner, arguments, related=lambda first, second: True):
    """The arguments with one element multiplied by an error, and another divided by it."""
    elements = [(path, value) for path, value in leaves(arguments) if isinstance(value, Element)]
    for (first, one), (second, other) in combinations(elements, 2):
        if one.kind is other.kind and related(first, second):
            group = one.kind.value
            error = Element(one.kind, data=runner.perform(f"{group}_random"))
            more = replace(one, data=runner.perform(f"{group}_mul", one, error))
            less = replace(other, data=runner.perform(f"{group}_div", other, error))
            yield (first, second), changed(changed(arguments, first, more), second, less)


def are_siblings(first, second):
    return first[:-1] == second[:-1]


def emitted(comparison):
    """Each distinct derived verifier, read back from its text, which must cost what its row says."""
    schemes = {}
    for row in comparison.rows:
        text = row.source().split("\n\n", 1)[1]
        if text not in schemes:
            schemes[text] = (row, parse_scheme(row.source(), "emitted.csdl"))
    return list(schemes.values())


def assert_equivalent(
    scheme,
    function="verify",
    sizes=None,
    *,
    related=are_siblings,
    strategies=STRATEGIES,
    on="bd17-bn-128",
    curve="bn254",
    must_differ=True,
    **options,
):
    """Every strategy's verifier returns what the source's does: on honest, altered and cancelling input."""
    sizes, prices = sizes or {}, database(on) if isinstance(on, str) else on
    settings = BatchOptions(**options)
    comparison = compare_batches(scheme, function, [prices], sizes, settings, strategies)
    plain = Runner(scheme, sizes, curve)
    honest = plain.first_arguments(function)
    if settings.instances:
        trials = _trials_of_many(plain, function, honest, settings)
    else:
        inputs = [("honest", honest), *alterations(plain, honest), *cancellations(plain, honest, related)]
        trials = [(label, arguments, plain.result(function, arguments)) for label, arguments in inputs]
    assert len({expected for _, _, expected in trials}) > 1 or not must_differ
    for row, derived in emitted(comparison):
        assert abs(derived.estimate(function, prices, **sizes).cost - row.cost) <= 1e-9 * row.cost
        runner = Runner(derived, sizes, curve)
        for label, arguments, expected in trials:
            assert runner.result(function, arguments) == expected, (row.strategy, label, row.source())
    return comparison


def _trials_of_many(plain, function, honest, settings):
    """Copies of one instance, in which the errors of two copies cancel most easily."""
    shared = [parameter.name in settings.shared for parameter in plain.program.by_name[function].parameters]
    many = [
        one if common else list_of(plain, [one] * settings.instances)
        for one, common in zip(honest, shared, strict=True)
    ]

    def is_in_last(path):
        return shared[path[0]] or path[1] == settings.instances - 1

    def are_copies(first, second):
        return not shared[first[0]] and (first[0], first[2:]) == (second[0], second[2:])

    def verdict(arguments):
        results = (
            plain.result(
                function, [a if common else a.data[j] for a, common in zip(arguments, shared, strict=True)]
            )
            for j in range(settings.instances)
        )
        return next((result for result in results if not result), 1)

    altered = [trial for trial in alterations(plain, many) if is_in_last(trial[0])]
    inputs = [("honest", many), *altered, *cancellations(plain, many, are_copies)]
    return [(label, arguments, verdict(arguments)) for label, arguments in inputs]


def plan(comparison, strategy):
    return next(row for row in comparison.rows if row.strategy == strategy)


def final_exponentiations(row, function="verify", **sizes):
    return row.scheme.count_at(function, sizes).summary()["final_exponentiations"]
