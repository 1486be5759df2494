"""A plot of costs against one size, as a record. `drawing` turns it into an image."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from opcount.errors import OpcountError
from opcount.files.writing import write_atomically
from opcount.reporting.crossovers import Crossover, crossover_table
from opcount.reporting.tables import Cost, Table

IMAGE_FORMATS = ("svg", "pdf", "png")
SCALES = ("linear", "log", "log-x", "log-y")

_LARGEST_DRAWN = 1e100


@dataclass(frozen=True)
class Line:
    """A cost for each of the plot's points, and any published costs to draw as dots."""

    label: str
    costs: Sequence[Cost]
    published: Mapping[int, Cost] = field(default_factory=dict)


@dataclass(frozen=True, repr=False)
class Plot:
    """Lines in unrelated units get a panel each. Without a `scale`, each axis follows its data."""

    size: str
    points: Sequence[int]
    lines: Sequence[Line]
    crossovers: Sequence[Crossover] = ()
    title: str = ""
    x_label: str = ""
    y_label: str = ""
    scale: str | None = None
    keep_units: bool = False
    notes: Sequence[str] = ()

    def image(self, format: str = "svg") -> bytes:
        """The content of an SVG, PDF or PNG file."""
        from opcount.reporting.drawing import draw

        if (
            max(self.points[-1], *(abs(cost.value) for line in self.lines for cost in line.costs))
            > _LARGEST_DRAWN
        ):
            raise OpcountError("the figures are too large to draw", remedy="shorten the range")
        return draw(self, image_format(f"plot.{format}"))

    def save(self, path: str | Path) -> None:
        """Write the image, in the format that the extension names."""
        write_atomically(path, self.image(image_format(path)))

    def crossover_table(self) -> Table:
        return crossover_table(self.crossovers, self.size, self.title, self.keep_units)

    def svg(self) -> str:
        """The image as an element for a web page."""
        image = self.image("svg").decode()
        return image[image.index("<svg") :]

    _repr_svg_ = svg


def image_format(path: str | Path) -> str:
    suffix = Path(path).suffix.lower().lstrip(".")
    if suffix not in IMAGE_FORMATS:
        raise OpcountError(
            f"cannot tell an image format from '{path}'", remedy="end it in .svg, .pdf or .png"
        )
    return suffix
