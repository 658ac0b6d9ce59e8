"""Applying damage, healing, magic point costs and effects to a combatant."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from rmwidgets._core.names import find, fold
from rmwidgets._core.steps import Play
from rmwidgets._systems.runequest.fighter import fighter
from rmwidgets._systems.runequest.formulas import PHYSICAL, short
from rmwidgets._systems.runequest.state import EFFECTS, MAGIC, SHEETS, WOUNDS, Effect, Wounds
from rmwidgets._systems.shared.effects import curing
from rmwidgets._systems.shared.effects.subject import subject
from rmwidgets._tables.readers.runequest_charts import Location


@contextmanager
def reporting(play: Play, name: str) -> Iterator[list[str]]:
    """Say on the card what the changes within did to a combatant. Add any other words to the list."""
    before, words = fighter(play.state, name), list[str]()
    yield words
    me = fighter(play.state, name)
    words += [f"{each} disabled" for each in me.disabled if each not in before.disabled]
    if before.alive and not me.alive:
        words.append("dead")
        play.facts.dead.append(name)
    elif before.standing and not me.standing:
        words.append("down")
        play.facts.down.append(name)
    elif me.standing and not before.standing:
        words.append("back in the fight")
    elif me.standing and me.lame and not before.prone:
        words.append("falls")
    if words:
        play.say("effect", f"{name}: {', '.join(words)}")


def injure(play: Play, name: str, points: int, location: Location | None) -> str:
    """Deal damage to a location, or general damage. Returns what happened, in a few words."""
    wounds = play.state[WOUNDS, name]
    with reporting(play, name) as words:
        words.append(f"{points} to the {location}" if location else f"{points} damage")
        if location is None:
            play.state.update(WOUNDS, name, general=wounds.general + points)
        elif points:
            play.state.update(WOUNDS, name, at=wounds.at | {location: wounds.at.get(location, 0) + points})
        if points:
            remove_effects(play, name, "heroic")
    if points:
        curing.on_hurt(play, name)
    return ", ".join(words)


def heal_damage(play: Play, name: str, points: int, location: Location | None = None) -> str:
    """Heal a location, or else the worst first and general damage last."""
    me = fighter(play.state, name)
    at, left = dict(me.wounds.at), points
    worst_first = sorted(at, key=lambda each: (-at[each] / me.body.points[each], each))
    for each in [location] if location else worst_first:
        healed = min(left, at.get(each, 0))
        at[each], left = at.get(each, 0) - healed, left - healed
    general = me.wounds.general if location else max(0, me.wounds.general - left)
    wounds = replace(me.wounds, at={each: damage for each, damage in at.items() if damage}, general=general)
    with reporting(play, name) as words:
        words.append(f"{me.wounds.total - wounds.total} healed{f' in the {location}' if location else ''}")
        play.state.put(WOUNDS, name, wounds if wounds.total else Wounds())
    return ", ".join(words)


def spend_magic(play: Play, name: str, points: int) -> None:
    before = fighter(play.state, name).magic_points
    play.state.update(MAGIC, name, spent=play.state[MAGIC, name].spent + points)
    play.say("effect", f"{name}: MP {before} → {before - points}")


def add_effect(play: Play, name: str, label: str, effect: Effect) -> None:
    if subject(play, name).is_immune(label):
        play.say("note", f"Ignored: {name} is immune to {label}.")
        return
    effects, effect = play.state[EFFECTS, name], replace(effect, known=play.known_to_players)
    play.state.put(EFFECTS, name, effects | {find(label, effects) or label: effect})
    sheet, now = play.state[SHEETS, name], fighter(play.state, name).body.scores
    for each, points in effect.raises.items():
        if each == "charisma":
            play.warn("Only deeds change CHA.")
        elif points > 0 and each in PHYSICAL and now[each] > 2 * getattr(sheet, each):
            play.warn(f"Magic at most doubles {name}'s {short(each)} of {getattr(sheet, each)}.")


def merged_effect(play: Play, name: str, label: str, effect: Effect) -> Effect:
    """A spell's effect merged with an earlier one of its name, so that recasting loses nothing."""
    effects = play.state[EFFECTS, name]
    if (known := find(label, effects)) is None:
        return effect
    earlier = effects[known]
    rounds = None if earlier.rounds is None or effect.rounds is None else max(earlier.rounds, effect.rounds)
    bonus, armor = effect.bonus or earlier.bonus, effect.armor or earlier.armor
    return Effect(rounds, bonus, armor, earlier.raises | effect.raises)


def remove_effects(play: Play, name: str, *labels: str) -> None:
    if effects := play.state[EFFECTS, name]:
        gone = set(map(fold, labels))
        play.state.put(EFFECTS, name, {key: each for key, each in effects.items() if fold(key) not in gone})


def pick_up(play: Play, name: str) -> None:
    remove_effects(
        play, name, "disarmed", *(each for each in play.state[EFFECTS, name] if each.startswith("dropped "))
    )


def count_down_effects(play: Play, name: str, rounds: int) -> None:
    effects = play.state[EFFECTS, name]
    timed = {label: each.rounds - rounds for label, each in effects.items() if each.rounds is not None}
    if not timed:
        return
    left = {label: replace(each, rounds=timed.get(label)) for label, each in effects.items()}
    ended = [label for label, count in timed.items() if count <= 0]
    with reporting(play, play.name(name) if ended else name) as words:
        words += [f"{label} ends" for label in ended]
        play.state.put(EFFECTS, name, {label: each for label, each in left.items() if label not in ended})
