"""How names and numbers are written in GP."""

from opcount.counting.notation import spelled
from opcount.databases.gp.allowed import ALLOWED


def gp_name(operation: str, paper_numbering: bool) -> str:
    if operation == "fft":
        return "FFT"  # PARI has an fft of its own
    return ascii_name(spelled(operation, paper_numbering))


def ascii_name(name: str) -> str:
    """GP has no Greek: σ is written u03c3."""
    return name if name.isascii() else "".join(c if c.isascii() else f"u{ord(c):04x}" for c in name)


def is_assignable(name: str) -> bool:
    """Whether GP takes this for a variable. Its other built-ins have names that nobody gives a size."""
    return name.isascii() and name[0].isalpha() and name not in ALLOWED


def gp_number(value: float) -> str:
    """Whole numbers stay exact in GP, so that a function may loop to one."""
    text = str(int(value)) if value == int(value) and abs(value) < 1e18 else repr(float(value))
    return f"({text})" if value < 0 else text


def gp_string(text: str) -> str:
    return '"' + " ".join(text.split("\n")).replace("\\", "\\\\").replace('"', '\\"') + '"'
