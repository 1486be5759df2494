"""From PyYAML's events to nodes, refusing aliases, duplicate keys and oversized documents."""

from collections.abc import Iterator
from typing import Any

import yaml

from opcount.errors import OpcountError
from opcount.files.reading import Source
from opcount.files.yaml import COMMA_REMEDY, Node

MAX_NESTING = 32
MAX_NODES = 200_000

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# Word processors paste these for spaces; a trailing Ctrl-Z ends a file from DOS.
_SPACES = str.maketrans(dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000\f\x1a", " "))


def compose(source: Source) -> Node:
    text = source.text.translate(_SPACES)
    try:
        return _Composer(source, yaml.parse(text, _LOADER)).document()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(source, error) from error
    except yaml.YAMLError as error:
        unprintable = yaml.reader.Reader.NON_PRINTABLE.search(text)
        position = source.position_at(unprintable.start() if unprintable else 0)
        raise OpcountError("YAML does not allow this character", position, "save it as plain text") from error


def _syntax_error(source: Source, error: yaml.MarkedYAMLError) -> OpcountError:
    mark = error.problem_mark or error.context_mark
    last_line = source.text.rstrip().count("\n")
    if mark and mark.line > last_line:
        mark = error.context_mark or mark  # the end of the file says less than the bracket left open
    position = source.position(min(mark.line, last_line) + 1, mark.column + 1) if mark else source.position()
    if position.text.lstrip(" ").startswith("\t"):
        return OpcountError("YAML does not allow a tab in indentation", position, "indent with spaces")
    return OpcountError(
        f"this is not valid YAML: {error.problem}",
        position,
        "check the indentation and brackets, and quote text that has ': '",
    )


class _Composer:
    def __init__(self, source: Source, events: Iterator[Any]) -> None:
        self._source = source
        self._events = events
        self._count = 0

    def document(self) -> Node:
        starts = (event for event in self._events if isinstance(event, yaml.NodeEvent))
        roots = (node for event in starts if (node := self._compose(event, None, 0)).value != "")
        root = next(roots, None)
        if root is None:
            raise OpcountError("the file is empty", self._source.position(), "check that it was saved")
        if second := next(roots, None):
            raise second.error("a second YAML document starts here", "keep one document in each file")
        return root

    def _compose(self, event: Any, key: Node | None, depth: int) -> Node:
        def node(value: str | list[Node] | dict[str, Node]) -> Node:
            return Node(value, self._source, event.start_mark.line + 1, event.start_mark.column + 1, key)

        self._count += 1
        if self._count > MAX_NODES:
            raise node("").error(f"the file has over {MAX_NODES} values", "split or shorten it")
        if isinstance(event, yaml.ScalarEvent):
            return node(event.value)
        if isinstance(event, yaml.AliasEvent):
            raise node("").error("YAML aliases are not supported", "write the value out, or quote it")
        if depth >= MAX_NESTING:
            raise node("").error(f"this is nested over {MAX_NESTING} levels deep", "flatten it")
        if isinstance(event, yaml.SequenceStartEvent):
            return node([self._compose(item, None, depth + 1) for item in self._children()])
        return node(self._entries(depth + 1, bool(event.flow_style)))

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _entries(self, depth: int, inline: bool) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        for event in self._children():
            key = self._compose(event, None, depth)
            name, value = key.text(), self._compose(next(self._events), key, depth)
            if inline and value.value == "" and name[:1].isdigit():
                raise key.error(f"the comma before '{name[:40]}' starts a new entry", COMMA_REMEDY)
            if name in entries:
                first = entries[name].key or entries[name]
                raise key.error(f"duplicate key '{name}', first on line {first.line}", "keep one of them")
            entries[name] = value
        return entries
