"""What the GM deals out directly: wounds, healing and named effects."""

from rmwidgets._core import roster
from rmwidgets._core.cards import plural
from rmwidgets._core.names import fold
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Number, Words
from rmwidgets._systems.runequest import harm
from rmwidgets._systems.runequest.fighter import fighter
from rmwidgets._systems.runequest.formulas import Characteristic
from rmwidgets._systems.runequest.state import NAMED_EFFECTS, Effect
from rmwidgets._systems.shared.effects import gm_actions
from rmwidgets._systems.shared.notes import gives_away
from rmwidgets._tables.readers.runequest_charts import Location


def wound(
    play: Play, *, name: Name, hits: Count = 0, location: Location | None = None, mp: Count = 0
) -> None:
    name = play.name(name)
    said = []
    if hits or not mp:
        said.append(harm.injure(play, name, hits, location))
        play.facts.add_wound(name, hits)
    if mp:
        harm.spend_magic(play, name, mp)
        said.append(f"{mp} MP lost")
    play.title, play.outcome = f"{name} is wounded", ", ".join(said)


def heal(play: Play, *, name: Name, hits: Count = 0, location: Location | None = None, mp: Count = 0) -> None:
    """Heal damage or give magic points, which may go above POW."""
    name = play.name(name)
    if hits and not fighter(play.state, name).alive:
        play.warn(f"{name} is dead.")
    said = [harm.heal_damage(play, name, hits, location)] if hits or not mp else []
    if mp:
        harm.spend_magic(play, name, -mp)
        said.append(f"{mp} MP gained")
    play.title, play.outcome = f"{name} is healed", ", ".join(said)


def effect(
    play: Play,
    *,
    who: tuple[Name, ...],
    name: Name,
    rounds: Count | None = None,
    bonus: Number | None = None,
    armor: Count = 0,
    raises: dict[Characteristic, Number] | None = None,
    effects: Words = "",
    level: Count = 1,
) -> None:
    names = [play.name(each) for each in roster.called(play.state, who)]
    play.secret = rounds != 0 and gives_away(play, name)
    if rounds == 0:
        gm_actions.end(play, names, name)
    elif notation := gm_actions.notation_for(
        name, effects, rounds, has_numbers=bool(bonus or armor or raises)
    ):
        gm_actions.lay(play, names, name, notation, rounds, level)
        return
    gm_actions.note_near_miss(play, name, NAMED_EFFECTS)
    for each in names:
        with harm.reporting(play, each):
            if rounds == 0:
                harm.remove_effects(play, each, name)
            else:
                usual = fighter(play.state, each).charts.customs["hampered"] * (fold(name) == "hampered")
                harm.add_effect(
                    play, each, name, Effect(rounds, usual if bonus is None else bonus, armor, raises or {})
                )
    lasting = "ends" if rounds == 0 else f"for {plural(rounds, 'round')}" if rounds else "until it is ended"
    play.title, play.outcome = ", ".join(names), f"{name} {lasting}"
