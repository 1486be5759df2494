"""Named algorithms of exponentiation, each written out as the formula for n bases and k-bit exponents."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from opcount.files.yaml import Node

_WIDEST_WINDOW = 32
_SHAPES = {
    "pow": {"k": "Order", "n": "1", "m": "0"},
    "batch": {"k": "Order", "n": "n", "m": "m"},
    "bitexp": {"k": "k", "n": "n", "m": "m"},
}


class _Model(NamedTuple):
    """`formula` gives the cost for a window; without one in the settings, the best of `windows` is taken."""

    formula: Callable[[int], str]
    windows: range
    settings: tuple[str, ...]


def _interleaved(window: int, length: str, tables: str) -> str:
    table = f" + {tables} * ({{double}} + {2 ** (window - 2) - 1} * {{add}})" if window > 2 else ""
    return f"{length} * {{double}} + {{n}} * ({{k}} / {window + 1} * {{add}}{table})"


def _split(window: int) -> str:
    """Endomorphisms cut an exponent into at most `parts` pieces of Order / parts bits."""
    return _interleaved(window, "{piece}", "{pieces}")


def _pippenger(window: int) -> str:
    return f"ceil({{k}} / {window}) * ({{n}} + {2**window}) * {{add}} + {{k}} * {{double}}"


def _comb(window: int) -> str:
    return f"{{n}} * ceil({{k}} / {window}) * {{add}} + ({{spacing}} - 1) * {window} * {{double}}"


_STEPS = ("window", "add", "double")
_MODELS = {
    "naive": _Model(lambda _: "{n} * {fraction}{pow} + ({n} - 1) * {add}", range(1), ()),
    "wnaf": _Model(lambda window: _interleaved(window, "{k}", "1"), range(2, 7), _STEPS),
    "glv": _Model(_split, range(2, 7), (*_STEPS, "parts")),
    "gls": _Model(_split, range(2, 7), (*_STEPS, "parts")),
    "pippenger": _Model(_pippenger, range(1, 25), _STEPS),
    "comb": _Model(_comb, range(4, 5), (*_STEPS, "spacing")),
}


def model_formula(operation: str, node: Node) -> str:
    name = node.mapping()["model"].choice(_MODELS)
    model = _MODELS[name]
    settings = node.fields(("model",), (*model.settings, "spread"))
    group, _, kind = operation.partition("_")
    shape = _SHAPES.get(kind.removeprefix("fixed_"))
    if shape is None or group in ("pairing", "INTEGER", "call"):
        raise node.error(
            f"a model prices an exponentiation, and {operation} is not one", "give a number, formula or table"
        )
    values = {
        **shape,
        "pow": f"{group}_fixed_pow" if kind.startswith("fixed") else f"{group}_pow",
        "add": f"{group}_mul",
        "double": f"{group}_square",
        "parts": "eulerphi(EmbDeg)" if name == "gls" else "2",
        "spacing": "1",
        **{key: f"({value.text()})" for key, value in settings.items()},
    }
    # A full exponent has Order bits, whether or not the database says how many that is.
    values["fraction"] = "k / Order * " if shape["k"] == "k" else ""
    split = ("max(min(k, Order / {0}), k / {0})", "min({0}, ceil(k * {0} / Order))")
    values["piece"], values["pieces"] = (
        text.format(values["parts"]) for text in (split if shape["k"] == "k" else ("Order / {0}", "{0}"))
    )
    choices = [model.formula(window).format_map(values) for window in _windows(model, settings)]
    best = choices[0] if len(choices) == 1 else f"min({', '.join(choices)})"
    return f"{best} + {shape['m']} * {group}_mul"


def _windows(model: _Model, settings: Mapping[str, Node]) -> range:
    for key in ("parts", "spacing"):
        if key in settings and not any(character.isalpha() for character in settings[key].text()):
            settings[key].integer(minimum=1)
    if "window" not in settings:
        return model.windows
    window = settings["window"].integer(2 if model.windows.start == 2 else 1, _WIDEST_WINDOW)
    return range(window, window + 1)
