"""Tables for a terminal."""

from unicodedata import combining, east_asian_width

from opcount.reporting.tables.layout import BEST_LEGEND, Entry, Layout

# One long formula should not push the heading's rule and its neighbours off the screen.
_WIDEST_RULE = 100


def render(layout: Layout, colour: bool = False) -> str:
    columns = range(len(layout.headings))
    starred = [any(row[column].best for row in layout.rows) for column in columns]
    headings = [Entry(heading) for heading in layout.headings]
    texts = [
        [_starred(row[column], starred[column]) for column in columns] for row in [headings, *layout.rows]
    ]
    widths = [max(_width(row[column]) for row in texts) for column in columns]

    def line(cells: list[str], entries: list[Entry]) -> str:
        parts = []
        for cell, entry, width, right in zip(cells, entries, widths, layout.right_aligned, strict=True):
            padding = " " * (width - _width(cell))
            shown = f"\x1b[1;32m{cell}\x1b[0m" if colour and entry.best else cell
            parts.append(padding + shown if right else shown + padding)
        return "  ".join(parts).rstrip()

    lines = [layout.title] if layout.title else []
    if layout.headings:
        lines += [line(texts[0], headings), "  ".join("-" * min(width, _WIDEST_RULE) for width in widths)]
        lines += map(line, texts[1:], layout.rows)
    notes = [f"* {BEST_LEGEND}."] * layout.has_best + layout.notes
    if notes and layout.headings:
        lines.append("")
    return "\n".join(lines + notes) + "\n"


def _starred(entry: Entry, column_has_stars: bool) -> str:
    if not column_has_stars:
        return entry.text
    return entry.text + (" *" if entry.best else "  ")


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (east_asian_width(letter) in "WF") for letter in text if not combining(letter))
