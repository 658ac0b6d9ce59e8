"""The figure that every chart is drawn on. Import it only when needed, since Matplotlib is slow to load."""

from io import BytesIO

from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure

COLORS = ("#2b6fc4", "#bf3f2f", "#2b8049", "#8450b8", "#b07a00", "#555555")
_LINES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 2)))


class Plot(Figure):
    """A figure that shows itself in a notebook as a PNG, on its own white ground, with no pyplot."""

    def __init__(self, width: float = 8, height: float = 3.4) -> None:
        super().__init__((width, height), facecolor="white", layout="constrained")

    def panels(self, *titles: str) -> list[Axes]:
        """Add a panel for each title, side by side. Lines differ in dashes as well as in color."""
        panels = [self.add_subplot(1, len(titles), n) for n in range(1, len(titles) + 1)]
        for panel, title in zip(panels, titles, strict=True):
            panel.set_title(literal(title), loc="left", fontsize=11, fontweight="bold")
            panel.spines[["top", "right"]].set_visible(False)
            panel.set_prop_cycle(cycler(color=COLORS, linestyle=_LINES))
        return panels

    def _repr_png_(self) -> bytes:
        picture = BytesIO()
        self.savefig(picture, format="png", dpi=100)
        return picture.getvalue()


def literal(text: str) -> str:
    """Escape a GM's text, so that Matplotlib does not read it as mathematics."""
    return text.replace("$", r"\$")
