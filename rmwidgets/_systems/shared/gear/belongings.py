"""Changing what a combatant owns, which is on a full character's record and on any other's sheet."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rmwidgets._core.errors import RulesError
from rmwidgets._core.money import Coin, after_paying, purse_value
from rmwidgets._core.names import unknown
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._systems.shared import characters
from rmwidgets._systems.shared.equipping import equip, gear_of, owner
from rmwidgets._systems.shared.things import MAX_THINGS, Thing, find_thing

_MOST = 1_000_000


def purse_of(state: State, name: str) -> dict[Coin, int]:
    purse: dict[Coin, int] = owner(state, name).money
    return purse


def money_of(state: State, name: str) -> int:
    return purse_value(purse_of(state, name))


def put(play: Play, name: str, **fields: Any) -> None:
    """Replace a combatant's `gear` or `money`. A character's load follows, as do the effects of things."""
    state, rules = play.state, play.rules
    counts = [*(each.count for each in fields.get("gear", {}).values()), *fields.get("money", {}).values()]
    if len(fields.get("gear", ())) > MAX_THINGS or max(counts, default=0) > _MOST:
        raise RulesError(f"{name} can have {MAX_THINGS} kinds of thing, and {_MOST:,} of each thing or coin.")
    holder = owner(state, name)
    if "gear" in fields:
        bare = {item: enc for item, enc in holder.gear.items() if not isinstance(enc, Thing)}
        fields["gear"] = bare | fields["gear"]
    new = replace(holder, **fields)
    records = rules.characters.part if rules.characters and rules.record(state, name) else None
    if records and play.narrated:
        characters.rewrite(play, name, new)
    else:
        # A simulated fight does not weigh the quiver again after each shot.
        state.put(records or rules.sheets, name, new)
        equip(play, name)


def carried(play: Play, name: str, item: str) -> tuple[str, Thing]:
    """One of a combatant's things, by its name or by what it looks like."""
    gear = gear_of(play.state, name)
    looks = {thing.looks: each for each, thing in gear.items() if thing.looks}
    found = find_thing(item, gear) or looks.get(find_thing(item, looks) or "")
    if found and len(alike := [n for n, each in gear.items() if each.looks == gear[found].looks == item]) > 1:
        raise RulesError(f"{' and '.join(alike)} both look like {item}. Say which.")
    if found is None:
        raise unknown(item, [*gear, *looks], f"thing of {name}'s")
    return found, gear[found]


def change(play: Play, name: str, item: str, **fields: Any) -> None:
    gear = gear_of(play.state, name)
    put(play, name, gear=gear | {item: replace(gear[item], **fields)})


def remove(play: Play, name: str, item: str, count: int, *, keep_entry: bool = False) -> None:
    """With `keep_entry` a count of 0 stays listed, which is how running out differs from never counting."""
    gear = dict(gear_of(play.state, name))
    left = max(0, gear[item].count - count)
    gear[item] = replace(gear[item], count=left)
    if not (left or keep_entry):
        del gear[item]
        gear = {
            each: replace(thing, pack="") if thing.pack == item else thing for each, thing in gear.items()
        }
    put(play, name, gear=gear)


def add(play: Play, name: str, item: str, thing: Thing) -> str:
    """Add to a stack of the same thing, or else list it apart. Returns the name that it is listed under."""
    gear, label, n = owner(play.state, name).gear, item, 1
    while (there := find_thing(label, gear)) and not _stacks(gear[there], thing):
        label = f"{item} ({(n := n + 1)})"
    if there and gear[there].count:
        thing = replace(gear[there], count=gear[there].count + thing.count)
    elif thing.looks:
        taken = {each.looks for each in gear_of(play.state, name).values() if each.count}
        numbered = (f"{thing.looks[:90]} ({n})" for n in range(2, MAX_THINGS + 2))
        thing = replace(thing, looks=next(each for each in (thing.looks, *numbered) if each not in taken))
    put(play, name, gear=gear_of(play.state, name) | {there or label: thing})
    return there or label


def _stacks(one: Thing | float, other: Thing) -> bool:
    """Things with charges or daily uses each keep their own count of them."""
    if not isinstance(one, Thing) or not one.count:
        return isinstance(one, Thing)
    where: dict[str, Any] = dict(count=1, worn=False, pack="", price="", weight=None, foreign=False)
    same = replace(one, **where) == replace(other, **where)
    return same and not (one.daily or (one.charges or 0) > 1)


def pay(play: Play, name: str, amount: int) -> None:
    """Pay with change made, or with a negative amount be paid. Nobody is left in debt."""
    purse = purse_of(play.state, name)
    put(play, name, money=after_paying(purse, min(amount, purse_value(purse)), largest="gp"))


def add_coins(play: Play, name: str, coins: Mapping[Coin, int]) -> None:
    purse = purse_of(play.state, name)
    put(play, name, money={coin: purse.get(coin, 0) + coins.get(coin, 0) for coin in {**purse, **coins}})
