"""Counting branches: exactly where sizes decide them, as on honest input for guards, else by probability."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from opcount.counting.formula import Hook
from opcount.counting.paths import EXPECTED_REMEDY
from opcount.counting.tally import Key, Scope, Tally
from opcount.language import tree
from opcount.language.tree import Kind
from opcount.semantics.arithmetic import both, opposite
from opcount.semantics.conforming import conform
from opcount.semantics.grouping import Pending, settle
from opcount.semantics.operators import Result, group_of
from opcount.semantics.values import Constant, Element, Origin, Verdict, is_one
from opcount.symbolic import ONE, ZERO, Size
from opcount.symbolic.functions import nonnegative

if TYPE_CHECKING:
    from opcount.counting.counter import Counter

_EVEN_ODDS = Size.of(Fraction(1, 2))
_DEAR_ARITHMETIC = ("INTEGER_mul", "INTEGER_div", "INTEGER_pow", "BIGINT_mul", "BIGINT_div", "BIGINT_sqrt")


def rejects(statements: Sequence[tree.Statement], otherwise: bool) -> bool:
    """Whether a block ends by returning false, 0, -1 or nothing, or is `ok = false; break;`.

    An empty one leaves that to what follows.
    """
    match statements[-1:]:
        case []:
            return otherwise
        case [
            tree.Return(value=None | tree.Truth(value=False) | tree.Number(value=0) | tree.ListOf(items=()))
        ]:
            return True
        case [tree.Return(value=tree.Unary(operator="-", operand=tree.Number()))]:
            return True
        case [tree.Break()] if len(statements) == 2:
            return _clears_flag(statements[0])
    return False


def _clears_flag(statement: tree.Statement) -> bool:
    match statement:
        case tree.Evaluate(tree.Assign(tree.Name(), tree.Truth(value=False) | tree.Number(value=0))):
            return True
    return False


def count_if(counter: Counter, node: tree.If, then_rejects: bool) -> None:
    """`then_rejects` says that the code after this statement does nothing but reject."""
    verdict = counter.tested(node.condition)
    if verdict.is_decided and verdict.sure.constant is not None:
        counter.block(node.then if verdict.sure == 1 else node.otherwise, then_rejects)
        return
    arms = [counter.explore(partial(counter.block, arm, then_rejects)) for arm in (node.then, node.otherwise)]
    counter.position = node.position
    taken = verdict.sure
    if not verdict.is_decided:
        chance = verdict.chance or _honest_chance(counter, node, arms, then_rejects)
        taken += verdict.maybe * (chance or _guessed_chance(counter, verdict, arms, node.text))
    _rejoin(counter, arms, taken, verdict)


def _rejoin(counter: Counter, arms: list[Scope], taken: Size, verdict: Verdict) -> None:
    by_data = not verdict.is_decided
    first, second = counter.absorb(arms[0], taken, by_data), counter.absorb(arms[1], 1 - taken, by_data)
    met = counter.merge(first, second, None if by_data else taken) if first and second else first or second
    if (
        met
        and met.weight == counter.weight
        and not any(arm.returns or arm.breaks or arm.continues for arm in arms)
    ):
        met = replace(met, by_data=counter.by_data)
    counter.resume(met)


def _honest_chance(counter: Counter, node: tree.If, arms: list[Scope], then_rejects: bool) -> Size | None:
    """1 or 0 if the branch is a guard, whose check passes."""
    rejecting = [
        rejects(block, then_rejects) and (bool(block or other.returns or other.continues))
        for block, other in zip((node.then, node.otherwise), reversed(arms), strict=True)
    ]
    early = [
        arm.end is None and not (arm.breaks or arm.continues or arm.tally.costly()) and other.end is not None
        for arm, other in zip(arms, reversed(arms), strict=True)
    ]
    leaving = [any(path.weight != 0 for path in (*arm.breaks, *arm.returns)) for arm in arms]
    for is_guard in (rejecting, early, leaving if counter.trips_are_stated else []):
        if sum(is_guard) == 1:
            if is_guard is not leaving and node.text:  # the branch inside an `any` has no text
                _question_guard(counter, arms[is_guard.index(True)], is_guard is rejecting)
            return ZERO if is_guard[0] else ONE
    if counter.loop and sum(leaving) == 1:
        counter.give_up(
            "this leaves its loop at a trip that depends on data, so the count would be a guess",
            EXPECTED_REMEDY,
        )
    return None


def _question_guard(counter: Counter, arm: Scope, is_rejecting: bool) -> None:
    """Warn where the arm that is left out may be a case of the algorithm, and no failure."""
    results = [path.result for path in arm.returns]
    accepts = any(isinstance(result, Verdict) and result.sure == 1 for result in results)
    finds = counter.loop and any(
        isinstance(result, Constant) and result.origin == Origin.LOOP for result in results
    )
    if arm.tally.costly() if is_rejecting else accepts or finds:
        counter.warn(
            "the arm that returns here is taken for a failed check, and is counted as never taken",
            "state how often it is taken: probability(1/4, CONDITION), or probability(0, CONDITION)",
        )


def _guessed_chance(counter: Counter, verdict: Verdict, arms: list[Scope], text: str | None = None) -> Size:
    first, second = arms
    if first.tally.costly() == second.tally.costly() and first.survival == second.survival:
        stated = counter.stated_probability()
        if not (stated or counter.leaves_hooks) and _scalar_work(first) != _scalar_work(second):
            _warn_of_even_odds(counter)
        return stated or _EVEN_ODDS
    counter.insist(verdict.doubts)
    if stated := counter.stated_probability():
        counter.require(
            nonnegative(stated) * nonnegative(1 - stated),
            "if_prob must lie between 0 and 1",
            "write it like 1/2",
        )
        return stated
    if counter.leaves_hooks and text is not None and first.survival == second.survival:
        hook = Hook("if_statement", (text,), tuple(counter.hook_body(arm.tally) for arm in arms))
        counter.scope.tally.add(Key(hook, counter.position), counter.weight * verdict.maybe)
        for arm, share in ((first, verdict.sure), (second, 1 - verdict.sure - verdict.maybe)):
            counter.scope.tally.include(arm.tally, counter.weight * share)
            arm.tally.clear()
    else:
        _warn_of_even_odds(counter)
    return _EVEN_ODDS


def _scalar_work(arm: Scope) -> Tally:
    """What is free unless priced, and yet can be most of a cost where it is priced."""
    return arm.tally.only(lambda what: what in _DEAR_ARITHMETIC)


def _warn_of_even_odds(counter: Counter) -> None:
    counter.warn(
        "this branch depends on data and its arms differ in cost; each is counted half the time",
        "state how often it is taken: probability(1/4, CONDITION)",
    )


def count_conditional(counter: Counter, node: tree.Conditional, use: Kind | None) -> Result:
    verdict = counter.tested(node.condition)
    if verdict.is_decided and verdict.sure.constant is not None:
        return counter.evaluate(node.then if verdict.sure == 1 else node.otherwise, use)
    results: list[Result] = []

    def evaluate(arm: tree.Expression) -> None:
        results.append(
            counter.evaluate(arm, use)
            if verdict.is_decided
            else conform(counter, counter.value(arm, use), None)
        )

    arms = [counter.explore(partial(evaluate, arm)) for arm in (node.then, node.otherwise)]
    counter.position = node.position
    first, second = results
    kind = group_of(first) or group_of(second)
    taken = verdict.sure
    if not verdict.is_decided:
        taken += verdict.maybe * (verdict.chance or _guessed_chance(counter, verdict, arms, "?:"))
    _rejoin(counter, arms, taken, verdict)
    if node.filters and not verdict.is_decided:
        if isinstance(first, Element):
            if not (verdict.chance or counter.stated_probability()):
                _warn_of_even_odds(counter)
            return Pending(first.kind, Element(first.kind), taken)
        counter.warn(
            "this filter depends on data, and every number is counted as added or multiplied in",
            "write a for loop with an if, to count only those that pass",
        )
    if verdict.is_decided and kind and not all(isinstance(result, Element) for result in results):
        return _either_product(counter, kind, results, taken)
    return counter.either(
        settle(counter, first), settle(counter, second), taken if verdict.is_decided else None
    )


def _either_product(counter: Counter, kind: Kind, results: list[Result], taken: Size) -> Pending:
    product = Pending(kind)
    for result, share in zip(results, (taken, 1 - taken), strict=True):
        if isinstance(result, Constant) and is_one(result):
            result = Pending(kind) if result.written else Element(kind)
        if not isinstance(result, Element | Pending) or result.kind != kind:
            counter.insist(counter.culprits(taken))
            continue
        part = Pending.of(result).recounted(share.__mul__)
        product.powers += part.powers
        product.pairs += part.pairs
        product.has_plain += part.has_plain
        if part.plain:
            plain = counter.either(part.plain, product.plain or part.plain, share)
            product.plain = plain if isinstance(plain, Element) else None
    return product


def count_logical(counter: Counter, node: tree.Logical) -> Verdict:
    """`a || b` is counted as `!(!a && !b)`, except that outside a condition its checks do not all fail."""
    is_and = node.operator == "&&"
    verdict = counter.condition(node.operands[0])
    so_far = verdict if is_and else opposite(verdict)
    for operand in node.operands[1:]:
        if so_far.is_decided and so_far.sure == 0:
            break
        verdicts: list[Verdict] = []

        def evaluate(operand: tree.Expression = operand, verdicts: list[Verdict] = verdicts) -> None:
            counter.position = node.position
            counter.perform("INTEGER_logical_and" if is_and else "INTEGER_logical_or")
            verdicts.append(counter.condition(operand))

        arms = [counter.explore(evaluate), counter.explore(lambda: None)]
        counter.position = node.position
        goes_on = so_far.chance or (ONE if is_and or counter.in_condition or so_far.is_decided else None)
        reached = so_far.sure + so_far.maybe * (goes_on or _guessed_chance(counter, so_far, arms))
        _rejoin(counter, arms, reached, so_far)
        so_far = both(so_far, verdicts[0] if is_and else opposite(verdicts[0]))
    return so_far if is_and else opposite(so_far)
