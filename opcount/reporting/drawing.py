"""Drawing a plot with matplotlib. Lines differ in dashes and markers, so that they read in grey."""

import io
import logging
import warnings
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import nan
from textwrap import fill
from typing import Any

from opcount.reporting.plots import Line, Plot
from opcount.reporting.tables.cells import base_unit, magnitude
from opcount.reporting.tables.layout import (
    EXTRAPOLATED,
    Scale,
    one_line,
    own_scale,
    readable_scale,
    superscript,
)

# Seven colours, five dashes and eight markers are coprime counts, so no two lines look alike.
_COLOURS = ("#000000", "#0072b2", "#d55e00", "#009e73", "#882255", "#b8860b", "#666666")
_DASHES = ("-", "--", "-.", ":", (0, (6, 1.5, 1, 1.5, 1, 1.5)))
_MARKERS = "os^DvPX*"
_MOST_MARKED = 6
_LOG_RANGE = 50
_STYLE: dict[Any, Any] = {
    "font.size": 10,
    "text.parse_math": False,  # a dollar sign in a name is text
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "opcount",
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "axes.spines.top": False,
    "axes.spines.right": False,
}
# Without dates, the same plot is the same file.
_METADATA = {"svg": dict.fromkeys(("Date", "Creator", "Format", "Type")), "pdf": {"CreationDate": None}}


def draw(plot: Plot, format: str) -> bytes:
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # it reports a read-only font cache
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    panels = defaultdict(list)
    for line in plot.lines:
        panels[base_unit(line.costs[0].unit)[0]].append(line)
    image = io.BytesIO()
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # such as a glyph that the font lacks
        height = sum(3.6 + 0.11 * len(lines) for lines in panels.values()) + 0.4
        figure = Figure(figsize=(6.8, height), layout="constrained")
        if plot.title:
            figure.suptitle(fill(one_line(plot.title), 75), fontsize=11)
        parts = figure.subfigures(len(panels), squeeze=False)[:, 0]
        for part, lines in zip(parts, panels.values(), strict=True):
            _draw_panel(part, plot, lines)
        figure.savefig(image, format=format, dpi=180, metadata=_METADATA.get(format))
    return image.getvalue()


