"""Gear, money and talents as sections of a sheet, and the console's buttons for them."""

from collections.abc import Callable, Iterator

from rmwidgets._core.cards import plural
from rmwidgets._core.forms import Form, Item, Section, choice, noted, number, text, who, whom
from rmwidgets._core.lists import Lists
from rmwidgets._core.money import coins, purse_value
from rmwidgets._core.names import fold
from rmwidgets._core.roster import ROSTER, present
from rmwidgets._core.state import State
from rmwidgets._systems.shared.equipping import at_hand, gear_of, owner
from rmwidgets._systems.shared.gear.supplies import SPENT
from rmwidgets._systems.shared.gear.trading import UNSHARED
from rmwidgets._systems.shared.gear.using import is_wearable, when_used
from rmwidgets._systems.shared.things import Thing, as_listed, seen_as

Extras = Callable[[str, Thing], Item]
"""A system's own part of a thing's row: more detail, more buttons, and its weight."""


def on_whom(title: str, do: str, args: dict[str, str]) -> Form:
    """A list of targets in a row, where one pick does it."""
    return Form(title, do, args, (whom("target", label="on"),))


def _row(name: str, item: str, own: Thing, lists: Lists, extra: Item) -> Item:
    thing, args = as_listed(item, own, lists), {"name": name, "item": item}
    powers = (
        thing.effects,
        thing.spell,
        plural(thing.charges, "charge") if thing.charges is not None else "",
        f"{max(0, thing.daily - thing.used)} of {thing.daily} today" * bool(thing.daily),
        f"+{thing.adder} spell adder" * bool(thing.adder),
        f"×{thing.multiplier} PP" * bool(thing.multiplier),
    )
    forms = []
    if thing.count and (thing.spell or when_used(thing.effects).stages):
        forms += [Form("Use", "use", args), on_whom("Use on", "use", args)]
    elif is_wearable(thing):
        forms.append(Form("Take off" if thing.worn else "Put on", "use", args))
    forms += [Form("Identify", "identify", args)] * bool(thing.looks)
    plain = (f"×{thing.count}" * (thing.count != 1), "worn" * thing.worn)
    truth = (extra.detail, *powers, thing.note)
    known, hidden = (plain, (item, *truth)) if thing.looks else ((*plain, *truth), ())
    secret = ", ".join(filter(None, (*hidden, thing.curse and f"cursed: {thing.curse}")))
    detail = ", ".join(filter(None, known))
    return Item(seen_as(item, thing), detail, (*forms, *extra.forms), extra.value, secret=secret)


def gear_section(state: State, lists: Lists, name: str, extras: Extras = lambda *_: Item("")) -> Section:
    gear, money = gear_of(state, name), purse_value(owner(state, name).money)
    rows = tuple(_row(name, item, thing, lists, extras(item, thing)) for item, thing in gear.items())
    args, own, count = {"name": name}, choice("item", ("", *gear)), number("count", 1)
    for_sale = {
        each.name: coins(each.cost, largest="gp") for each in lists.items.values() if each.cost is not None
    }
    listed, price = text("item", options=for_sale), text("price", label="price of the lot")
    secrets = (
        text("looks", label="unidentified, looks like"),
        text("effects"),
        text("curse"),
        text("value"),
        number("charges"),
    )
    actions = (
        Form("Buy", "purchase", args, (noted(listed, for_sale), count, price)),
        *[Form("Sell", "sell", args, (own, count, price))] * bool(gear),
        *[Form("Give", "give", args, (who("to"), own, count, text("money")))] * bool(gear or money),
        Form("Find", "find", args, (listed, count, text("money")), secrets),
    )
    return Section("Gear", items=rows, actions=actions, note=coins(money, largest="gp") * bool(money))


def usable_section(state: State, lists: Lists, name: str) -> list[Section]:
    """The things that can be used, for the page that is open in a fight."""
    rows = (_row(name, item, thing, lists, Item("")) for item, thing in at_hand(gear_of(state, name)).items())
    usable = tuple(row for row in rows if any(form.title == "Use" for form in row.forms))
    return [Section("At hand", items=usable)] * bool(usable)


def talent_rows(state: State, lists: Lists, name: str) -> Iterator[Item]:
    for title, talent in owner(state, name).talents.items():
        listed = None if talent.effects or talent.bonuses else lists.talents.get(fold(title))
        bonuses = (f"{value:+} {each}" for each, value in talent.bonuses.items())
        detail = ", ".join(filter(None, (*bonuses, (listed or talent).effects, talent.note)))
        yield Item(title, detail or "not listed, and has no effects")
    for attack, venom in getattr(owner(state, name), "venom", {}).items():
        yield Item(f"Venomous {attack}", venom)


def sections(state: State, lists: Lists, name: str) -> tuple[Section, ...]:
    """Those of a stat line."""
    talents = tuple(talent_rows(state, lists, name))
    return (gear_section(state, lists, name), *[Section("Talents", items=talents)] * bool(talents))


def options(state: State, name: str) -> Iterator[Form]:
    """Each is offered only when there is something for it to do."""
    if name and (gear := at_hand(gear_of(state, name))):
        yield Form("Use", "use", {"name": name}, (choice("item", gear), whom("target", name, "on")))
    foes = [owner(state, each) for each in present(state) if not state[ROSTER, each].ours]
    if any(each.money or any(getattr(thing, "count", 0) for thing in each.gear.values()) for each in foes):
        looter = name if name and state[ROSTER, name].ours else ""
        yield Form("Loot", "loot", {}, (whom("who", label="search"), who("to", looter, "goes to")))
    if any(state[ROSTER, each].ours for each in state.all(SPENT)):
        yield Form("Gather", "gather")
    if state.all(UNSHARED):
        yield Form("Split", "split")
