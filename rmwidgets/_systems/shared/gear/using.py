"""Using a thing: a herb, a potion, a torch, something to wear, or an item that holds a spell."""

import dataclasses

from msgspec.structs import replace

from rmwidgets._core import roster
from rmwidgets._core.cards import list_briefly, plural
from rmwidgets._core.clauses import Effect
from rmwidgets._core.errors import RulesError
from rmwidgets._core.lists import ListedItem
from rmwidgets._core.names import fold
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name, Words
from rmwidgets._maps import bodies, scene
from rmwidgets._systems.shared.effects.applying import Source, apply_to_all
from rmwidgets._systems.shared.effects.subject import Subject, subject
from rmwidgets._systems.shared.equipping import at_hand, gear_of
from rmwidgets._systems.shared.gear import belongings
from rmwidgets._systems.shared.things import Thing, as_listed, seen_as
from rmwidgets._tables.parsing.amounts import parse_span
from rmwidgets._tables.parsing.clause_notation import parse_effect

_HOLDS = ("worn", "carried")


def when_used(effects: str) -> Effect:
    """A thing's effect without the clauses that work by themselves."""
    effect = parse_effect(effects)
    stages = (
        replace(stage, clauses=tuple(c for c in stage.clauses if not (c.span and c.span.hold in _HOLDS)))
        for stage in effect.stages
    )
    return replace(effect, stages=tuple(stage for stage in stages if stage.clauses))


def is_wearable(thing: Thing) -> bool:
    clauses = (*parse_effect(thing.effects).clauses, *parse_effect(thing.curse).clauses)
    return any(each.span and each.span.hold == "worn" for each in clauses)


def source_of(play: Play, name: str, effect: Effect, row: ListedItem | None, by: str = "") -> Source:
    """A listed item's effect, unless the sheet has given it another."""
    scaled = row is not None and row.built_in and effect == when_used(row.effects)
    per_point = play.rules.hits_per_point if scaled else 1
    return Source(name, effect, row.kind if row else "", by=by, hits_per_point=per_point)


def use(play: Play, *, name: Name, item: Name, target: tuple[Words, ...] = ()) -> None:
    me = subject(play, play.name(name))
    item, own = belongings.carried(play, me.name, item)
    thing, row = as_listed(item, own, play.tables.lists), play.tables.lists.item(item)
    said = [each for each in target if each]
    targets = tuple(play.name(each) for each in roster.called(play.state, said)) if said else ()
    effect, seen = when_used(thing.effects), seen_as(item, thing)
    if not (effect.stages or effect.resist or thing.spell) and is_wearable(thing):
        belongings.change(play, me.name, item, worn=not thing.worn)
        play.title = f"{me.name} {'takes off' if thing.worn else 'puts on'} {seen}"
        return
    if not (effect.stages or effect.resist or thing.spell):
        if thing.effects:
            raise RulesError(f"{item} works by itself while it is carried.")
        hint = (row and row.description) or "Give it effects, or put what happens in a note."
        raise RulesError(f"Using {item} does nothing. {hint}")
    if spent := _why_spent(play, me.name, item, thing):
        play.warn(spent)
    if thing.spell:
        used = _cast(me, item, thing, row, targets)
    else:
        me.spend_action()
        _check_reach(me, targets, effect)
        _describe(play, thing, row)
        source = dataclasses.replace(
            source_of(play, seen, effect, row, me.name), unidentified=bool(thing.looks)
        )
        play.outcome = apply_to_all(play, source, targets or (me.name,))
        used = True
    others = [each for each in targets if each != me.name]
    play.title = f"{me.name} uses {seen}" + f" ({thing.spell})" * bool(thing.spell)
    play.title += f" on {list_briefly(others)}" * bool(others)
    play.facts.actor, play.facts.target, play.facts.item = me.name, next(iter(others), None), seen
    if thing.looks:
        play.say("note", f"It is {item}.")
        play.facts.spell = play.facts.spell and f"something from {seen}"
    if used:
        _spend(play, me.name, item, thing, row)


def _describe(play: Play, thing: Thing, row: ListedItem | None) -> None:
    if row and row.description and not thing.looks:
        play.say("text", row.description, row.form)


def _check_reach(me: Subject, targets: tuple[str, ...], effect: Effect) -> None:
    """A remedy is given by hand. What harms can be thrown."""
    state = me.play.state
    tokens = state.all(scene.TOKENS)
    if me.name in tokens and not effect.harmful and me.in_fight:
        for name in filter(tokens.__contains__, targets):
            if (bodies.hexes_between(state, me.name, name) or 0) > 2:
                me.play.warn(f"{name} is out of {me.name}'s reach.")


def _why_spent(play: Play, name: str, item: str, thing: Thing) -> str:
    if not thing.count:
        return f"{name} has no {item} left."
    if item not in at_hand(gear_of(play.state, name)):
        return f"{name} has put {item} down."
    if thing.daily and thing.used >= thing.daily:
        return f"{item} has been used {plural(thing.used, 'time')} today, which is all that it gives."
    return f"{item} has no charges left." if thing.charges == 0 else ""


def _cast(me: Subject, item: str, thing: Thing, row: ListedItem | None, targets: tuple[str, ...]) -> bool:
    """Returns whether the spell was let out. A rune is read each time, and anything else mastered once."""
    kind = row.kind if row else ""
    if thing.foreign and kind != "potion":
        if not me.attune("read runes" if kind == "rune" else "attunement"):
            me.spend_action()
            me.play.outcome = "cannot make it work"
            return False
        belongings.change(me.play, me.name, item, foreign=kind == "rune")
    listed = me.play.tables.lists.spells.get(fold(thing.spell))
    if kind == "potion" and listed and listed.kind == "utility":
        # A potion needs no roll.
        me.spend_action()
        source = Source(
            seen_as(item, thing),
            parse_effect(listed.effects),
            "spell",
            listed.level,
            me.name,
            parse_span(listed.duration),
        )
        me.play.outcome = apply_to_all(me.play, source, targets or (me.name,))
    else:
        me.cast_from(thing.spell, targets)
    return True


def _spend(play: Play, name: str, item: str, thing: Thing, row: ListedItem | None) -> None:
    if thing.daily:
        belongings.change(play, name, item, used=thing.used + 1)
        left = f"{plural(max(0, thing.daily - thing.used - 1), 'use')} left today"
    elif thing.charges is not None and not (row and row.kind == "rune"):
        belongings.change(play, name, item, charges=max(0, thing.charges - 1))
        left = f"{plural(max(0, thing.charges - 1), 'charge')} left"
    else:
        belongings.remove(play, name, item, 1)
        left = f"{max(0, thing.count - 1)} left"
    play.say("effect", f"{name}: {seen_as(item, thing)}, {left}")