def _draw_panel(panel: Any, plot: Plot, lines: Sequence[Line]) -> None:
    axes = panel.subplots()
    heights = [magnitude(cost) for line in lines for cost in line.costs]
    unit = lines[0].costs[0].unit
    scale = own_scale(unit) if plot.keep_units else readable_scale(unit, max(heights) / 5)
    _set_axes(axes, plot, heights, scale)
    handles = [_draw_line(axes, plot.points, line, index, scale) for index, line in enumerate(lines)]
    labels = [_legend_label(line) for line in lines]
    if any(line.published for line in lines):
        handles += axes.plot([], [], "o", color="#444444", markersize=4)
        labels.append("published (filled marks)")
    if any(cost.extrapolated for line in lines for cost in line.costs):
        handles += axes.plot([], [], color="#444444", linewidth=5, alpha=0.2)
        labels.append(f"{EXTRAPOLATED} extrapolated")
    _mark_crossovers(axes, plot, {line.label for line in lines}, scale)
    if axes.get_yscale() == "linear" and min(heights) >= 0:
        axes.set_ylim(bottom=0)
    columns = max(1, min(4, 80 // (max(map(len, labels)) + 8)))
    panel.legend(handles, labels, loc="outside lower center", ncols=columns, frameon=False, handlelength=3.5)


def _set_axes(axes: Any, plot: Plot, heights: Sequence[float], scale: Scale) -> None:
    from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

    log_x = plot.scale in ("log", "log-x") if plot.scale else _is_geometric(plot.points)
    log_y = plot.scale in ("log", "log-y") if plot.scale else _spans_decades(plot, heights, log_x)
    if log_x:
        axes.set_xscale("log", base=2 if all(point.bit_count() == 1 for point in plot.points) else 10)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(nbins=7, integer=True, steps=[1, 2, 5, 10]))
    if log_y:
        axes.set_yscale("log")
        if max(heights) < 100 * min(heights):
            axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    for axis, values in ((axes.xaxis, plot.points), (axes.yaxis, heights)):
        axis.set_major_formatter(_tick_label)
        axis.set_minor_formatter(NullFormatter() if max(values) > 4 * min(values) else _tick_label)
    quantity = plot.y_label or ("cost" if scale.label else "value")
    axes.set_xlabel(one_line(plot.x_label or plot.size))
    axes.set_ylabel(one_line(f"{quantity} ({scale.label})" if scale.label else quantity))
    axes.grid(color="#dddddd", linewidth=0.6)


def _is_geometric(points: Sequence[int]) -> bool:
    gaps = [after - before for before, after in pairwise(points)]
    return len(gaps) > 1 and 0 < 16 * points[0] <= points[-1] and gaps[-1] >= 4 * gaps[0]


def _spans_decades(plot: Plot, heights: Sequence[float], log_x: bool) -> bool:
    """On a linear x axis, only lines far apart call for a log scale: it would bend straight ones."""
    compared = heights if log_x else heights[len(plot.points) - 1 :: len(plot.points)]
    return min(heights) > 0 and max(compared) >= (10 if log_x else _LOG_RANGE) * min(compared)


def _tick_label(value: float, _position: object) -> str:
    if value > 1024 and value == int(value) and int(value).bit_count() == 1:
        return "2" + superscript(int(value).bit_length() - 1)
    if value and not 1e-4 <= abs(value) < 1e6:
        mantissa, power = f"{value:e}".split("e")
        return f"{float(mantissa):g}×".removeprefix("1×") + "10" + superscript(int(power))
    return f"{value:,g}"


def _draw_line(axes: Any, points: Sequence[int], line: Line, index: int, scale: Scale) -> object:
    colour, marker = _COLOURS[index % len(_COLOURS)], _MARKERS[index % len(_MARKERS)]
    sizes = [float(point) for point in points]
    heights = [magnitude(cost) / scale.size for cost in line.costs]
    [handle] = axes.plot(
        sizes,
        heights,
        color=colour,
        linestyle=_DASHES[index % len(_DASHES)],
        linewidth=1.5,
        marker=marker,
        markersize=5,
        markerfacecolor="white",
        markevery=None if len(points) <= 24 else (0.03 * (index % 5), 0.15),
    )
    guessed = [height if cost.extrapolated else nan for height, cost in zip(heights, line.costs, strict=True)]
    axes.plot(sizes, guessed, color=colour, linewidth=6, alpha=0.2)
    published = [magnitude(cost) / scale.size for cost in line.published.values()]
    axes.plot(list(line.published), published, marker, color=colour, markersize=4)
    return handle


def _legend_label(line: Line) -> str:
    label = fill(one_line(line.label), 70)
    if any(cost.lower_bound for cost in line.costs):
        label += " (≥, a lower bound)"
    return f"{label} {EXTRAPOLATED}" if any(cost.extrapolated for cost in line.costs) else label


def _mark_crossovers(axes: Any, plot: Plot, labels: set[str], scale: Scale) -> None:
    marked = [crossover for crossover in plot.crossovers if crossover.after in labels]
    if len(marked) > _MOST_MARKED // 2:
        marked = ([crossover for crossover in marked if crossover.overall] or marked)[:_MOST_MARKED]
    # A line that overtakes two others at once is marked once.
    for index, crossover in enumerate({(each.at, each.after): each for each in marked}.values()):
        place = (float(crossover.at), magnitude(crossover.cost) / scale.size)
        axes.axvline(place[0], color="#888888", linewidth=0.7, linestyle=":", zorder=1)
        axes.plot(*place, "o", markersize=10, markerfacecolor="none", markeredgecolor="black", zorder=5)
        axes.annotate(
            f"{one_line(plot.size)} = {crossover.at}",
            (place[0], 0.98 - 0.065 * index),
            xycoords=("data", "axes fraction"),
            horizontalalignment="center",
            verticalalignment="top",
            fontsize=9,
            bbox={"facecolor": "white", "edgecolor": "#888888", "linewidth": 0.5, "pad": 2},
        )
