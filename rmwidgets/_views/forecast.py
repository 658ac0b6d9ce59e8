"""A simulation's report, as static HTML and as text."""

from base64 import b64encode
from typing import Any, NamedTuple

from rmwidgets._views import static


class Report(NamedTuple):
    title: str
    figures: list[tuple[str, str]]
    rows: list[dict[str, str]]
    tactics: list[str]
    left_out: list[str]


def as_html(report: Report, chart: Any = None) -> str:
    picture = chart and f"data:image/png;base64,{b64encode(chart._repr_png_()).decode()}"
    return str(static.macros("forecast.html").report(report, static.table_html("", report.rows), picture))


def as_text(report: Report) -> str:
    return "\n".join(
        [
            report.title,
            *(f"  {label}: {value}" for label, value in report.figures),
            static.table_text(report.rows),
            "Ranges are 95% confidence intervals.",
            "Tactics",
            *(f"  {line}" for line in report.tactics),
            "Left out",
            *(f"  {line}" for line in report.left_out),
        ]
    )
