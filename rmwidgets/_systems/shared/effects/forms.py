"""A combatant's effects as badges and as rows of its sheet."""

from collections.abc import Iterator

from msgspec.structs import replace

from rmwidgets._core.forms import Badge, Form, Item, number, text, whom
from rmwidgets._core.state import State
from rmwidgets._systems.shared import clock
from rmwidgets._systems.shared.effects.applying import in_words
from rmwidgets._systems.shared.effects.ongoing import ONGOING, Ongoing
from rmwidgets._tables.lists.reading import built_in

UNNAMED = "something"


def badges(effects: tuple[Ongoing, ...], round_seconds: int) -> Iterator[Badge]:
    """The players see only what a foe's spell or a poison plainly does. Talents and things have none."""
    for effect in (each for each in effects if not each.inherent):
        conditions = [step.condition for step in effect.active if step.condition]
        said = ", ".join(each.name for each in conditions if each.name != effect.name)
        left = effect.rounds_left
        when = "to come" if not effect.active else clock.rounds_in_words(left, round_seconds) if left else ""
        label = ", ".join(filter(None, (effect.name + f" ({said})" * bool(said), when)))
        visible = ", ".join(each.name for each in conditions if each.visible)
        public = None if effect.known and effect.kind not in ("poison", "disease") else visible
        hurts = any(step.clause.hurts for step in effect.active or effect.steps)
        yield Badge(
            label, "↓" if hurts else "↑", "daze" if hurts else "boon", "" if effect.known is False else public
        )


def rows(name: str, effects: tuple[Ongoing, ...], round_seconds: int) -> Iterator[Item]:
    """What the players do not know of is for the GM's eyes."""
    for effect in (each for each in effects if each.kind != "talent"):
        evident = effect.inherent if effect.known is None else effect.known
        ailment = effect.kind in ("poison", "disease")
        item = row(name, effect.name, in_words(round_seconds, effect), evident and not ailment)
        yield replace(item, forms=()) if effect.inherent else item


def row(name: str, effect: str, detail: str, evident: bool) -> Item:
    end = (Form("End", "effect", {"who": name, "name": effect, "rounds": 0}),)
    secret = ": ".join(filter(None, (effect, detail)))
    return Item(effect, detail, end) if evident else Item("", forms=end, secret=secret)


def forget_secrets(state: State, name: str) -> None:
    """What is felt and not understood, such as a poison or a foe's spell, works on without its name."""

    def as_known(effect: Ongoing) -> Ongoing:
        named = (effect.inherent or effect.known) and effect.kind not in ("poison", "disease")
        return effect if named else replace(effect, name=UNNAMED, by="")

    state.put(
        ONGOING, name, tuple(as_known(each) for each in state[ONGOING, name] if each.known is not False)
    )


def names(effects: tuple[Ongoing, ...]) -> tuple[str, ...]:
    return tuple(each.name for each in effects if not each.inherent)


def hazard_form(name: str, attacks: tuple[str, ...]) -> Form:
    poisons = (each.name for each in built_in().items.values() if each.kind in ("poison", "disease"))
    what = text("what", attacks[0], options=(*attacks, *poisons))
    return Form(
        "Hazard", "hazard", {}, (what, whom("target", name), number("ob", label="OB")), (text("effects"),)
    )
