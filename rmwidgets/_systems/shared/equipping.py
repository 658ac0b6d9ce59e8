"""What follows from a sheet by itself: its spells, and the effects of its talents and things."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from rmwidgets._core.clauses import Amount, Clause
from rmwidgets._core.dice import formula
from rmwidgets._core.errors import at
from rmwidgets._core.lists import Lists
from rmwidgets._core.names import fold, unknown
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import Play
from rmwidgets._systems.shared.effects.ongoing import Ongoing, Step
from rmwidgets._systems.shared.effects.subject import Subject, subject
from rmwidgets._systems.shared.things import Talent, Thing, as_listed, seen_as, stock
from rmwidgets._tables.parsing.clause_notation import parse_effect, write_clause

LACKING = Part("lacking", dict[str, str], {}, travels=True)
"""For each attack that cannot be made, the gear that has run out."""
# Every system keeps these under the same names, each with a struct of its own.
_RECORDS: Part[Any] = Part("character", object)
_SHEETS: Part[Any] = Part("sheet", object)


def owner(state: State, name: str) -> Any:
    """The record or the sheet that holds a combatant's `gear`, `money` and `talents`."""
    return state.all(_RECORDS).get(name) or state[_SHEETS, name]


def gear_of(state: State, name: str) -> dict[str, Thing]:
    """A RuneQuest character's gear may also have bare ENC, which is not counted."""
    return {item: thing for item, thing in owner(state, name).gear.items() if isinstance(thing, Thing)}


def at_hand(gear: dict[str, Thing]) -> dict[str, Thing]:
    """The things that are not used up, put down or in a pack that is put down."""
    down = {name for name, thing in gear.items() if thing.dropped}
    return {n: thing for n, thing in gear.items() if thing.count and n not in down and thing.pack not in down}


def first_light(state: State, lists: Lists, names: Iterable[str]) -> tuple[str, str] | None:
    """The first of them who has a torch or the like at hand, and what it is."""
    for name in names:
        for item in at_hand(gear_of(state, name)):
            if (row := lists.item(item)) and row.kind == "light" and row.effects:
                return name, item
    return None


def weapon_as_seen(state: State, name: str, attack: str) -> str:
    """What the players call an attack, which may be made with an unidentified weapon."""
    thing = owner(state, name).gear.get(attack.removeprefix("thrown "))
    return getattr(thing, "looks", "").removeprefix("a ").removeprefix("an ") or attack


def equip(play: Play, name: str) -> None:
    """Bring it all up to date. Whatever writes a sheet calls this."""
    me = subject(play, name)
    with at(name):
        me.learn_spells()
    me.update_senses()
    gear = gear_of(play.state, name)
    ready = at_hand(gear).keys()
    lacking = {
        attack: items[0]
        for attack, table in (me.attack_tables.items() if gear else ())
        for items in (stock(gear, attack, table), stock(gear, attack, ""))
        if items and not ready & items
    }
    play.state.put(LACKING, name, lacking)
    before = {(each.name, each.steps): each for each in me.effects if each.inherent}
    now = [before.get((each.name, each.steps), each) for each in _inherent(me) if each.steps]
    if now != list(before.values()):
        me.effects = (*now, *(each for each in me.effects if not each.inherent))


def _inherent(me: Subject) -> Iterator[Ongoing]:
    holder, lists = owner(me.play.state, me.name), me.play.tables.lists

    def always(label: str, kind: str, clauses: list[Clause], known: bool | None) -> Ongoing:
        steps = tuple(_step(each, me.level) for each in clauses if each.lasts)
        return Ongoing(label, steps, kind, level=me.level, known=known, inherent=True)

    for name, talent in holder.talents.items():
        listed = None if talent.effects or talent.bonuses else lists.talents.get(fold(name))
        if talent == Talent() and not listed and not me.play.rules.record(me.play.state, me.name):
            raise unknown(name, [each.name for each in lists.talents.values()], "listed talent")
        yield always(name, "talent", parse_effect((listed or talent).effects).clauses, None)
    for name, own in at_hand(gear_of(me.play.state, me.name)).items():
        thing = as_listed(name, own, lists)
        holds = ("carried", "worn") if thing.worn else ("carried",)
        clauses = [
            each for each in parse_effect(thing.effects).clauses if each.span and each.span.hold in holds
        ]
        yield always(seen_as(name, thing), "thing", clauses, False if thing.looks else None)
        cursed = parse_effect(thing.curse).clauses
        biting = [each for each in cursed if thing.worn or not (each.span and each.span.hold == "worn")]
        yield always(f"curse on {seen_as(name, thing)}", "curse", biting, False)


def _step(clause: Clause, level: int) -> Step:
    """Nobody rolls for what is always so, and so a modifier's dice count at their highest."""
    if (amount := clause.amount) and not clause.each:
        value = formula(amount.base or "0").highest + formula(amount.step or "0").highest * amount.steps(
            level, 0
        )
        clause = replace(clause, amount=Amount(str(max(0, value))))
    return Step(write_clause(replace(clause, span=None)))
