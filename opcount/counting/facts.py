"""What a scheme's text shows without evaluating it."""

from __future__ import annotations

import re
from functools import cached_property

from opcount.language import tree
from opcount.language.filling import filled_parameters, stores
from opcount.language.tree import Kind
from opcount.semantics.loops import roots


class Facts:
    def __init__(self, program: tree.Program) -> None:
        self.program = program
        self.assigned: dict[str, set[str]] = {}
        self.callees: dict[str, dict[str, None]] = {}
        self.names: set[str] = set()  # every name that is read or declared
        self.placeholders: set[str] = set()  # PSDL variables that hold any value of their type
        self.has_pairing = False
        kinds = set()
        for owner in (*program.params, *program.globals, *program.functions):
            assigned: set[str] = set()
            callees: dict[str, None] = {}
            for node in tree.walk(owner):
                if isinstance(node, tree.Name | tree.Param):
                    self.names.add(node.name)
                elif isinstance(node, tree.Assign):
                    assigned.update(roots(node.target))
                elif isinstance(node, tree.Declare):
                    self.names.add(node.name)
                    kinds.add(node.type and node.type.kind)
                    if isinstance(node.value, tree.Placeholder):
                        self.placeholders.add(node.name)
                    elif node.value is not None:
                        assigned.add(node.name)
                elif isinstance(node, tree.Call):
                    callees[node.function] = None
                elif isinstance(node, tree.Builtin):
                    self.has_pairing |= node.name == "e"
                    kinds.add(tree.GROUP_NAMES.get(node.name.rpartition("_")[2]))
                elif isinstance(node, tree.Placeholder):
                    kinds.add(node.type.kind)
            if isinstance(owner, tree.Function):
                self.assigned[owner.name], self.callees[owner.name] = assigned, callees
        self.may_pair_symmetrically = self.has_pairing and Kind.GROUP in kinds

    @cached_property
    def assigned_globals(self) -> frozenset[str]:
        filled = filled_parameters(self.callees_first())
        return frozenset().union(
            *(
                self.assigned[function.name].union(name for name, _ in stores(function, filled))
                - function.local_names
                for function in self.program.functions
            )
        )

    @cached_property
    def literal_globals(self) -> frozenset[str]:
        return frozenset(each.name for each in self.program.globals if isinstance(each.value, tree.Number))

    @cached_property
    def settable(self) -> frozenset[str]:
        """The names that may be given a value: sizes, and numbers that the scheme leaves without one."""
        declarations = [
            node
            for node in tree.walk(self.program.globals, self.program.functions)
            if isinstance(node, tree.Declare)
        ]
        valueless = {
            node.name
            for node in declarations
            if isinstance(node.value, tree.Placeholder | None)
            and (node.type is None or node.type.kind == Kind.INTEGER)
        }
        bound = {node.name for node in declarations}.union(
            *(function.local_names for function in self.program.functions)
        )
        return frozenset(
            {*(param.name for param in self.program.params), *valueless, *(self.names - bound), "if_prob"}
        )

    @cached_property
    def inline_names(self) -> frozenset[str]:
        """The variables that `inline` text seems to assign, for the filter, which evaluates none of it."""
        texts = (inline.text for inline in self.program.inlines)
        return frozenset(re.findall(r"(?:^|;)\s*(\w+)\s*=(?!=)", "\n".join(texts), re.MULTILINE))

    def is_private(self, name: str) -> bool:
        """Whether a function is only ever counted inside its callers."""
        return name.startswith("_") and any(
            name in callees for caller, callees in self.callees.items() if caller != name
        )

    def callees_first(self) -> list[tree.Function]:
        """The functions that have bodies, in source order except that each follows those that it calls."""
        ordered: dict[str, None] = {}
        seen: set[str] = set()
        pending = [(function.name, False) for function in reversed(self.program.functions)]
        while pending:
            name, is_ready = pending.pop()
            if is_ready:
                ordered[name] = None
            elif name not in seen:
                seen.add(name)
                pending += [(name, True), *((callee, False) for callee in reversed(self.callees[name]))]
        return [self.program.by_name[name] for name in ordered if self.program.by_name[name].body is not None]
