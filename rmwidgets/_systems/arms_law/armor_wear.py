"""Armor damage, an optional rule."""

from msgspec.structs import replace

from rmwidgets._core.dice import nearest
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Cell
from rmwidgets._maps.game_time import DAY
from rmwidgets._systems.arms_law import charts, switches
from rmwidgets._systems.arms_law.state import WEAR
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.sheet import SHEETS

_SEVERITIES = "ABCDE"
_WEEK = 7 * DAY


def wears_out(me: BaseFighter) -> bool:
    """Whether its armor can be damaged. Skin, robes and a creature's hide cannot."""
    return switches.ARMOR_DAMAGE.on(me.state) and me.sheet.at > 4 and not me.sheet.pattern


def endurance(me: BaseFighter) -> int:
    return charts.armor_endurance(me.sheet.at, bonus=me.sheet.armor_bonus)


def percent_damaged(me: BaseFighter) -> int:
    return min(100, nearest(100 * me.state[WEAR, me.name].damage / endurance(me))) if wears_out(me) else 0


def worsen_criticals(play: Play, me: BaseFighter, cell: Cell) -> Cell:
    """Each fifth of the armor that is gone makes criticals a step worse."""
    percent = percent_damaged(me)
    worse = tuple(
        (table, _SEVERITIES[min(4, _SEVERITIES.index(severity) + percent // 20)])
        for table, severity in cell.criticals
    )
    if worse == cell.criticals:
        return cell
    play.say("note", f"Armor {percent}% damaged: {cell.criticals[0][1]} becomes {worse[0][1]}.")
    return replace(cell, criticals=worse)


def dent(play: Play, me: BaseFighter, hits: int, cell: Cell) -> None:
    damage(play, me, hits + sum(10 + 10 * _SEVERITIES.index(severity) for _, severity in cell.criticals))


def age(play: Play, me: BaseFighter, seconds: int) -> None:
    """Armor takes 2 points of damage for each week begun."""
    if wears_out(me):
        weeks, left = divmod(me.state[WEAR, me.name].left - seconds, _WEEK)
        me.state.update(WEAR, me.name, left=left)
        damage(play, me, -2 * weeks)


def damage(play: Play, me: BaseFighter, points: int) -> None:
    if not (points and wears_out(me)):
        return
    state, sheet = me.state, me.sheet
    taken = state[WEAR, me.name].damage + points
    state.update(WEAR, me.name, damage=taken)
    play.say("effect", f"{play.name(me.name)}'s armor: {points} damage, {taken} of {endurance(me)} in all")
    if taken >= endurance(me):
        state.update(SHEETS, me.name, at=1, db=sheet.db - sheet.armor_bonus, armor_bonus=0)
        state.put(WEAR, me.name, None)
        play.say("effect", f"{me.name}'s armor falls apart, leaving AT 1.")
