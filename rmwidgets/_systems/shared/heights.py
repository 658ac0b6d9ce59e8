"""Being above the ground, and falling to it."""

from typing import Annotated

from msgspec import Meta

from rmwidgets._core import roster
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name
from rmwidgets._maps import light
from rmwidgets._maps.bodies import HEIGHTS, Height
from rmwidgets._maps.scene import scene
from rmwidgets._systems.shared import hazards
from rmwidgets._systems.shared.effects.applying import apply_to_all
from rmwidgets._systems.shared.effects.subject import subject

Altitude = Annotated[float, Meta(ge=0, le=100_000)]


def elevate(play: Play, *, name: Name, height: Altitude, flying: bool) -> None:
    names = [play.name(each) for each in roster.called(play.state, [name])]
    for each in names:
        put(play, each, height, flying=flying)
    where = (
        f"{'in the air' if flying else 'standing'} at {height:g} {play.rules.unit}"
        if height
        else "on the ground"
    )
    play.title, play.outcome = ", ".join(names), where


def put(play: Play, name: str, height: float, *, flying: bool | None) -> None:
    """`height` is in the system's unit. With `flying` None, it flies if an effect lets it."""
    state = play.state
    name = roster.mount_of(state, name) or name
    borne = flying is not False and subject(play, name).under("flying")
    hexes = height / scene(state).grid.width(play.rules.unit, play.rules.hex_size)
    state.put(HEIGHTS, name, Height(hexes, bool(flying or borne), borne) if height else None)


def drop_the_helpless(play: Play) -> None:
    """A flyer falls if it is stunned, held or down, or if what bore it up has ended. So does its rider."""
    state = play.state
    for name, aloft in sorted(state.all(HEIGHTS).items()):
        me = subject(play, name)
        flies = play.rules.stands(state, name) and not (me.is_stunned or me.under("helpless"))
        if not aloft.flying or (flies and (me.under("flying") or not aloft.borne)):
            continue
        state.put(HEIGHTS, name, None)
        fall = hazards.source_named(play, "fall", name, round(aloft.hexes * light.hex_feet(state)), "")
        drop = aloft.hexes * scene(state).grid.width(play.rules.unit, play.rules.hex_size)
        for each in filter(None, (name, roster.riders(state).get(name))):
            play.say("effect", f"{play.name(each)} falls {drop:.0f} {play.rules.unit}.")
            if subject(play, each).alive:
                apply_to_all(play, fall, [each], f"fall {each}")
