"""Spell adders and multipliers. Only one serves between two sleeps, and it must be there for the first."""

from msgspec.structs import replace

from rmwidgets._core.steps import Play
from rmwidgets._maps.game_time import HOUR
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.spellbook import BONUS_ITEM, BonusItem
from rmwidgets._systems.shared.equipping import at_hand, gear_of
from rmwidgets._systems.shared.things import as_listed

SLEEP = 3 * HOUR


def _at_hand(play: Play, me: BaseFighter) -> dict[str, BonusItem]:
    gear = at_hand(gear_of(play.state, me.name))
    things = {name: as_listed(name, thing, play.tables.lists) for name, thing in gear.items()}
    return {
        n: BonusItem(n, each.adder, each.multiplier)
        for n, each in things.items()
        if each.adder or each.multiplier
    }


def choose_bonus_item(play: Play, me: BaseFighter) -> None:
    """Take up the one that gives most, counting an adder's spells at the caster's level."""

    def worth(item: BonusItem) -> int:
        return item.adder * me.sheet.level + max(0, item.multiplier - 1) * me.written.pp

    best = max(_at_hand(play, me).values(), key=worth, default=BonusItem())
    play.state.put(BONUS_ITEM, me.name, best if me.sheet.spells or best.name else None)


def check_bonus_item(play: Play, me: BaseFighter) -> None:
    """A newcomer has slept with what it brings. An item serves only while it is at hand."""
    if me.bonus_item is None:
        choose_bonus_item(play, me)
    elif me.bonus_item.name:
        now = _at_hand(play, me).get(me.bonus_item.name, BonusItem(me.bonus_item.name))
        play.state.put(BONUS_ITEM, me.name, replace(now, used=me.bonus_item.used))
