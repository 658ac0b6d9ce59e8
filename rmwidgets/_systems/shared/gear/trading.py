"""Things and money changing hands: giving, buying, selling, finding, looting and sharing out."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rmwidgets._core import roster
from rmwidgets._core.cards import list_briefly
from rmwidgets._core.errors import RulesError
from rmwidgets._core.lists import unstacked
from rmwidgets._core.money import as_purse, coins, is_money, purse_value, tin
from rmwidgets._core.names import fold, unknown
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Words, check
from rmwidgets._maps import light
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.shared.effects.subject import subject
from rmwidgets._systems.shared.equipping import gear_of
from rmwidgets._systems.shared.gear import belongings, supplies
from rmwidgets._systems.shared.things import Thing, as_listed, check_notation, counted, seen_as

Several = Annotated[int, Meta(ge=1, le=1_000_000)]
Money = Count | Words

UNSHARED = Part("unshared", int, 0, travels=True)
"""The tin pieces that each has looted or found, and has not yet shared out."""


def _amount(money: Money) -> int:
    if (amount := tin(money)) < 0:
        raise RulesError("A sum of money cannot be less than nothing.")
    return amount


def _handed_over(play: Play, item: str, thing: Thing, count: int) -> Thing:
    """A thing as its next owner gets it. It takes its weight from the GM's list, for a character's load."""
    row, listed = play.tables.lists.item(item), as_listed(item, thing, play.tables.lists)
    weight = row.weight if thing.weight is None and row and not row.built_in else thing.weight
    kept = replace(thing, charges=listed.charges, daily=listed.daily, foreign=bool(listed.spell))
    return replace(kept, count=count, weight=weight, worn=False, pack="", dropped=False, price="")


def _take(play: Play, name: str, item: str, count: int) -> tuple[str, Thing]:
    """Take some of a thing from its owner."""
    item, thing = belongings.carried(play, name, item)
    if count > thing.count:
        raise RulesError(f"{name} has only {thing.count} of {item}.")
    taken = _handed_over(play, item, subject(play, name).as_wielded(item, thing), count)
    belongings.remove(play, name, item, count, keep_entry=supplies.is_missed(play, name, item))
    return item, taken


def _charge(play: Play, name: str, amount: int) -> None:
    has = belongings.money_of(play.state, name)
    if amount > has:
        play.warn(f"{name} has only {_sum(has)}, which is {_sum(amount - has)} short.")
    belongings.pay(play, name, amount)
    play.say("effect", f"{name}: {_sum(belongings.money_of(play.state, name))} in hand")


def _add_unshared(play: Play, name: str, amount: int) -> None:
    play.state.put(UNSHARED, name, play.state[UNSHARED, name] + amount)


def _sum(amount: int) -> str:
    return coins(amount, largest="gp")


def give(
    play: Play, *, name: Name, to: Name, item: Words = "", count: Several | None = None, money: Money = 0
) -> None:
    """With no `count` it is one of a thing."""
    name, to, given = play.name(name), play.name(to), []
    if name == to:
        raise RulesError(f"{name} has that already. Say who else is to have it.")
    if item:
        item, thing = _take(play, name, item, count or 1)
        belongings.add(play, to, item, thing)
        given.append(counted(seen_as(item, thing), thing.count))
    if amount := _amount(money or 0):
        if amount > (has := belongings.money_of(play.state, name)):
            raise RulesError(f"{name} has only {_sum(has)}.")
        belongings.pay(play, name, amount)
        belongings.pay(play, to, -amount)
        # Loot that is handed on is still the party's to share.
        if play.state[ROSTER, to].ours and (loot := min(amount, play.state[UNSHARED, name])):
            _add_unshared(play, name, -loot)
            _add_unshared(play, to, loot)
        given.append(_sum(amount))
    if not given:
        raise RulesError("Say what is given: an item, or money.")
    play.title = f"{name} gives {to} {' and '.join(given)}"


def _list_price(play: Play, item: str, thing: Thing) -> int:
    """What a whole stack is worth."""
    lists = play.tables.lists
    row = lists.item(item)
    if thing.value:
        return tin(thing.value) * thing.count
    if row is None:
        raise RulesError(
            f"{unknown(item, [each.name for each in lists.items.values()], 'item')} Or give a price."
        )
    if row.cost is None:
        raise RulesError(f"The list has no cost for {row.name}. Give a price.")
    if row.charges and thing.charges is not None and thing.charges < row.charges:
        play.say("note", f"{thing.charges} of its {row.charges} charges are left.")
        return row.cost * thing.count * thing.charges // row.charges
    return row.cost * thing.count


def purchase(play: Play, *, name: Name, item: Name, count: Several = 1, price: Money | None = None) -> None:
    """`price` is that of the lot."""
    name, row = play.name(name), play.tables.lists.item(item)
    thing = _handed_over(play, item, Thing(), count)
    cost = _list_price(play, item, thing) if price in (None, "") else _amount(price or 0)
    if not (row and row.kind == "service"):
        item = belongings.add(play, name, item, thing)
    _charge(play, name, cost)
    if row and row.kind in ("armor", "shield"):
        play.say("note", f"It is carried. To fight with it, set the {row.kind} on {name}'s sheet.")
    play.title, play.outcome = f"{name} buys {counted(item, count)}", _sum(cost)


def sell(play: Play, *, name: Name, item: Name, count: Several = 1, price: Money | None = None) -> None:
    """Goods fetch half their price unless the GM says otherwise."""
    name = play.name(name)
    item, thing = _take(play, name, item, count)
    if price in (None, ""):
        full = _list_price(play, item, thing)
        play.say("note", f"Half of {_sum(full)}.")
        price = full // 2
    _charge(play, name, -_amount(price or 0))
    play.title = f"{name} sells {counted(seen_as(item, thing), count)}"
    play.outcome = _sum(_amount(price or 0))


def find(
    play: Play,
    *,
    name: Name,
    item: Annotated[str, Meta(max_length=100)] = "",
    count: Several = 1,
    money: Money = 0,
    looks: Words = "",
    effects: Words = "",
    curse: Words = "",
    value: Words = "",
    charges: Count | None = None,
) -> None:
    """Treasure that nobody carried."""
    name = play.name(name)
    if not money and is_money(item):
        item, money = "", item
    if item.strip():
        item = item.strip()
        details = {"looks": looks, "effects": effects, "curse": curse, "value": value, "charges": charges}
        thing = check(details, Thing, item)
        check_notation(name, {item: thing})
        belongings.add(play, name, item, _handed_over(play, item, thing, count))
        play.facts.found.append(counted(seen_as(item, thing), count))
    if amount := _amount(money or 0):
        belongings.add_coins(play, name, as_purse(money))
        _add_unshared(play, name, amount)
        play.facts.found.append(_sum(amount))
    if not play.facts.found:
        raise RulesError("Say what is found: an item, or money.")
    play.facts.actor, play.title = name, f"{name} finds {', '.join(play.facts.found)}"


def _first_able(play: Play) -> str:
    for name in supplies.living_party(play):
        if play.rules.status(play.state, name).conscious and not subject(play, name).influences.why(
            "helpless"
        ):
            return name
    raise RulesError("Nobody of the party is up and about. Say whom the loot goes to.")


def _is_at_hand(state: State, name: str) -> bool:
    """Whether a foe is of the latest fight, or else lies in sight."""
    token = state.all(TOKENS).get(name)
    of_this_fight = not state[ROSTER, name].stance or state[roster.WITHDRAWN, name]
    return of_this_fight or (token is not None and token.hex in light.sight(state).hexes)


def loot(play: Play, *, who: tuple[Words, ...] = (), to: Words = "") -> None:
    """Take all that they carry. Of a side or a group, only the fallen and the captives are searched."""
    state, rules = play.state, play.rules
    looter = play.name(to or _first_able(play))
    said = [each for each in who if each]
    foes = [
        name for name in roster.present(state) if not state[ROSTER, name].ours and _is_at_hand(state, name)
    ]
    names = [name for name in (roster.called(state, said) if said else foes) if name != looter]
    # What they carry would tell the players of them.
    hidden = [name for name in names if state[ROSTER, name].hidden and fold(name) not in map(fold, said)]
    if fallen := [name for name in hidden if not rules.stands(state, name)]:
        play.say("note", f"Hidden, and not searched: {list_briefly(fallen)}.")
    names = [name for name in names if name not in hidden]
    down = [
        name for name in names if not rules.stands(state, name) or state[ROSTER, name].stance == "surrendered"
    ]
    if standing := [name for name in names if name not in down and not state[ROSTER, name].hidden]:
        if said and not down:
            play.warn(f"{list_briefly(standing)} can still object.")
            down = standing
        else:
            play.say("note", f"Still standing, and not searched: {list_briefly(standing)}.")
    supplies.gather_after_fight(play)
    things: dict[str, int] = {}
    money = 0
    for name in down:
        for item, thing in gear_of(state, name).items():
            if thing.count:
                taken = subject(play, name).as_wielded(item, thing)
                belongings.add(play, looter, item, _handed_over(play, item, taken, thing.count))
                things[seen_as(item, thing)] = things.get(seen_as(item, thing), 0) + thing.count
        purse = belongings.purse_of(state, name)
        if purse:
            money += purse_value(purse)
            belongings.add_coins(play, looter, purse)
        gear = gear_of(state, name)
        if gear or purse:
            empty = {item: Thing(0) for item in gear if supplies.is_missed(play, name, item)}
            belongings.put(play, name, gear=empty, money={})
    _add_unshared(play, looter, money)
    play.facts.found = [
        *(counted(item, count) for item, count in things.items()),
        *[_sum(money)] * bool(money),
    ]
    play.facts.actor, play.title = looter, f"{looter} searches {list_briefly(down) or 'nobody'}"
    play.outcome = ", ".join(play.facts.found) or "nothing"


def split(play: Play, *, name: Words = "", money: Money | None = None, among: tuple[Words, ...] = ()) -> None:
    """Share out a sum that one holds, or else all that has been looted and found. Odd tin stays put."""
    state, said = play.state, [each for each in among if each]
    sharers = [
        play.name(each) for each in (roster.called(state, said) if said else supplies.living_party(play))
    ]
    holders = (
        [play.name(name)] if name else [each for each in supplies.living_party(play) if state[UNSHARED, each]]
    )
    if money not in (None, "") and len(holders) != 1:
        raise RulesError("Say who holds that money.")
    each_gets = 0
    for holder in holders:
        has = belongings.money_of(state, holder)
        amount = min(has, state[UNSHARED, holder]) if money in (None, "") else _amount(money or 0)
        if amount > has:
            raise RulesError(f"{holder} has only {_sum(has)}.")
        share = amount // max(1, len(sharers))
        for other in (each for each in sharers if each != holder and share):
            belongings.pay(play, holder, share)
            belongings.pay(play, other, -share)
        state.put(UNSHARED, holder, max(0, min(has, state[UNSHARED, holder]) - amount))
        play.say("note", f"{holder}: {_sum(amount)} ÷ {len(sharers)} = {_sum(share)}")
        each_gets += share
    if not (each_gets and sharers):
        raise RulesError(
            "There is no loot to share out. To share other money, say who holds it and how much."
        )
    play.title, play.outcome = f"Shares for {list_briefly(sharers)}", f"{_sum(each_gets)} each"


def identify(play: Play, *, name: Name, item: Name) -> None:
    """The players learn a thing's name. A curse on it stays secret."""
    name = play.name(name)
    item, thing = belongings.carried(play, name, item)
    if not thing.looks:
        raise RulesError(f"{item} is identified already.")
    belongings.change(play, name, item, looks="")
    if (plain := unstacked(item)) != item:
        # It was listed apart only because it was not known for what it is.
        belongings.remove(play, name, item, thing.count)
        belongings.add(play, name, plain, replace(thing, looks=""))
    play.title = f"{name} learns that {thing.looks} is {plain}"
