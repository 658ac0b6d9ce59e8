"""The exact odds of a blow: each cell that it can fall on, through the criticals that the cell deals."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rmwidgets._core import probability
from rmwidgets._core.dice import Dice
from rmwidgets._core.effects import Cell, Effects
from rmwidgets._core.library import Library
from rmwidgets._core.steps import Play
from rmwidgets._systems.rolemaster import attack_tables, criticals, martial_arts
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.health import Health, hurt
from rmwidgets._systems.rolemaster.odds.criticals import Prospect, build_of, prospect
from rmwidgets._systems.rolemaster.sheet import Attack

_TOP = 150


class Landing(NamedTuple):
    """A cell, its chance, and what its criticals can come to. Nothing is known of one that is in doubt."""

    cell: Cell
    chance: float
    criticals: Prospect


class Summary(NamedTuple):
    p_fumble: float
    p_hit: float
    p_critical: float
    p_stun: float
    p_kill: float
    p_doubt: float
    mean_hits: float


class _Column(NamedTuple):
    """One armor type's cells: for the throws that stand `bare`, and by the top total of each row."""

    bare: dict[int, Cell]
    tops: list[int]
    rows: dict[int, Cell]


@lru_cache(maxsize=256)
def _column(tables: Library, table: str, at: int, fumble: int | None) -> _Column:
    bare = {
        n: cell for n in probability.FACES if (cell := attack_tables.bare_cell(tables, table, n, at, fumble))
    }
    if tables.weapon(table) is None:
        return _Column(bare, [], {0: attack_tables.total_cell(tables, table, 0, at)})
    cells = [tables.cell(table, total, at) for total in range(max(_TOP, tables.top(table)) + 1)]
    tops = probability.tops_of(cells, 0)
    return _Column(bare, tops, dict(enumerate(cells)))


def cells(
    tables: Library, table: str, dice: Dice, net: int, at: int, fumble: int | None
) -> dict[Cell, float]:
    """The chance of each cell, for a roll with `net` added to it."""
    bare, tops, rows = _column(tables, table, at, fumble)
    found: dict[Cell, float] = defaultdict(float)
    for (natural, total), chance in probability.spread(dice, tops, plus=net, apart=bare).items():
        found[bare[natural] if natural else rows[total]] += chance
    return found


def landings(
    play: Play,
    foe: BaseFighter,
    read: Iterable[tuple[Cell, float]],
    attack: Attack,
    *,
    spell: bool,
    holy: bool,
) -> list[Landing]:
    """What each cell does to this foe. `play` is only written to, so it is one that is set `aside`."""
    tables, sheet, build = play.tables, foe.sheet, build_of(foe.sheet)
    prospects: dict[criticals.Called, Prospect] = {}
    found = []
    for cell, chance in read:
        if cell.doubt:
            cell = Cell(cell.text, doubt=cell.doubt)
        if cell.criticals not in prospects:
            called = foe.through_armor(play, cell).criticals
            dealt = criticals.deal(tables, called, sheet, attack, spell=spell, holy=holy)
            prospects[cell.criticals] = prospect(tables, dealt.readings, build)
        found.append(Landing(cell, chance, prospects[cell.criticals]))
    return found


def after(play: Play, foe: BaseFighter, effects: Sequence[Effects]) -> BaseFighter:
    """The foe as these would leave it, by its own system's rules. It lasts until the next call."""
    trial, health = type(foe)(play.state, foe.name), foe.health
    for each in effects:
        health = hurt(health, each, late=False)
    trial.health = health
    trial.count_the_hits(play)
    return trial


def fatal_hits(play: Play, foe: BaseFighter, most: int) -> int:
    """The fewest more hits that kill the foe or start it dying; over `most` if that many do not."""
    trial, taken = type(foe)(play.state, foe.name), Health(foe.health.taken)

    def fatal(hits: int) -> bool:
        trial.health = replace(taken, taken=taken.taken + hits)
        trial.count_the_hits(play)
        return trial.health.dead or trial.health.dies_in is not None

    return bisect_left(range(most + 1), True, 1, key=fatal) if most and fatal(most) else most + 1


def summary(play: Play, foe: BaseFighter, landed: Sequence[Landing]) -> Summary:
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
    play: Play, me: BaseFighter, foe: BaseFighter, attack: str, net: int, at: int, fumble: int | None
) -> dict[str, float]:
    """One of the attacks on a sheet. `net` is its OB less the DB."""
    play, tables, table, held = (
        play.trial(),
        play.tables,
        me.sheet.table(attack),
        me.sheet.attack(attack),
    )
    weapon = attack_tables.wielded(tables, me.sheet, attack)
    read: Iterable[tuple[Cell, float]]
    read = cells(tables, table, attack_tables.dice_for(tables, table, at), net, at, fumble).items()
    if held.kata:
        read = [(martial_arts.with_kata(play, cell, weapon, held.kata, at), chance) for cell, chance in read]
    landed = landings(
        play, foe, read, held, spell=weapon.kind in attack_tables.SPELL_KINDS, holy=me.HOLY_TWICE
    )
    return _shown(summary(play, foe, landed))


def of_spell(play: Play, foe: BaseFighter, table: str, dice: Dice, net: int, at: int) -> dict[str, float]:
    """A bolt, or a ball on one of those that it catches."""
    play = play.trial()
    read = cells(play.tables, table, dice, net, at, None).items()
    return _shown(summary(play, foe, landings(play, foe, read, Attack(0), spell=True, holy=False)))


def _shown(odds: Summary) -> dict[str, float]:
    shown = {"hit": odds.p_hit, "critical": odds.p_critical, "kill": odds.p_kill}
    return shown | {"unknown": odds.p_doubt} if odds.p_doubt else shown
