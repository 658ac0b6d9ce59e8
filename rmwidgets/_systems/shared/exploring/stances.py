"""Entering and leaving a fight: being roused, lying dormant, surrendering, fleeing and coming to terms."""

from collections.abc import Sequence
from typing import Literal

from rmwidgets._core import requests, roster
from rmwidgets._core.cards import list_briefly
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find
from rmwidgets._core.roster import ROSTER, WITHDRAWN, Stance
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name
from rmwidgets._maps import bodies, map_state
from rmwidgets._maps.layers import ROOMS
from rmwidgets._maps.scene import TOKENS, scene
from rmwidgets._systems.shared import fight_end, tokens

Taken = Literal["fighting", "dormant", "neutral", "surrendered", "fled"]
TESTED = Part("tested", int, 0)
"""The strain under which each last held its nerve in this fight."""

_TOGETHER = 4
"""The dormant who have no group act as one with those of their side within so many hexes and in view."""
_VERBS: dict[Taken, tuple[str, str]] = {
    "fighting": ("joins the fight", "join the fight"),
    "dormant": ("lies dormant", "lie dormant"),
    "neutral": ("stands aside", "stand aside"),
    "surrendered": ("surrenders", "surrender"),
    "fled": ("flees", "flee"),
}


def stance(
    play: Play,
    *,
    to: Taken,
    who: tuple[Name, ...] = (),
    surprised: bool = False,
    near: tokens.Place | None = None,
) -> None:
    """With nobody named, it is every foe in the fight. One who has fled comes back `near` a hex."""
    state = play.state
    names = _meant(state, who, waking=to == "fighting") if who else _fighting_foes(play)
    changing = [name for name in names if (state[ROSTER, name].stance or "fighting") != to]
    if to in ("surrendered", "fled"):
        # One who is down can be tied up, if it is picked out by name.
        bound = (each for each in changing if to == "surrendered" and find(each, who))
        alive = [name for name in bound if play.rules.status(state, name).alive]
        changing = [name for name in changing if play.rules.stands(state, name) or name in alive]
    if not changing:
        raise RulesError(
            f"That changes nothing for {list_briefly(names)}: each is {to} already, or is down."
            if names
            else "No foe is in the fight."
        )
    if near:
        tokens.place_near(state, [(name, near) for name in changing], lambda name: bodies.across(state, name))
    take(play, changing, to, surprised=surprised)
    play.title, play.outcome = in_words(changing, to), "surprised" * surprised
    if to == "surrendered" and not any(play.rules.stands(state, name) for name in changing):
        play.title = f"Taken captive: {list_briefly(changing)}"


def in_words(names: Sequence[str], to: Taken) -> str:
    return f"{list_briefly(names)} {_VERBS[to][len(names) > 1]}"


def _fighting_foes(play: Play) -> list[str]:
    state = play.state
    return [
        name
        for name in roster.in_play(state)
        if not state[ROSTER, name].ours and play.rules.stands(state, name)
    ]


def _meant(state: State, who: Sequence[str], *, waking: bool) -> list[str]:
    """As `roster.called`, but a room's name means the foes in it, and `waking` takes in all who are out."""
    members, tokens_, rooms = state.all(ROSTER), state.all(TOKENS), state.all(ROOMS)
    names: list[str] = []
    for given in who:
        keys = [key for key, room in rooms.items() if find(given, [room.name])]
        if find(given, members) or not (keys or waking):
            names += roster.called(state, [given])
        elif keys:
            ground = map_state.ground(state)
            foes = (name for name in roster.present(state) if name in tokens_ and not members[name].ours)
            names += _at_large(state, [name for name in foes if ground.room_at(tokens_[name].hex) in keys])
        else:
            names += _at_large(state, roster.titled(state, given)) or roster.called(state, [given])
    return list(dict.fromkeys(names))


def _at_large(state: State, names: list[str]) -> list[str]:
    """Captives and those who fled are meant only by a word that fits nobody else."""
    return [name for name in names if state[ROSTER, name].stance not in ("surrendered", "fled")] or names


def take(play: Play, names: Sequence[str], to: Taken, *, surprised: bool = False) -> None:
    """A mount goes with its rider."""
    state = play.state
    new: Stance = "" if to == "fighting" else to
    was_on = fight_end.is_on(play.rules, state)
    if not (new or was_on):
        clear_the_field(play, sparing=names)
    mounts = [
        mount for name in names if (mount := roster.mount_of(state, name)) and to in ("fled", "dormant")
    ]
    mounts += [
        mount
        for name in names
        if (mount := roster.mount_of(state, name)) and state[ROSTER, mount].stance == "dormant"
    ]
    for name in dict.fromkeys([*names, *mounts]):
        member = state[ROSTER, play.name(name)]
        withdraws = to in ("surrendered", "fled") or (to == "neutral" and was_on and not member.stance)
        state.put(WITHDRAWN, name, withdraws)
        state.update(ROSTER, name, stance=new, hidden=member.hidden and to != "surrendered")
        if to == "fled" and not member.ours:
            state.put(TOKENS, name, None)
        if name in names:
            play.facts.stances[name] = to
    if not new:
        tokens.face_the_enemy(state)
        if surprised:
            play.meanwhile(requests.effect(tuple(names), "surprised", 1))
        for name in filter(roster.in_play(state).__contains__, names):
            play.rules.join(play, name)


def clear_the_field(play: Play, sparing: Sequence[str] = ()) -> None:
    """Put the last fight behind the party. Its fallen foes stay where they lie, out of the order of play."""
    state = play.state
    for name in roster.in_play(state):
        if not (state[ROSTER, name].ours or name in sparing or play.rules.stands(state, name)):
            state.update(ROSTER, name, stance="dormant")
    for name in [*state.all(WITHDRAWN), *state.all(TESTED)]:
        state.put(WITHDRAWN, name, None)
        state.put(TESTED, name, None)


def band_of(play: Play, name: str) -> list[str]:
    """Those of its stance who are roused along with one: its group, or else its side's neighbours."""
    state, members = play.state, play.state.all(ROSTER)
    places, me = state.all(TOKENS), members[name]
    alike = [
        each
        for each in roster.present(state)
        if (members[each].side, members[each].group, members[each].stance) == (me.side, me.group, me.stance)
    ]
    band = alike if me.group or name not in places else [name]
    if not me.group and name in places:
        ground, grid = map_state.ground(state), scene(state).grid
        for member in band:  # It grows as it is read.
            here = places[member].hex
            near = (
                each
                for each in alike
                if each in places and grid.distance(here, places[each].hex) <= _TOGETHER
            )
            band += [each for each in near if each not in band and ground.sees(here, places[each].hex)]
    ridden = roster.riders(state)
    return [each for each in alike if each in band and each not in ridden and play.rules.stands(state, each)]
