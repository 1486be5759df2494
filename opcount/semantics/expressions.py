"""Evaluating expressions. A pass supplies control flow: branches, indexed forms and function bodies."""

from __future__ import annotations

import sys
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from opcount.errors import OpcountError
from opcount.language import tree
from opcount.language.tree import Kind
from opcount.operations import CALL_PREFIX
from opcount.semantics import arithmetic, builtins, grouping, operators, sequences
from opcount.semantics.conforming import conform
from opcount.semantics.exponents import residue_exponent
from opcount.semantics.grouping import Pending, settle
from opcount.semantics.indexed import IndexedForms
from opcount.semantics.loops import is_size_arithmetic, names_in
from opcount.semantics.operators import Result, group_of
from opcount.semantics.values import (
    NOTHING,
    ByteString,
    Constant,
    Element,
    Items,
    Origin,
    Scalar,
    Unknown,
    Value,
    Verdict,
    as_given,
    constant,
    decided,
    kind_of,
    repeated,
)
from opcount.semantics.variables import Frame
from opcount.symbolic import ONE, ZERO, Rational, Size

MAX_CALL_DEPTH = 2000
_PYTHON_FRAMES = 200_000


class Evaluator(IndexedForms):
    max_steps: int

    def __init__(self, program: tree.Program, sizes: Mapping[str, Rational]) -> None:
        super().__init__(program, sizes)
        self.forced_bits: Constant | None = None
        self.in_header = False  # a loop's own bookkeeping is not counted
        self.steps = 0
        self.stack: list[str] = []

    @abstractmethod
    def free_param(self, param: tree.Param) -> Constant:
        """A `param` that was given no value, and is not defined by others."""

    @abstractmethod
    def conditional(self, node: tree.Conditional, use: Kind | None) -> Result: ...

    @abstractmethod
    def logical(self, node: tree.Logical) -> Verdict: ...

    @abstractmethod
    def over(self, node: tree.Over, use: Kind | None) -> Result: ...

    @abstractmethod
    def repeat(self, times: Size, body: tree.Expression, use: Kind | None) -> Value: ...

    @abstractmethod
    def check(self, condition: tree.Expression) -> None:
        """`assert(condition)`."""

    @abstractmethod
    def run_body(self, function: tree.Function) -> Value:
        """Run a function whose frame is ready, and give what it returns."""

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Allow deep calls, and give errors that know no position the current one."""
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(max(limit, _PYTHON_FRAMES))
        try:
            yield
        except RecursionError:
            raise self.error("calls and expressions are nested too deeply", "flatten them") from None
        except OpcountError as error:
            if error.diagnostic.position is not None:
                raise
            raise self.error(error.diagnostic.message, error.diagnostic.remedy) from error
        finally:
            sys.setrecursionlimit(limit)

    @contextmanager
    def header(self) -> Iterator[None]:
        outer, self.in_header = self.in_header, True
        yield
        self.in_header = outer

    def define_globals(self) -> None:
        """Evaluate sizes and globals in source order. No function is charged for them."""
        nodes: list[tree.Param | tree.Declare] = [*self.program.params, *self.program.globals]
        with self.repeated(ZERO):
            for node in sorted(
                nodes,
                key=lambda node: (not isinstance(node, tree.Param) or bool(names_in(node)), node.position),
            ):
                if isinstance(node, tree.Declare):
                    self.declare(node)
                elif node.name in self.sizes:
                    self.globals.values[node.name] = constant(self.sizes[node.name], Origin.SIZE)
                elif node.default is not None and names_in(node.default):
                    self.globals.values[node.name] = self.default_of(node)
                else:
                    self.globals.values[node.name] = self.free_param(node)

    def default_of(self, param: tree.Param) -> Constant:
        assert param.default is not None
        default = self.constant_of(self.value(param.default), f"the default of '{param.name}'")
        return constant(default.size, Origin.SIZE, exact=default.exact)

    def value(self, node: tree.Expression, use: Kind | None = None) -> Value:
        result = self.evaluate(node, use)
        self.position = node.position
        return settle(self, result)

    def condition(self, node: tree.Expression) -> Verdict:
        if isinstance(node, tree.Logical):
            return self.logical(node)  # here || never concatenates
        value = self.value(node)
        if isinstance(node, tree.ListOf) and isinstance(value, Items) and value.known:
            value = sequences.read(self, value, constant(len(value.known) - 1))  # C's comma operator
        return arithmetic.verdict_of(self, value)

    def evaluate(self, node: tree.Expression, use: Kind | None = None) -> Result:
        """`use` is the kind of value that the context expects, where it expects one."""
        self.position = node.position
        self.steps += 1
        if self.steps > self.max_steps:
            raise self.too_many_steps()
        match node:
            case tree.Name():
                value = self.read(node.name)
                return replace(value, copies=ONE) if value.copies in self.repetitions else value
            case tree.Number():
                return constant(node.value, full_length=node.value.denominator != 1, written=True)
            case tree.Chain():
                return self._chain(node, use)
            case tree.Index():
                sequence, index = self.value(node.sequence), self.value(node.index)
                self.position = node.position
                entry = sequences.read(self, sequence, index)
                return repeated(entry, sequence.copies) if isinstance(sequence, Items) else entry
            case tree.Power():
                return self._power(node, use)
            case tree.Assign(tree.Name(name), in_place=True) if isinstance(self.peek(name), Items):
                grown = self.value(node.value)
                self.put(node.target, grown)
                self.perform("LIST_VARIABLE_assign")
                return grown
            case tree.Assign():
                old = self.value(node.target) if node.yields_old else None
                new = self.assign(node.target, node.value, node.retypes)
                return old or new
            case tree.Compare():
                left = self.value(node.left)
                right = self.value(node.right, group_of(left))
                self.position = node.position
                if node.exact and isinstance(left, Constant) and isinstance(right, Constant):
                    left, right = constant(left.exact), constant(right.exact)
                return operators.compare(self, node.operator, left, right)
            case tree.Builtin():
                return self._builtin(node, use)
            case tree.Call():
                return self._call(node)
            case tree.Unary():
                return self._unary(node, use)
            case tree.ListOf():
                return sequences.list_of(self, [conform(self, self.value(item), None) for item in node.items])
            case tree.Logical("||") if any(map(self._is_message, node.operands)):
                return self._concatenation(node)
            case tree.Logical():
                return self.logical(node)
            case tree.Conditional():
                return self.conditional(node, use)
            case tree.Over():
                return self.over(node, use)
            case tree.Let():
                self.frame.values[node.name] = conform(self, sequences.copied(self.value(node.value)), None)
                result = self.evaluate(node.body, use)
                del self.frame.values[node.name]
                return result
            case tree.Truth():
                return decided(ONE if node.value else ZERO)
            case tree.Text():
                encoded = node.value.encode(errors="replace")
                return ByteString(Size.of(len(encoded)), data=self.compute("text", encoded))
            case tree.Placeholder():
                declared = as_given(self.declared_type(node.type) or Unknown())
                return replace(declared, data=self.compute("placeholder", declared))

    def too_many_steps(self) -> OpcountError:
        return self.error(
            f"this takes more than the limit of {self.max_steps:,} steps",
            "use smaller sizes, and check that each loop ends",
        )

    def _chain(self, node: tree.Chain, use: Kind | None) -> Result:
        if use is None and self._root(node.first) is None:
            roots = [self._root(operand) for symbol, operand in node.rest if symbol in ("*", "/")]
            use = next((root.kind for root in roots if isinstance(root, Element)), None)
        result = self.evaluate(node.first, use)
        for symbol, operand in node.rest:
            right = self.evaluate(operand, group_of(result) or use)
            self.position = operand.position
            result = operators.binary(self, symbol, result, right, use)
        if isinstance(result, Scalar) and node.rest[-1][0] == "%" and self._raises_to_data(node):
            self.warn(
                "this modular power is counted as scalar arithmetic, which most databases leave free",
                "in Z_p^* or an RSA group, make the base a residue and drop the %",
            )
        return result

    def _raises_to_data(self, node: tree.Expression) -> bool:
        if isinstance(node, tree.Chain):
            operands = (node.first, *(operand for symbol, operand in node.rest if symbol != "%"))
            return any(map(self._raises_to_data, operands))
        return isinstance(node, tree.Power) and not is_size_arithmetic(node.exponent, self.peek)

    def _root(self, node: tree.Expression) -> Value | None:
        """The variable that a factor raises; None if undeclared, so that it takes its neighbours' group."""
        node = node.base if isinstance(node, tree.Power) else node
        if not isinstance(node, tree.Name):
            return NOTHING
        value = self.known(node.name)
        return None if isinstance(value, Unknown) else value

    def _is_message(self, node: tree.Expression) -> bool:
        """Whether this is plainly an element or bytes, beside which `||` concatenates, as in papers."""
        if isinstance(node, tree.Chain):
            return self._is_message(node.first)
        if isinstance(node, tree.Builtin):
            return node.name in ("e", "hash", "hash_to_bytes", "compress", "as_bytes")
        if isinstance(node, tree.Index):
            array = self._root(node.sequence)
            return isinstance(array, Items) and isinstance(
                array.element or array.declared, Element | ByteString
            )
        return isinstance(node, tree.Text) or isinstance(self._root(node), Element | ByteString)

    def _concatenation(self, node: tree.Logical) -> Value:
        parts = [conform(self, self.value(operand), None) for operand in node.operands]
        if all(isinstance(part, ByteString) for part in parts):
            return builtins.concatenated(self, parts)
        return sequences.list_of(self, parts)

    def _power(self, node: tree.Power, use: Kind | None) -> Result:
        base = operators.resolved(self, operators.as_base(self.evaluate(node.base, use), use), use)
        if isinstance(base, Element | Pending):
            if is_residue := base.kind == Kind.RESIDUE:
                exponent = residue_exponent(self, node.exponent)
            else:
                exponent = self.value(node.exponent, Kind.INTEGER)
            number = operators.digest_as_number(self, exponent, Kind.BIGINT if is_residue else None)
            self.position = node.position
            return grouping.raise_to(self, Pending.of(base), number, self.forced_bits)
        number = arithmetic.number_of(self, self.value(node.exponent, Kind.INTEGER))
        self.position = node.position
        if isinstance(base, Scalar) and base.factors:
            self.warn(
                "this base has no type, so it is counted as an integer", "declare it, or give it a default"
            )
        return arithmetic.power(self, operators.digest_as_number(self, base), number, use)

    def _unary(self, node: tree.Unary, use: Kind | None) -> Value:
        if node.operator == "!":
            return arithmetic.opposite(self.condition(node.operand))
        negated = arithmetic.negate(self, arithmetic.number_of(self, self.value(node.operand, use)))
        return negated if node.operator == "-" else arithmetic.binary(self, "-", negated, constant(1))

    def _builtin(self, node: tree.Builtin, use: Kind | None) -> Result:
        match node.name, node.arguments:
            case "e", (first, second):
                left, right = self.value(first, Kind.GROUP1), self.value(second, Kind.GROUP2)
                self.position = node.position
                return operators.pairing(self, left, right)
            case "bitexp", (length, body):
                outer = self.forced_bits
                self.forced_bits = builtins.length_argument(self, self.value(length), "the length in bitexp")
                result = self.evaluate(body, use)
                self.forced_bits, self.position = outer, node.position
                return result if isinstance(result, Pending) and not result.powers else settle(self, result)
            case "Repeat", (times, body):
                count = builtins.length_argument(self, self.value(times), "the count in Repeat").size
                with self.one_of(count):
                    return self.repeat(count, body, use)
            case "assert", (condition,):
                self.check(condition)
                return NOTHING
        arguments = [self.value(argument) for argument in node.arguments]
        self.position = node.position
        return builtins.apply(self, node.name, arguments)

    def _call(self, node: tree.Call) -> Value:
        function = self.program.by_name[node.function]
        uses = [parameter.type.kind if parameter.type else None for parameter in function.parameters]
        arguments = [
            self.value(argument, uses[position] if position < len(uses) else None) if argument else None
            for position, argument in enumerate(node.arguments)
        ]
        self.position = node.position
        if function.body is None:
            self.perform(CALL_PREFIX + function.name)
            for argument, passed in zip(node.arguments, arguments, strict=True):
                # It may fill an array, or the list of one item that stands for `&x`.
                match argument, passed:
                    case tree.Name() as name, Items() as array if array.declared or array.length == 1:
                        self.put(name, sequences.without_constants(array))
            return as_given(self.declared_type(function.result) or Unknown())
        result, frame = self.call(function, arguments)
        for parameter, argument, passed in zip(function.parameters, node.arguments, arguments, strict=False):
            filled = frame.values.get(parameter.name)
            is_filled = (
                isinstance(passed, Items)
                and isinstance(filled, Items)
                and parameter.name in frame.stored_into
            )
            if (
                is_filled
                and filled
                and isinstance(argument, tree.Name | tree.Index)
                and parameter.name not in frame.reassigned
            ):
                self.put(argument, filled)
        return result

    def call(self, function: tree.Function, arguments: Sequence[Value | None]) -> tuple[Value, Frame]:
        """The result of a call, and the callee's variables as it left them."""
        if len(self.stack) >= MAX_CALL_DEPTH:
            raise self.error(
                f"calls are nested deeper than the limit of {MAX_CALL_DEPTH}",
                "let a size argument shrink to a base case, or use a loop",
            )
        saved = self.frame, self.forced_bits, self.in_header, self.repetitions
        self.frame = frame = Frame(function)
        self.forced_bits, self.in_header, self.repetitions = None, False, ()
        self.stack.append(function.name)
        self.bind(function, arguments)
        result = self.run_body(function)
        self.stack.pop()
        self.frame, self.forced_bits, self.in_header, self.repetitions = saved
        return result, frame

    def returned(self, node: tree.Return) -> Value:
        assert self.frame.function is not None
        if node.value is None:
            return NOTHING
        declared = self.declared_type(self.frame.function.result)
        value = self.value(node.value, kind_of(declared))
        if declared is None or isinstance(declared, Items | Unknown):
            self.perform("LIST_VARIABLE_assign")
        if isinstance(declared, Element | ByteString) and isinstance(value, Constant) and value.size == 0:
            return NOTHING  # C's way to report a failure
        return conform(self, sequences.copied(value), declared)
