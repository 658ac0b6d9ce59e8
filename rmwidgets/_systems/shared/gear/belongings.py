"""Reading and changing what a combatant owns. A full character's is on its record, and any other's on its sheet."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rmwidgets._core.errors import RulesError
from rmwidgets._core.money import Coin, after_paying, worth
from rmwidgets._core.names import find, unknown
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._systems.shared import characters
from rmwidgets._systems.shared.gear.equipping import equip, owner
from rmwidgets._systems.shared.gear.things import MAX_THINGS, Thing, find_thing

_MOST = 1_000_000


def gear_of(rules: Ruleset, state: State, name: str) -> dict[str, Thing]:
    gear: dict[str, Thing] = owner(rules, state, name).gear
    return gear


def purse_of(rules: Ruleset, state: State, name: str) -> dict[Coin, int]:
    purse: dict[Coin, int] = owner(rules, state, name).money
    return purse


def money_of(rules: Ruleset, state: State, name: str) -> int:
    return worth(purse_of(rules, state, name))


def put(play: Play, name: str, **fields: Any) -> None:
    """Replace a combatant's `gear` or `money`. A character's load follows, and so do the effects of things."""
    state, rules = play.state, play.rules
    counts = [*(each.count for each in fields.get("gear", {}).values()), *fields.get("money", {}).values()]
    if len(fields.get("gear", ())) > MAX_THINGS or max(counts, default=0) > _MOST:
        raise RulesError(f"{name} can have {MAX_THINGS} kinds of thing, and {_MOST:,} of each thing or coin.")
    new = replace(owner(rules, state, name), **fields)
    if rules.record(state, name) is None:
        state.put(rules.sheets, name, new)
        equip(play, name)
    else:
        characters.rewrite(play, name, new)


def carried(play: Play, name: str, item: str) -> tuple[str, Thing]:
    """One of a combatant's things, by its name or by what it looks like."""
    gear = gear_of(play.rules, play.state, name)
    looks = {thing.looks: each for each, thing in gear.items() if thing.looks}
    found = find_thing(item, gear) or looks.get(find_thing(item, looks) or "")
    if found is None:
        raise unknown(item, [*gear, *looks], f"thing of {name}'s")
    return found, gear[found]


def change(play: Play, name: str, item: str, **fields: Any) -> None:
    gear = gear_of(play.rules, play.state, name)
    put(play, name, gear=gear | {item: replace(gear[item], **fields)})


def remove(play: Play, name: str, item: str, count: int, *, keep_entry: bool = False) -> None:
    """With `keep_entry` a count of 0 stays listed, which is how running out differs from never counting."""
    gear = dict(gear_of(play.rules, play.state, name))
    left = max(0, gear[item].count - count)
    gear[item] = replace(gear[item], count=left)
    if not (left or keep_entry):
        del gear[item]
        gear = {each: replace(thing, pack="") if thing.pack == item else thing for each, thing in gear.items()}
    put(play, name, gear=gear)


def add(play: Play, name: str, item: str, thing: Thing) -> str:
    """Add to a stack of the same thing, or else list it apart. Returns the name that it is listed under."""
    gear, label, n = gear_of(play.rules, play.state, name), item, 1
    while (there := find_thing(label, gear)) and gear[there].count and not _alike(gear[there], thing):
        label = f"{item} ({(n := n + 1)})"
    if there and gear[there].count:
        thing = replace(gear[there], count=gear[there].count + thing.count)
    put(play, name, gear=gear | {there or label: thing})
    return there or label


def _alike(one: Thing, other: Thing) -> bool:
    """Things with charges or daily uses each keep their own count of them."""
    where: dict[str, Any] = dict(count=1, worn=False, pack="", price="", weight=None, foreign=False)
    same = replace(one, **where) == replace(other, **where)
    return same and not (one.daily or (one.charges or 0) > 1)


def pay(play: Play, name: str, amount: int) -> None:
    """Pay with change made, or with a negative amount be paid. Nobody is left in debt."""
    purse = purse_of(play.rules, play.state, name)
    put(play, name, money=after_paying(purse, min(amount, worth(purse)), largest="gp"))


def add_coins(play: Play, name: str, coins: Mapping[Coin, int]) -> None:
    purse = purse_of(play.rules, play.state, name)
    put(play, name, money={coin: purse.get(coin, 0) + coins.get(coin, 0) for coin in {**purse, **coins}})


def count_of(gear: Mapping[str, Thing], item: str) -> int:
    return gear[found].count if (found := find(item, gear) or find_thing(item, gear)) else 0
