"""The figures, stamps and colors that the live map and the static pictures both draw."""

import json
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from msgspec import Struct

from rmwidgets._files.builtin import TABLES, builtin_csv, parts
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.layers import Terrain

CREDIT = "Figures by Lorc, Delapouite and others, from game-icons.net, under CC BY 3.0."
_ICONS = Path(__file__).with_name("icons.json")
_ROAD_ON_A_JOURNEY = 0.22


class Stamp(Struct, frozen=True):
    """One layer of what is drawn on each hex: a path in a square of 512, which is `size` hexes wide."""

    path: str
    fill: str
    size: float


class TerrainArt(Struct, frozen=True):
    """A terrain is a patch `spread` hexes wide that joins the hexes with these `letters`, and its stamps."""

    letters: str
    color: str
    edge: str
    spread: float
    stamps: tuple[Stamp, ...]


@cache
def _json(file: Path) -> dict[str, Any]:
    content: dict[str, Any] = json.loads(file.read_bytes())
    return content


def look() -> dict[str, Any]:
    return _json(TABLES / "art" / "look.json")


def side_look(place: int, *, bystander: bool) -> int:
    """Which of the look's sides a token takes. The first is the party's alone, and the last a bystander's."""
    last = len(look()["sides"]) - 1
    return place and (last if bystander else 1 + (place - 1) % (last - 1))


def terrain_art(terrain: Terrain, *, overland: bool) -> TerrainArt:
    if overland and terrain.going == terrain.name == "road":
        return TerrainArt(terrain.letter + "V", "#a9844f", "", _ROAD_ON_A_JOURNEY, ())
    rows = (row for row in builtin_csv("art/stamps") if row["terrain"] == terrain.name)
    stamps = (
        Stamp(_json(_ICONS).get(row["shape"], row["shape"]), row["fill"], float(row["size"])) for row in rows
    )
    return TerrainArt(
        terrain.letter + terrain.under, terrain.color, terrain.edge, terrain.spread, tuple(stamps)
    )


def wobble(place: Hex) -> tuple[float, float]:
    """How far off its center a hex is drawn, so that nothing looks ruled. terrain.ts has the same."""
    column, row = place
    return (column * 37 + row * row * 11) % 17 / 120 - 0.067, (
        row * 41 + column * column * 7
    ) % 17 / 120 - 0.067


def figure_names() -> list[str]:
    return sorted(row["figure"] for row in builtin_csv("art/figures"))


def figure_path(figure: str) -> str:
    icon = next(row["icon"] for row in builtin_csv("art/figures") if row["figure"] == figure)
    return str(_json(_ICONS)[icon])


@cache
def _figures_by_word(column: str) -> dict[str, str]:
    rows = builtin_csv("art/figures")
    own = {row["figure"]: row["figure"] for row in rows if column == "names"}
    return {word: row["figure"] for row in rows for word in parts(row[column])} | own


@lru_cache(maxsize=4096)
def _figure_in(column: str, text: str) -> str:
    """The last word that fits decides, since a giant spider is a spider."""
    known, words = _figures_by_word(column), re.findall(r"[^\W\d]+", text.casefold())
    return known.get(" ".join(words)) or next((known[word] for word in words[::-1] if word in known), "")


def figure_for(names: Iterable[str], race: str, attacks: Iterable[str]) -> str:
    """The figure that the first of these suggests: the names, the race, and then the attacks."""
    clues = [*(("names", each) for each in names), ("races", race), *(("attacks", each) for each in attacks)]
    return next(filter(None, (_figure_in(*clue) for clue in clues)), "person")
