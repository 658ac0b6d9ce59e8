"""Looking things up in the charts: the built-in ones, overlaid with the GM's.

The order of play and the tracker are worked out from the state alone, so the state keeps the GM's rows.
"""

import math
from functools import lru_cache, wraps
from typing import Any

import msgspec

from rmwidgets._core.dice import MAX_DICE, formula
from rmwidgets._core.names import fold
from rmwidgets._core.requests import Action
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import Play
from rmwidgets._tables.readers.runequest_charts import (
    CHARTS,
    ArmorRow,
    BonusRow,
    FumbleRow,
    Location,
    LocationRow,
    PointsRow,
    RankRow,
    SkillRow,
    WeaponRow,
    built_in,
    overlaid,
)

OWN_CHARTS = Part("charts", str, "", travels=True, personal=False)

_RANKED_UP_TO = 20
_BULK_PER_DIE = 16


class Charts:
    """The charts in force. Weapons, armor and skills are keyed by folded name."""

    def __init__(self, own: str) -> None:
        given = msgspec.json.decode(own or "{}")

        def rows(name: str) -> list[Any]:
            newer = [msgspec.convert(row, CHARTS[name].row) for row in given.get(name, ())]
            return overlaid(name, built_in(name), newer)

        self.weapons: dict[str, WeaponRow] = {fold(row.weapon): row for row in rows("weapons")}
        self.shields = [row.weapon for row in self.weapons.values() if row.kind == "shield"]
        self.armor: dict[str, ArmorRow] = {fold(row.armor): row for row in rows("armor")}
        self.skills: dict[str, SkillRow] = {fold(row.skill): row for row in rows("skills")}
        self.dice: dict[str, str] = {row.custom: row.figure for row in rows("customs")}
        self.customs = {name: formula(figure).constant for name, figure in self.dice.items()}
        self.covers = tuple(name for name in self.customs if name.endswith(" cover"))
        self.locations: list[LocationRow] = rows("hit-locations")
        self._points: list[PointsRow] = rows("location-points")
        self._bonuses: list[BonusRow] = rows("damage-bonus")
        self._ranks: list[RankRow] = rows("strike-ranks")
        self._fumbles: list[FumbleRow] = rows("fumbles")

    def location(self, d20: int) -> Location:
        return next(row.location for row in self.locations if d20 <= row.d20_max)

    def points(self, hit_points: int, location: Location) -> int:
        """A location's hit points. Past the end of the table, it gains 1 for each 3 total hit points."""
        row = next((row for row in self._points if hit_points <= row.hp_max), self._points[-1])
        return int(getattr(row, location.split()[-1])) + max(0, math.ceil((hit_points - row.hp_max) / 3))

    def damage_bonus(self, bulk: int) -> str:
        """The damage bonus for STR + SIZ. Past the table, each 16 points or part of 16 add 1d6."""
        row = next((row for row in self._bonuses if bulk <= row.str_plus_siz_max), self._bonuses[-1])
        more = math.ceil((bulk - row.str_plus_siz_max) / _BULK_PER_DIE)
        if more <= 0:
            return row.bonus
        last = formula(row.bonus)
        if not last.constant and [(sign, dice.sides) for sign, dice in last.dice] == [(1, 6)]:
            return f"+{min(last.dice[0][1].count + more, MAX_DICE)}d6"
        return f"{row.bonus}+{min(more, MAX_DICE)}d6"

    def rank(self, characteristic: str, score: int) -> int:
        """The strike rank for "dex" or "siz"."""
        rows = [row for row in self._ranks if row.characteristic == characteristic]
        reached = (row for row in reversed(rows) if min(score, _RANKED_UP_TO) >= row.min)
        return next(reached, rows[0]).strike_rank

    def fumble(self, kind: str, roll: int) -> FumbleRow:
        return next(row for row in self._fumbles if row.fumble == kind and roll <= row.d100_max)


@lru_cache(maxsize=8)
def load_charts(own: str = "") -> Charts:
    return Charts(own)


def charts(state: State) -> Charts:
    return load_charts(state[OWN_CHARTS, ""])


def with_charts(action: Action) -> Action:
    """Wrap an action so that it first copies the GM's charts into the state."""

    @wraps(action)
    def charted(play: Play, **args: Any) -> None:
        if play.state[OWN_CHARTS, ""] != play.tables.charts:
            play.state.put(OWN_CHARTS, "", play.tables.charts)
        action(play, **args)

    return charted


def damage_bonus(*, strength: int, size: int) -> str:
    """The dice that the built-in table adds to a blow, such as "+1d4"."""
    return load_charts().damage_bonus(strength + size)
