"""A simulation's report, as static HTML and as text."""

from base64 import b64encode
from collections.abc import Mapping
from typing import Any, NamedTuple

from rmwidgets._views import static_html

READING = (
    "Ranges are 95% confidence intervals. "
    "A death in the party counts the mortally wounded, and anyone left down when the fight is lost."
)


class Report(NamedTuple):
    title: str
    figures: list[tuple[str, str]]
    rows: list[dict[str, str]]
    tactics: list[str]
    left_out: list[str]


def as_html(report: Report, chart: Any = None) -> str:
    picture = chart and f"data:image/png;base64,{b64encode(chart._repr_png_()).decode()}"
    table = static_html.table_html("", report.rows)
    return str(static_html.macros("forecast.html").report(report, table, picture, READING))


def as_text(report: Report) -> str:
    return "\n".join(
        [
            report.title,
            *(f"  {label}: {value}" for label, value in report.figures),
            static_html.table_text(report.rows),
            READING,
            "Tactics",
            *(f"  {line}" for line in report.tactics),
            "Left out",
            *(f"  {line}" for line in report.left_out),
        ]
    )


def bars(chances: Mapping[str, tuple[float, float, float]]) -> str:
    """A bar for each chance, from its value and the ends of its interval."""
    return str(static_html.macros("forecast.html").bars(chances))


def gauge(verdict: str, detail: str, drawn: str = "") -> str:
    return str(static_html.macros("forecast.html").gauge(verdict, detail, drawn))
