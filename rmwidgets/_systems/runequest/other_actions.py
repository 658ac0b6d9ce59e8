"""Actions other than attacks and spells, and holding a blow until later in the round."""

from rmwidgets._core.names import fold
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name
from rmwidgets._systems.runequest import harm, movement, objections, schedule
from rmwidgets._systems.runequest.fighter import as_attacker, fighter
from rmwidgets._systems.runequest.state import TURNS


def act(play: Play, *, name: Name, what: Name) -> None:
    """Spend an action. The rules act on "stand", "pick up" and "disengage"."""
    me = as_attacker(play.state, play.name(name))
    play.facts.actor = me.name
    if fold(what) == "disengage":
        movement.disengage(play, me.name)
        return
    play.title, play.outcome = me.name, what
    play.object(objections.to_act(me))
    if fold(what) == "stand":
        if me.lame:
            play.warn(f"{me.name} has no legs to stand on.")
        harm.remove_effects(play, me.name, "prone")
    elif fold(what) == "pickup":
        harm.pick_up(play, me.name)
    schedule.spend_blow(play.state, me.name)


def hold(play: Play, *, name: Name) -> None:
    """Keep a blow for any later moment of the round."""
    me = fighter(play.state, play.name(name))
    play.object(objections.to_act(me))
    play.state.update(TURNS, me.name, held=True, poised=None)
    play.title, play.facts.actor = f"{me.name} holds", me.name
