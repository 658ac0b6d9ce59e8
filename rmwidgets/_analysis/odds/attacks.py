"""The exact odds of a Rolemaster attack, as a GM asks for them."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from random import Random
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from rmwidgets._analysis.odds import display
from rmwidgets._analysis.odds.display import OddsDisplay, library_of
from rmwidgets._core.dice import D100
from rmwidgets._core.errors import RulesError
from rmwidgets._core.requests import Request
from rmwidgets._core.state import State
from rmwidgets._core.steps import Mode, Play
from rmwidgets._core.table_results import Effects, Weapon
from rmwidgets._core.validation import Count, Name, Number, check
from rmwidgets._systems.registry import ruleset
from rmwidgets._systems.rolemaster import attack_tables
from rmwidgets._systems.rolemaster.fighter import view_of
from rmwidgets._systems.rolemaster.health import HEALTH, Health
from rmwidgets._systems.rolemaster.odds import attacks
from rmwidgets._systems.rolemaster.sheet import SHEETS, Attack, Sheet
from rmwidgets._tables.library import TableLibrary
from rmwidgets._tables.tables import Tables

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

_TARGET = "Target"
_UNLIMITED_HITS = 1_000_000
_ADDED_UP = ("hits", "stun", "no_parry", "must_parry", "bleed", "penalty")
_NEVER_THROWN = Random(0)


class _Query(Struct, frozen=True):
    weapon: Name
    ob: Number
    db: Number
    hits_taken: Count
    slaying: bool
    has_shield: bool
    system: Literal["rmss", "arms_law"]


class Odds(OddsDisplay):
    """What `odds` returns. docs/odds.md defines each chance.

    Attributes:
        p_fumble: The cell is F.
        p_hit: The cell gives hits or a critical.
        p_critical: A critical is rolled, one that the target does not ignore.
        p_stun: The criticals give a round of stun or more.
        p_kill: The target dies or is mortally wounded.
        p_doubt: The tables leave the result to the GM, so the other chances may be this much higher.
        mean_hits: Of the cell and its criticals, with misses as 0 and without bleeding.
    """

    def __init__(self, tables: TableLibrary, query: _Query, attack: Attack, target: Sheet) -> None:
        self._tables, self._query, self._attack, self._target = tables, query, attack, target
        table, kind = query.weapon, tables.attack_table(query.weapon).weapon.kind
        if kind == "basic spell":
            raise RulesError("A basic spell deals no criticals. For its target's roll, see resistance_odds.")
        state = State()
        state.put(SHEETS, _TARGET, target)
        state.put(HEALTH, _TARGET, Health(query.hits_taken))
        play = Play(
            ruleset(query.system), state, tables, Request("odds"), mode=Mode.CELL, random=_NEVER_THROWN
        )
        self._foe, self._play = view_of(play)(play.state, _TARGET), play.trial()

        dice = D100 if kind == "ball" else attack_tables.dice_for(tables, table, target.at)
        read = attacks.cells(tables, table, dice, query.ob - query.db, target.at, attack.fumble).items()
        spell, holy = Weapon(table, kind).is_spell, self._foe.HOLY_CRITICAL
        self._cells = attacks.cell_odds(self._play, self._foe, read, attack, spell=spell, holy=holy)
        found = attacks.summary(self._play, self._foe, self._cells)
        self.p_fumble, self.p_hit, self.p_critical = found.p_fumble, found.p_hit, found.p_critical
        self.p_stun, self.p_kill, self.p_doubt = found.p_stun, found.p_kill, found.p_doubt
        self.mean_hits = found.mean_hits

    @cached_property
    def p_down(self) -> float:
        """The target is left unconscious or dead at once."""
        return sum(row["p"] for row in self._outcomes if row["down"])

    def to_pandas(self) -> "pd.DataFrame":
        """The whole distribution: a row for each distinct outcome, with its chance in `p`."""
        import pandas as pd

        return pd.DataFrame(self._outcomes).astype({"dies_in": "Int64"})

    def plot_armor(self, *others: "str | Odds") -> "Figure":
        """Chart this attack against every armor type, beside others.

        Args:
            *others: Weapons that are used with the same numbers, or the odds of other attacks.
        """
        from rmwidgets._analysis.odds import charts

        compared = [self, *(each if isinstance(each, Odds) else self._with(weapon=each) for each in others)]
        if len(compared) > charts.MAX_LINES:
            raise RulesError(f"A chart compares {charts.MAX_LINES} attacks at most.")
        return charts.by_armor(
            [(each._weapon, [each._with(at=at) for at in charts.ARMOR_TYPES]) for each in compared]
        )

    def plot_parry(self, reply: "Odds") -> "Figure":
        """Chart the chances to hurt and to be hurt, as this attack's OB moves to DB.

        Args:
            reply: The odds of the foe's attack on this attacker, with no parry in its `db`.
        """
        from rmwidgets._analysis.odds import charts

        if not isinstance(reply, Odds):
            raise RulesError(f"Give the odds of the foe's attack, not {reply!r:.40}.")
        ob, db = self._query.ob, reply._query.db
        if ob <= 0:
            raise RulesError(f"An OB of {ob} leaves nothing to parry with.")
        parries = [*range(0, ob, max(5, ob // 60)), ob]
        dealt, taken = (
            [self._with(ob=ob - each) for each in parries],
            [reply._with(db=db + each) for each in parries],
        )
        return charts.by_parry(parries, (f"dealt: {self._weapon}", dealt), (f"taken: {reply._weapon}", taken))

    def _with(self, at: int | None = None, **changes: Any) -> "Odds":
        query = check(asdict(self._query) | changes, _Query, "Odds")
        return Odds(self._tables, query, self._attack, replace(self._target, at=at or self._target.at))

    @cached_property
    def _outcomes(self) -> list[dict[str, Any]]:
        return display.merged(self._outcome_rows())

    def _outcome_rows(self) -> Iterator[tuple[dict[str, Any], float]]:
        @cache
        def fate(effects: tuple[Effects, ...]) -> dict[str, Any]:
            foe = attacks.foe_after(self._play, self._foe, effects)
            return {
                **{name: sum(getattr(each, name) for each in effects) for name in _ADDED_UP},
                "dies_in": 0 if foe.health.dead else foe.health.dies_in,
                "down": not foe.conscious,
            }

        for cell, chance, dealt in sorted(
            self._cells, key=lambda each: (not each.cell.fumble, each.cell.hits)
        ):
            for share, effects, doubt in dealt.outcomes:
                fallen = fate((Effects(hits=cell.hits), *effects))
                row = {"cell": cell.text, "critical": dealt.label, **fallen, "doubt": cell.doubt or doubt}
                yield row, chance * share

    @property
    def _weapon(self) -> str:
        return f"{self._query.weapon} {self._query.ob:+}"

    @property
    def _title(self) -> str:
        target = self._target
        size = "" if target.size == "normal" else f", {target.size}"
        left = "" if target.hits == _UNLIMITED_HITS else f", {target.hits - self._query.hits_taken} hits left"
        return f"{self._weapon} against AT {target.at}({self._query.db}){size}{left}"

    @property
    def _rows(self) -> list[dict[str, str]]:
        return display.in_a_row(self, "fumble", "hit", "critical", "stun", "down", "kill")

    @property
    def _remark(self) -> str:
        doubts = (
            doubt
            for cell, _, dealt in self._cells
            for doubt in (cell.doubt, *(outcome.doubt for outcome in dealt.outcomes))
        )
        return display.doubted(self.p_doubt, next(filter(None, doubts), ""))


def odds(
    weapon: str,
    *,
    ob: int,
    at: int,
    db: int = 0,
    tables: Tables | None = None,
    system: str = "rmss",
    quality: str = "normal",
    slaying: bool = False,
    fumble: int | None = None,
    size: str = "normal",
    helm: bool = False,
    greaves: bool | None = None,
    has_shield: bool = False,
    immune: Sequence[str] = (),
    hits: int | None = None,
    hits_taken: int = 0,
    constitution: int = 50,
) -> Odds:
    """The exact odds of one attack, through its criticals.

    Args:
        weapon: An attack table, such as "broadsword", "medium bite" or "fire bolt".
        ob: The whole offensive bonus, after any parry.
        at: The target's armor type.
        db: Its whole defensive bonus, with shield and parry.
        tables: Your own tables.
        system: "rmss" or "arms_law".
        quality: The weapon's: "normal", "magic", "mithril" or "holy".
        slaying: Whether the weapon slays this target.
        fumble: The weapon's fumble range, if not the table's.
        size: The target's: "normal", "large" or "super-large".
        helm: Whether it wears one, for the criticals that ask.
        greaves: Likewise. By default, as its armor type has them.
        has_shield: Likewise. Its bonus belongs in `db`.
        immune: The critical tables that it ignores.
        hits: Its full hits. Without them, only criticals fell or kill it.
        hits_taken: The hits that it has taken already.
        constitution: How far past its hits it can go and live.

    Example:
        >>> round(odds("broadsword", ob=90, at=9, db=30).p_fumble, 2)
        0.03
    """
    given: dict[str, Any] = {"weapon": weapon, "ob": ob, "db": db, "hits_taken": hits_taken}
    query = check(given | {"slaying": slaying, "has_shield": has_shield, "system": system}, _Query, "Odds")
    if hits is None and query.hits_taken:
        raise RulesError("Odds: hits_taken needs the target's hits as well.")
    given = {"at": at, "size": size, "helm": helm, "greaves": greaves, "immune": immune, "race": _TARGET}
    given |= {"hits": _UNLIMITED_HITS if hits is None else hits, "constitution": constitution}
    target = check(given | {"shield": "normal" if query.has_shield else 0}, Sheet, "Odds")
    given = {"ob": query.ob, "quality": quality, "fumble": fumble, "slaying": [_TARGET] * query.slaying}
    return Odds(library_of(tables), query, check(given, Attack, "Odds"), target)
