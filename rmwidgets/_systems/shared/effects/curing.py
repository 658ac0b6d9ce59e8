"""Ending effects before their time: by a cure, by the GM's word, or by what their bearer does."""

from collections.abc import Callable

from msgspec.structs import replace

from rmwidgets._core.names import fold
from rmwidgets._core.steps import Play
from rmwidgets._systems.shared.effects.ongoing import ONGOING, Ongoing, Step
from rmwidgets._systems.shared.effects.subject import Subject, subject
from rmwidgets._tables.conditions import condition_named


def end_steps(target: Subject, ends: Callable[[Ongoing, Step], object]) -> list[str]:
    """End the steps that are picked out, bar those of talents and things. Returns their effects' names."""
    left, ended = [], []
    for effect in target.effects:
        steps = tuple(step for step in effect.steps if effect.inherent or not ends(effect, step))
        left += [replace(effect, steps=steps)] * bool(steps)
        ended += [effect.name] * (steps != effect.steps)
    if ended:
        target.effects = tuple(left)
    return ended


def end_named(target: Subject, what: str) -> list[str]:
    """End the effects of that name or kind, or just that condition in any effect."""
    condition = condition_named(what)

    def ends(effect: Ongoing, step: Step) -> bool:
        if fold(what) in (fold(effect.name), fold(effect.kind), f"{fold(effect.kind)}s"):
            return True
        return condition is not None and condition in (step.condition, condition_named(effect.kind))

    return end_steps(target, ends)


def cure(target: Subject, what: str) -> str:
    ended = end_named(target, what)
    condition = condition_named(what)
    for name in condition.spellings if condition else (what,):
        ended += [name] * target.end_named(name)
    if fold(what) in ("curse", "curses"):
        ended += [f"the curse on {name}" for name in target.clear_things("curse")]
    for name in ended:
        target.play.say("effect", f"{target.name}: {name} ends")
    return f"ends {' and '.join(ended)}" if ended else ""


def identify(target: Subject) -> str:
    return ", ".join(f"{looks} is {name}" for name, looks in target.clear_things("looks").items())


def on_hurt(play: Play, name: str) -> None:
    """A sleeper wakes when it takes hits."""
    if play.state[ONGOING, name]:
        _interrupt(subject(play, name), "hurt")


def on_acting(play: Play, name: str, *, hostile: bool) -> None:
    """An attack or a spell ends its maker's concentration, and a `hostile` one ends invisibility."""
    if play.state.all(ONGOING):
        stop_concentrating(play, name)
        if hostile:
            _interrupt(subject(play, name), "attack")


def _interrupt(target: Subject, cause: str) -> None:
    for name in end_steps(target, lambda _, step: step.condition and step.condition.ends == cause):
        target.play.say("effect", f"{target.name}: {name} ends")


def stop_concentrating(play: Play, caster: str) -> None:
    for bearer in list(play.state.all(ONGOING)):
        for name in end_steps(
            subject(play, bearer), lambda effect, step: step.sustained and effect.by == caster
        ):
            play.say("effect", f"{bearer}: {name} ends, as {caster} is no longer concentrating")
