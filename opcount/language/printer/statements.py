"""Statements, functions and whole files as CSDL text.

The tree has one scope for each function and C has one for each block, so a variable that outlives the
block of its declaration is declared at the top.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from opcount.language import tree
from opcount.language.csdl.words import KEYWORDS
from opcount.language.names import SPECIAL_FORMS, fresh_name
from opcount.language.printer.expressions import ASSIGNMENT, CHOICE, INDENT, ExpressionPrinter

Block = tuple[tree.Statement, ...]


def program_text(program: tree.Program) -> str:
    nodes = list(tree.walk(program.params, program.globals, program.functions))
    taken = frozenset(str(getattr(node, "name", "")) for node in nodes)
    forms = _forms_used(nodes)
    outer = {param.name for param in program.params} | {variable.name for variable in program.globals}
    hidden = KEYWORDS | (forms & program.by_name.keys()) | (forms & outer & set(SPECIAL_FORMS))
    renamed = {name: fresh_name(name + "_", taken) for name in hidden}
    printer = ExpressionPrinter(110, program.paper_numbering, renamed, program.by_name, taken=taken)
    functions = [FunctionPrinter(printer, function).text() for function in program.functions]
    variables = [_declaration(printer, variable, "") + ";\n" for variable in program.globals]
    params = [_param(printer, param) for param in program.params]
    placeholders = [
        printer.declarator(declared, name) + ";\n" for name, declared in printer.placeholders.items()
    ]
    sections = [
        *map(_inline, program.inlines),
        "".join(params),
        "".join(placeholders + variables),
        *functions,
    ]
    return "\n".join(filter(None, sections))


def _forms_used(nodes: Iterable[tree.Node]) -> set[str]:
    return {
        node.name if isinstance(node, tree.Builtin) else node.form
        for node in nodes
        if isinstance(node, tree.Builtin | tree.Over)
    }


def _inline(inline: tree.Inline) -> str:
    text = re.sub(r'"[^"\n]*"', lambda string: string[0].replace("\\", "\\\\"), inline.text)
    return 'inline "' + text.replace('"', '\\"') + '";\n'


def _param(printer: ExpressionPrinter, param: tree.Param) -> str:
    default = f" = {printer.text(param.default, CHOICE)}" if param.default else ""
    return f"param {printer.name(param.name)}{default};\n"


def _declaration(printer: ExpressionPrinter, variable: tree.Declare, indent: str) -> str:
    value = f" = {printer.text(variable.value, ASSIGNMENT, indent)}" if variable.value else ""
    return printer.declarator(variable.type, printer.name(variable.name)) + value


def _without_placeholder(statement: tree.Statement) -> tree.Statement:
    match statement:
        case tree.Declare(_, tree.Type(), tree.Placeholder()):
            return replace(statement, value=None)
    return statement


class FunctionPrinter:
    def __init__(self, printer: ExpressionPrinter, function: tree.Function) -> None:
        hiding = function.local_names & _forms_used(tree.walk(function)) & set(SPECIAL_FORMS)
        renamed = {name: fresh_name(name + "_", printer.taken, function.local_names) for name in hiding}
        self.printer = replace(printer, renamed={**printer.renamed, **renamed})
        self.function = function
        self.scopes = [{parameter.name for parameter in function.parameters}]
        self.outliving: dict[str, None] = {}

    def text(self) -> str:
        function = self.function
        if function.body is None:
            return f"{self._heading()};\n"
        self._find_outliving(function.body, self.scopes[0])
        body = [*self._hoisted(), *self._block(function.body, INDENT)]
        return "\n".join([self._heading() + " {", *body, "}\n"])

    def _heading(self) -> str:
        printer, result = self.printer, self.function.result
        parameters = [
            printer.declarator(each.type, printer.name(each.name)).removeprefix("auto ")
            for each in self.function.parameters
        ]
        name = printer.name(self.function.name)
        if result is not None:
            name = printer.declarator(replace(result, dimensions=()), "*" * len(result.dimensions) + name)
        return f"{name}({', '.join(parameters)})"

    def _find_outliving(self, statements: Block, outer: set[str]) -> set[str]:
        """Notes the locals used where C would see no declaration, and returns the names then in scope."""
        visible = set(outer)
        for statement in statements:
            match statement:
                case tree.If(condition, then, otherwise):
                    self._note_uses(condition, visible)
                    self._find_outliving(then, visible)
                    self._find_outliving(otherwise, visible)
                case tree.Loop(setup, condition, step, body):
                    inside = self._find_outliving(setup, visible)
                    self._note_uses(condition, inside)
                    self._find_outliving(step, inside)
                    self._find_outliving(body, inside)
                case _:
                    self._note_uses(statement, visible)
            if isinstance(statement, tree.Declare):
                visible.add(statement.name)
        return visible

    def _note_uses(self, root: tree.Node, visible: set[str]) -> None:
        nodes = list(tree.walk(root))
        indices = {node.index for node in nodes if isinstance(node, tree.Over)}
        self.outliving |= {node.name: None for node in nodes if isinstance(node, tree.Let)}
        for name in (node.name for node in nodes if isinstance(node, tree.Name)):
            if name in self.function.local_names and name not in visible and name not in indices:
                self.outliving[name] = None

    def _hoisted(self) -> Iterator[str]:
        declares = (node for node in tree.walk(self.function.body) if isinstance(node, tree.Declare))
        types = {node.name: node.type for node in declares if node.type}
        self.scopes[0].update(self.outliving)
        if untyped := [self.printer.name(name) for name in self.outliving if name not in types]:
            yield f"{INDENT}auto {', '.join(untyped)};"
        for name in filter(types.__contains__, self.outliving):
            yield f"{INDENT}{self.printer.declarator(types[name], self.printer.name(name))};"

    def _block(self, statements: Block, indent: str) -> list[str]:
        self.scopes.append(set())
        lines: list[str] = []
        open_type = None  # the type of the last line's variables, if it can take more
        for statement in map(_without_placeholder, statements):
            new_lines = self._statement(statement, indent)
            bare_type = self._bare_type(statement) if new_lines else None
            if bare_type and bare_type == open_type and len(lines[-1]) < 80:
                lines[-1] = lines[-1][:-1] + "," + new_lines[0].removeprefix(indent + bare_type)
            else:
                lines += new_lines
            open_type = bare_type
        self.scopes.pop()
        return lines

    def _bare_type(self, statement: tree.Statement) -> str | None:
        if isinstance(statement, tree.Declare) and statement.type and not statement.value:
            return self.printer.declarator(replace(statement.type, dimensions=()), "")
        return None

    def _statement(self, statement: tree.Statement, indent: str) -> list[str]:
        if isinstance(statement, tree.If):
            return self._branch(statement, indent)
        if isinstance(statement, tree.Loop):
            self.scopes.append(set())
            lines = self._loop(statement, indent)
            self.scopes.pop()
            return lines
        text = self._simple(statement, indent)
        return [f"{indent}{text};"] if text else []

    def _simple(self, statement: tree.Statement, indent: str) -> str:
        match statement:
            case tree.Declare(name, _, value) if any(name in scope for scope in self.scopes[:-1]):
                return (
                    f"{self.printer.name(name)} = {self.printer.text(value, indent=indent)}" if value else ""
                )
            case tree.Declare(name):
                self.scopes[-1].add(name)
                return _declaration(self.printer, statement, indent)
            case tree.Evaluate(expression):
                return self.printer.text(expression, indent=indent)
            case tree.Return(value):
                return f"return {self.printer.text(value, indent=indent)}" if value else "return"
        return "break" if isinstance(statement, tree.Break) else "continue"

    def _headed(self, heading: str, body: Block, indent: str) -> list[str]:
        lines = self._block(body, indent + INDENT)
        is_short = len(lines) == 1 and len(heading) + len(lines[0]) < 100 and "\n" not in heading + lines[0]
        if is_short and isinstance(body[0], tree.Evaluate | tree.Return | tree.Break | tree.Continue):
            return [f"{indent}{heading} {lines[0].strip()}"]
        return [f"{indent}{heading} {{", *lines, indent + "}"]

    def _branch(self, branch: tree.If, indent: str, prefix: str = "") -> list[str]:
        heading = f"{prefix}if ({self.printer.text(branch.condition, indent=indent)})"
        lines = self._headed(heading, branch.then, indent)
        match branch.otherwise:
            case []:
                return lines
            case [tree.If() as following]:
                rest = self._branch(following, indent, "else ")
            case _:
                rest = self._headed("else", branch.otherwise, indent)
        if lines[-1].strip() == "}":
            rest[0] = f"{lines.pop()} {rest[0].lstrip()}"
        return lines + rest

    def _loop(self, loop: tree.Loop, indent: str) -> list[str]:
        setup = self._setup(loop.setup, indent) if loop.tests_first or not loop.setup else None
        if setup is None:
            inner = self._block((*loop.setup, replace(loop, setup=())), indent + INDENT)
            return [indent + "{", *inner, indent + "}"]
        condition = self.printer.text(loop.condition, indent=indent)
        if not loop.tests_first:
            body = self._block(loop.body + loop.step, indent + INDENT)
            return [indent + "do {", *body, f"{indent}}} while ({condition});"]
        step = ", ".join(self._simple(statement, indent) for statement in loop.step)
        heading = f"for ({setup}; {condition}; {step})" if setup or step else f"while ({condition})"
        return self._headed(heading, loop.body, indent)

    def _setup(self, setup: Block, indent: str) -> str | None:
        """The first part of a `for`, if C can write these statements there."""
        if len(setup) == 1 or all(isinstance(statement, tree.Evaluate) for statement in setup):
            return ", ".join(self._simple(statement, indent) for statement in setup)
        plain = tree.Type(tree.Kind.INTEGER)
        declares = [each for each in setup if isinstance(each, tree.Declare) and each.type == plain]
        if len(declares) < len(setup) or any(
            each.name in scope for each in declares for scope in self.scopes
        ):
            return None
        return "integer " + ", ".join(
            self._simple(each, indent).removeprefix("integer ") for each in declares
        )
