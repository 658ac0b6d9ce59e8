"""The play log as static HTML."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from rmwidgets._core.cards import Card
from rmwidgets._views.static_html import macros

PICTURE_WIDTH = 340


class Round(NamedTuple):
    """`entries` are HTML already. `picture` is a `data:` address, or blank."""

    number: int
    entries: list[Markup]
    picture: str


def entry_html(number: int, action: str, card: Card) -> Markup:
    return Markup(macros("log.html").entry(number, action, card))


def scene_html(name: str, rounds: Sequence[Round], earlier: int) -> str:
    return str(macros("log.html").scene(name, rounds, earlier))


def remark_html(text: str, *, warning: bool = False) -> str:
    return str(macros("log.html").remark(text, warning))
