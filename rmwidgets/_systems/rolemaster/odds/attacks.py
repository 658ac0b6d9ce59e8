"""The exact odds of an attack: each cell that it can hit, and the criticals that the cell deals."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rmwidgets._core import probability
from rmwidgets._core.dice import Dice
from rmwidgets._core.library import Library
from rmwidgets._core.modifiers import total
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Cell, Effects
from rmwidgets._systems.rolemaster import attack_tables, criticals, martial_arts
from rmwidgets._systems.rolemaster.defense import hit_modifiers
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.health import Health, hurt
from rmwidgets._systems.rolemaster.odds.criticals import CriticalOdds, critical_odds, victim_key
from rmwidgets._systems.rolemaster.sheet import Attack

_TOP = 150


class CellOdds(NamedTuple):
    """A cell, its chance, and the odds of its criticals. A doubtful cell has no hits or criticals."""

    cell: Cell
    chance: float
    criticals: CriticalOdds


class Summary(NamedTuple):
    p_fumble: float
    p_hit: float
    p_critical: float
    p_stun: float
    p_kill: float
    p_doubt: float
    mean_hits: float


class _Column(NamedTuple):
    """One armor type's cells: `bare` by unmodified throw, and `rows` by total.

    `tops` end each run of rows.
    """

    bare: dict[int, Cell]
    tops: list[int]
    rows: dict[int, Cell]


@lru_cache(maxsize=256)
def _column(tables: Library, table: str, at: int, fumble: int | None) -> _Column:
    bare = {
        n: cell
        for n in probability.FACES
        if (cell := attack_tables.unmodified_cell(tables, table, n, at, fumble))
    }
    if tables.weapon(table) is None:
        return _Column(bare, [], {0: attack_tables.total_cell(tables, table, 0, at)})
    cells = [tables.cell(table, score, at) for score in range(max(_TOP, tables.top(table)) + 1)]
    tops = probability.tops_of(cells, 0)
    return _Column(bare, tops, dict(enumerate(cells)))


def cells(
    tables: Library, table: str, dice: Dice, net: int, at: int, fumble: int | None
) -> dict[Cell, float]:
    """The chance of each cell, for a roll with `net` added to it."""
    bare, tops, rows = _column(tables, table, at, fumble)
    found: dict[Cell, float] = defaultdict(float)
    for (natural, score), chance in probability.spread(dice, tops, plus=net, apart=bare).items():
        found[bare[natural] if natural else rows[score]] += chance
    return found


def cell_odds(
    play: Play,
    foe: BaseFighter,
    read: Iterable[tuple[Cell, float]],
    attack: Attack,
    *,
    spell: bool,
    holy: bool,
) -> list[CellOdds]:
    """What each cell does to this foe. `play` is written to, so it must be a `trial`."""
    tables, sheet, key = play.tables, foe.sheet, victim_key(foe.sheet)
    cache: dict[criticals.CellCriticals, CriticalOdds] = {}
    found = []
    for cell, chance in read:
        if cell.doubt:
            cell = Cell(cell.text, doubt=cell.doubt)
        if cell.criticals not in cache:
            called = foe.through_armor(play, cell).criticals
            dealt = criticals.plan_roll(tables, called, sheet, attack, spell=spell, holy=holy)
            cache[cell.criticals] = critical_odds(tables, dealt.readings, key)
        found.append(CellOdds(cell, chance, cache[cell.criticals]))
    return found


def foe_after(play: Play, foe: BaseFighter, effects: Sequence[Effects]) -> BaseFighter:
    """The foe after these effects, by its own system's rules. The view is valid until the next call."""
    trial, health = type(foe)(play.state, foe.name), foe.health
    for each in effects:
        health = hurt(health, each, late=False)
    trial.health = health
    trial.check_death(play)
    return trial


def fatal_hits(play: Play, foe: BaseFighter, most: int) -> int:
    """The fewest further hits that kill the foe or start it dying, or `most` + 1 if `most` do not."""
    trial, taken = type(foe)(play.state, foe.name), Health(foe.health.taken)

    def fatal(hits: int) -> bool:
        trial.health = replace(taken, taken=taken.taken + hits)
        trial.check_death(play)
        return trial.health.dead or trial.health.dies_in is not None

    return bisect_left(range(most + 1), True, 1, key=fatal) if most and fatal(most) else most + 1


def summary(play: Play, foe: BaseFighter, landed: Sequence[CellOdds]) -> Summary:
    limit = fatal_hits(play, foe, max(cell.hits + dealt.most_hits for cell, _, dealt in landed))
    p_fumble = p_hit = p_critical = p_stun = p_kill = p_doubt = mean_hits = 0.0
    for cell, chance, dealt in landed:
        kills = dealt.p_fatal
        if cell.hits + dealt.most_hits >= limit:
            kills += sum([share for hits, share in dealt.survived.items() if cell.hits + hits >= limit])
        p_fumble += chance * cell.fumble
        p_hit += chance * bool(cell.hits or cell.criticals)
        p_critical += chance * bool(dealt.label)
        p_stun += chance * dealt.p_stun
        p_kill += chance * kills
        p_doubt += chance * (1 if cell.doubt else dealt.p_doubt)
        mean_hits += chance * (cell.hits + dealt.mean_hits)
    return Summary(p_fumble, p_hit, p_critical, p_stun, p_kill, p_doubt, mean_hits)


# For the console, which shows these before it asks for the roll


def of_blow(
    play: Play,
    me: BaseFighter,
    foe: BaseFighter,
    attack: str,
    net: int,
    at: int,
    fumble: int | None,
    family: str,
) -> dict[str, float]:
    """The odds of one of the attacks on a sheet. `net` is its OB less the DB."""
    play, tables = play.trial(), play.tables
    table, held = me.sheet.table(attack), me.attack(attack)
    weapon = me.weapon(tables, attack)
    read: Iterable[tuple[Cell, float]]
    read = cells(tables, table, attack_tables.dice_for(tables, table, at), net, at, fumble).items()
    if held.kata:
        read = [(martial_arts.with_kata(play, cell, weapon, held.kata, at), chance) for cell, chance in read]
    read = _with_more_hits(read, total(hit_modifiers(me, foe, family)))
    landed = cell_odds(play, foe, read, held, spell=weapon.is_spell, holy=me.HOLY_CRITICAL)
    return _for_console(summary(play, foe, landed))


def of_spell(play: Play, foe: BaseFighter, table: str, dice: Dice, net: int, at: int) -> dict[str, float]:
    """The odds of a bolt, or of a ball against one of its targets."""
    play = play.trial()
    more = total(hit_modifiers(None, foe, "spell"))
    read = _with_more_hits(cells(play.tables, table, dice, net, at, None).items(), more)
    return _for_console(summary(play, foe, cell_odds(play, foe, read, Attack(0), spell=True, holy=False)))


def _with_more_hits(read: Iterable[tuple[Cell, float]], more: int) -> list[tuple[Cell, float]]:
    return [
        (replace(cell, hits=max(0, cell.hits + more)) if cell.hits and more else cell, p) for cell, p in read
    ]


def _for_console(odds: Summary) -> dict[str, float]:
    shown = {"hit": odds.p_hit, "critical": odds.p_critical, "kill": odds.p_kill}
    return shown | {"unknown": odds.p_doubt} if odds.p_doubt else shown
