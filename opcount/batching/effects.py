"""What statements and functions read, write and otherwise do."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Flag, auto

from opcount.batching.expressions import names_in, path_of
from opcount.language import tree
from opcount.language.tree import Expression, Statement


class Effect(Flag):
    PAIRS = auto()
    CHECKS_SUBGROUP = auto()
    VARIES = auto()  # two evaluations may differ: randomness, or a function or value that is not spelt out
    INTERFERES = auto()  # changes a global or its caller's array, or stops the run


_OF_BUILTIN = {"e": Effect.PAIRS, "in_subgroup": Effect.CHECKS_SUBGROUP, "Repeat": Effect.VARIES}


class Effects:
    """The effects of a program's functions, their callees' included."""

    def __init__(self, program: tree.Program) -> None:
        self._of_function = {function.name: Effect(0) for function in program.functions}
        callers: dict[str, list[str]] = {}
        for function in program.functions:
            self.add(function)
            for node in tree.walk(function):
                if isinstance(node, tree.Call):
                    callers.setdefault(node.function, []).append(function.name)
        pending = list(callers)
        while pending:
            effect = self._of_function[callee := pending.pop()]
            for caller in callers.get(callee, ()):
                if effect not in self._of_function[caller]:
                    self._of_function[caller] |= effect
                    pending.append(caller)

    def add(self, function: tree.Function) -> None:
        effect = self.of(function) if function.body is not None else Effect.VARIES
        if writes_outside(function, function.body):
            effect |= Effect.INTERFERES
        self._of_function[function.name] = effect

    def of(self, *pieces: object) -> Effect:
        effect = Effect(0)
        for node in tree.walk(*pieces):
            match node:
                case tree.Call(function):
                    effect |= self._of_function[function]
                case tree.Builtin("assert"):
                    effect |= Effect.INTERFERES
                case tree.Builtin(name):
                    effect |= Effect.VARIES if name.startswith("random") else _OF_BUILTIN.get(name, Effect(0))
                case tree.Placeholder() | tree.Over(index=None):
                    effect |= Effect.VARIES
        return effect


def targets_of(target: Expression) -> Iterator[Expression]:
    if isinstance(target, tree.ListOf):
        for item in target.items:
            yield from targets_of(item)
    else:
        yield target


def assigned(*pieces: object) -> dict[str, None]:
    """The variables that are declared or assigned, whole or in part."""
    found: dict[str, None] = {}
    for node in tree.walk(*pieces):
        if isinstance(node, tree.Declare):
            found[node.name] = None
        elif isinstance(node, tree.Assign):
            found |= names_in(tuple(path_of(target)[0] for target in targets_of(node.target)))
    return found


def writes_outside(function: tree.Function, *pieces: object) -> bool:
    """Whether these parts of a function assign a global, or store into an array that was passed in."""
    parameters = {parameter.name for parameter in function.parameters}
    assignments = (node for node in tree.walk(*pieces) if isinstance(node, tree.Assign))
    for target in (target for assignment in assignments for target in targets_of(assignment.target)):
        root, subscripts = path_of(target)
        for variable in names_in(root):
            if variable not in function.local_names or (subscripts and variable in parameters):
                return True
    return False


def returns_in(*pieces: object) -> list[tree.Return]:
    return [node for node in tree.walk(*pieces) if isinstance(node, tree.Return)]


def exposed_reads(statements: Iterable[Statement], known: Iterable[str] = ()) -> dict[str, None]:
    """The names whose values from before `statements` may be read in them."""
    reads: dict[str, None] = {}
    known = set(known)

    def read(*pieces: object) -> None:
        reads.update((variable, None) for variable in names_in(*pieces) if variable not in known)

    for statement in statements:
        match statement:
            case tree.Declare(variable, type, value):
                read(type, value)
                known.add(variable)
            case tree.Evaluate(tree.Assign(target, value)):
                targets = list(targets_of(target))
                read(value, *(item for item in targets if not isinstance(item, tree.Name)))
                known.update(item.name for item in targets if isinstance(item, tree.Name))
            case tree.If(condition, then, otherwise):
                read(condition)
                reads |= exposed_reads(then, known) | exposed_reads(otherwise, known)
            case tree.Loop(setup, condition, step, body):
                test = tree.Evaluate(condition, position=condition.position)
                reads |= exposed_reads((*setup, test, *body), known) | exposed_reads((*setup, *step), known)
            case _:
                read(statement)
    return reads
