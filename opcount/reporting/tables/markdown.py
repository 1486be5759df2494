"""Tables in GitHub's Markdown."""

import re

from opcount.reporting.tables.layout import BEST_LEGEND, Entry, Layout

# An underscore between letters or digits is never emphasis.
_SPECIAL = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|^[#+=-](?=[\s#+=-])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text).translate(_ENTITIES)


def render(layout: Layout) -> str:
    blocks = [f"**{escape(layout.title)}**"] if layout.title else []
    if layout.headings:
        rows = [
            [escape(heading) for heading in layout.headings],
            ["---:" if right else "---" for right in layout.right_aligned],
            *([_cell(entry) for entry in row] for row in layout.rows),
        ]
        blocks.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
    notes = [f"Bold: {BEST_LEGEND}."] * layout.has_best + layout.notes
    if notes:
        blocks.append("\n".join(f"- {escape(note)}" for note in notes))
    return "\n\n".join(blocks) + "\n"


def _cell(entry: Entry) -> str:
    return f"**{escape(entry.text)}**" if entry.best else escape(entry.text)
