"""Tables for a paper. They need the booktabs package, and compile with plain pdflatex."""

import re
import unicodedata

from opcount.reporting.tables.layout import BEST_LEGEND, Entry, Layout, superscript

_REPLACEMENTS = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': "''",
    "`": r"\textasciigrave{}",
    # At the start of a row, these would be read as arguments of the \\ before them.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    # TeX would join the hyphens of an option, such as --strict, into a dash.
    "-": "-{}",
    "≥": r"$\geq$",
    "≤": r"$\leq$",
    "≈": r"$\approx$",
    "±": r"$\pm$",
    "×": r"$\times$",
    "·": r"$\cdot$",
    "−": "$-$",
    "→": r"$\rightarrow$",
    "µ": r"$\mu$",
    "λ": r"$\lambda$",
    "†": r"\dag{}",
    "‡": r"\ddag{}",
    "–": "--",
    "—": "---",
    "‘": "`",
    "’": "'",
    "“": "``",
    "”": "''",
}
_SUPERSCRIPT = "[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+"
_SPECIAL = re.compile(rf"{_SUPERSCRIPT}|-(?=-)|[^A-Za-z0-9 .,:;()+=/'?!@-]")
_OPENING_QUOTE = re.compile(r'(?<![^\s(])"')
_POWER = re.compile(r"(?<=\b2)\^(-?[0-9]{1,4})\b")
_GREEK = re.compile(r"GREEK (SMALL|CAPITAL) LETTER (\w+)")
_GREEK_CAPITALS = "ΓΔΘΞΠΣΥΦΨΩ"
_ACCENTED = re.compile(r"[À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿĆćČčŁłŃńŐőŘřŚśŠšŹ-ž]")

# A longer text or formula is set as a paragraph, so that it stays on the page.
_LONGEST_UNBROKEN = 60
_MARKUP = re.compile(r"\\[a-zA-Z]+|[\\{}_^$]")


def escape(text: str) -> str:
    return _SPECIAL.sub(lambda match: _spell(match[0]), _OPENING_QUOTE.sub("“", text))


def _spell(text: str) -> str:
    if re.fullmatch(_SUPERSCRIPT, text):
        return f"$^{{{unicodedata.normalize('NFKC', text).replace('−', '-')}}}$"
    if text in _REPLACEMENTS:
        return _REPLACEMENTS[text]
    if _ACCENTED.fullmatch(text):
        return text
    greek = _GREEK.fullmatch(unicodedata.name(text, ""))
    if greek and text in _GREEK_CAPITALS:
        return f"$\\{greek[2].capitalize()}$"
    if greek and "α" <= text <= "ω" and text != "ο":
        return f"$\\{greek[2].lower()}$"
    return " " if text.isspace() else f"{{[}}U+{ord(text):04X}{{]}}"


def render(layout: Layout, is_appendix: bool = False) -> str:
    """A `tabular` to put inside a `table`, and its notes. A caption will say its title, but no appendix's."""
    title = escape(layout.title)
    lines = [rf"\par\medskip{{}}{title}\par\smallskip" if is_appendix else f"% {title}"] if title else []
    if layout.headings:
        lines += tabular(layout)
    return "\n".join(lines + notes(layout)) + "\n"


def tabular(layout: Layout) -> list[str]:
    columns = "".join(_column(layout, column) for column in range(len(layout.headings)))
    return [
        f"\\begin{{tabular}}{{{columns}}}",
        r"\toprule",
        " & ".join(map(escape, layout.headings)) + r" \\",
        r"\midrule",
        *(_row(row) for row in layout.rows),
        r"\bottomrule",
        r"\end{tabular}",
    ]


def notes(layout: Layout) -> list[str]:
    texts = [f"Bold: {BEST_LEGEND}."] * layout.has_best + layout.notes
    texts += {
        entry.math.notation: None
        for row in layout.rows
        for entry in row
        if entry.math and entry.math.notation
    }
    return [
        r"\par\smallskip{\footnotesize\raggedright",
        *(f"{escape(_POWER.sub(lambda power: superscript(int(power[1])), text))}\\par" for text in texts),
        "}",
    ] * bool(texts)


def _column(layout: Layout, column: int) -> str:
    if layout.right_aligned[column]:
        return "r"
    long = any(len(_MARKUP.sub("", _cell(row[column]))) > _LONGEST_UNBROKEN for row in layout.rows)
    return r"p{0.55\linewidth}" if long else "l"


def _row(entries: list[Entry]) -> str:
    text = (r"\quad" if entries[0].text.startswith("  ") else "") + " & ".join(map(_cell, entries))
    # After a rule, booktabs reads an opening parenthesis as the start of an argument.
    return ("{}" if text.startswith("(") else "") + text + r" \\"


def _cell(entry: Entry) -> str:
    if entry.math:
        return f"${entry.math.latex()}${escape(entry.remark)}"
    return f"\\textbf{{\\boldmath {escape(entry.text)}}}" if entry.best else escape(entry.text)
