"""Rewriting the habits of older files, and `assert`, into plain branches on local variables."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from opcount.batching import expressions as make
from opcount.batching.effects import Effect, Effects, assigned, exposed_reads
from opcount.batching.expressions import names_in, whole
from opcount.batching.flattening.frames import ABORT
from opcount.language import tree
from opcount.language.tree import Statement

Body = tuple[Statement, ...]


def prepared(function: tree.Function, program: tree.Program) -> tree.Function:
    scratch = _scratch_globals(function, program)
    body = _with_breaks_as_returns(_with_gp_branches(function.body or ()), function)
    body = _with_literal_exits(body, function, program)
    local_names = function.local_names | {variable.name for variable in scratch}
    return replace(function, body=(*scratch, *body), local_names=local_names)


def _scratch_globals(function: tree.Function, program: tree.Program) -> list[tree.Declare]:
    """The globals that the verifier assigns, but through which no value passes to or from it."""
    calls = tuple(node for node in tree.walk(function) if isinstance(node, tree.Call))
    if Effect.INTERFERES in Effects(program).of(calls):
        return []
    passing: set[str] = set()
    for other in program.functions:
        has_calls = other.body != function.body and any(isinstance(n, tree.Call) for n in tree.walk(other))
        reads = names_in(other) if has_calls else exposed_reads(other.body or ())
        passing |= reads.keys() - other.local_names
    own = assigned(function.body).keys() - function.local_names - passing
    return [replace(variable, value=None) for variable in program.globals if variable.name in own]


def _with_gp_branches(body: Body) -> Body:
    """2019 files write `if (ok, r = 1, r = 0);` for GP's branch. The parser makes three steps of it."""
    statements: list[Statement] = []
    for statement in body:
        match (*statements[-2:], statement):
            case (
                tree.Evaluate(condition),
                tree.Evaluate(tree.Assign(target)) as then,
                tree.If(tree.Assign() as otherwise, (), (), text),
            ) if otherwise.target == target and text.count(",") >= 2:
                del statements[-2:]
                statement = tree.If(
                    condition, (then,), (make.evaluate(otherwise),), position=statement.position
                )
        statements.append(statement)
    return tuple(statements)


def _with_breaks_as_returns(body: Body, function: tree.Function) -> Body:
    """`{ ok = 0; break; }` returns, in a loop that `return ok;` or `if (!ok) return 0;` follows."""

    def returning(statement: Statement, following: Statement) -> Statement:
        match statement:
            case tree.If(_, [tree.Evaluate(tree.Assign(tree.Name(name) as flag, value)), tree.Break()]) if (
                name in function.local_names and whole(value) == 0
            ):
                match following:
                    case tree.Return(result) if result == flag:
                        return replace(statement, then=(make.returning(value),))
                    case tree.If(tree.Unary("!", tested), [tree.Return(result)]) if (
                        tested == flag and whole(result) is not None
                    ):
                        return replace(statement, then=following.then)
        return statement

    statements = [
        replace(loop, body=tuple(returning(statement, following) for statement in loop.body))
        if isinstance(loop, tree.Loop)
        else loop
        for loop, following in pairwise(body)
    ]
    return (*statements, *body[-1:])


def _with_literal_exits(body: Body, function: tree.Function, program: tree.Program) -> Body:
    """`assert(c)`, `raise`, `return INVALID` and `{ r = 0; return r; }` each return a literal."""
    changed = assigned(program.functions).keys() | function.local_names
    codes = {each.name: each.value for each in program.globals if whole(each.value) is not None}

    def replacement(node: tree.Node) -> tree.Node | None:
        match node:
            case tree.Evaluate(tree.Builtin("assert", (condition,))):
                return make.unless(condition, make.returning(ABORT))
            case tree.If(_, [tree.Evaluate(tree.Builtin("assert", (claim,))), tree.Return()]) if (
                whole(claim) == 0
            ):
                otherwise = make.rewrite(node.otherwise, replacement)
                return replace(node, then=(make.returning(ABORT),), otherwise=otherwise)
            case tree.Return(tree.Name(code)) if code in codes and code not in changed:
                return replace(node, value=codes[code])
            case tree.If(
                _, [tree.Evaluate(tree.Assign(tree.Name(variable) as target, value)), tree.Return(result)]
            ):
                if result == target and variable in function.local_names and whole(value) in (0, 1):
                    otherwise = make.rewrite(node.otherwise, replacement)
                    return replace(node, then=(make.returning(value),), otherwise=otherwise)
        return None

    return make.rewrite(body, replacement)


def exits_as_asserts(body: Body) -> Body:
    """For statements that are written out again."""

    def replacement(node: tree.Node) -> tree.Node | None:
        if isinstance(node, tree.If) and node.then == (make.returning(ABORT),):
            if node.otherwise:
                stop = (make.evaluate(make.builtin("assert", make.FALSE)), make.returning(None))
                return replace(node, then=stop, otherwise=exits_as_asserts(node.otherwise))
            return make.evaluate(make.builtin("assert", make.negation(node.condition)))
        return None

    return make.rewrite(body, replacement)
