"""Tables for a web page or a Jupyter notebook."""

from html import escape

from opcount.reporting.tables.layout import BEST_LEGEND, Entry, Layout


def render(layout: Layout) -> str:
    # The class keeps a notebook's MathJax from reading dollar signs in names as formulas.
    lines = ['<div class="opcount-table tex2jax_ignore mathjax_ignore">']
    if layout.headings:
        lines += _grid(layout)
    elif layout.title:
        lines.append(f"<h3>{_text(layout.title)}</h3>")
    notes = [f"Bold: {BEST_LEGEND}."] * layout.has_best + layout.notes
    if notes:
        lines += ['<ul class="notes">', *(f"<li>{_text(note)}</li>" for note in notes), "</ul>"]
    return "\n".join([*lines, "</div>"]) + "\n"


def _grid(layout: Layout) -> list[str]:
    caption = [f"<caption>{_text(layout.title)}</caption>"] if layout.title else []
    head = _row("th", [Entry(heading) for heading in layout.headings], layout)
    body = (_row("td", row, layout) for row in layout.rows)
    return ["<table>", *caption, "<thead>", head, "</thead>", "<tbody>", *body, "</tbody>", "</table>"]


def _text(text: str) -> str:
    """Pure ASCII, so that a fragment reads the same in a page of any encoding."""
    return escape(text).encode("ascii", "xmlcharrefreplace").decode()


def _unbroken(markup: str) -> str:
    return f'<span style="white-space:nowrap">{markup}</span>'


def _row(tag: str, entries: list[Entry], layout: Layout) -> str:
    cells = []
    for entry, right in zip(entries, layout.right_aligned, strict=True):
        style = "text-align:right" if right else "text-align:left"
        content = f"<strong>{_text(entry.content)}</strong>" if entry.best else _text(entry.content)
        if entry.remark:
            # In a table too wide for the page, the remark moves below its figure.
            figure = _unbroken(content) if entry.numeric else content
            content = f"{figure} {_unbroken(_text(entry.remark.strip()))}"
        elif entry.numeric:
            style += ";white-space:nowrap"
        cells.append(f'<{tag} style="{style}">{content}</{tag}>')
    # An indented row belongs to the one above it.
    kind = ' class="detail"' if entries[0].text.startswith("  ") else ""
    return f"<tr{kind}>{''.join(cells)}</tr>"
