"""The party's walk: in file, through the doors that open, until something happens."""

import math
from collections.abc import Sequence
from itertools import islice, pairwise

from rmwidgets._core import roster
from rmwidgets._core.cards import list_briefly
from rmwidgets._core.errors import RulesError
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import Play
from rmwidgets._maps import bodies, fog, light, map_state
from rmwidgets._maps.geometry.pathfinding import Route
from rmwidgets._maps.grid import Hex, label
from rmwidgets._maps.layers import DOORS
from rmwidgets._maps.scene import TOKENS, Token, scene
from rmwidgets._systems.shared import approaching, clock, elapsing, fight_end, marching, tokens
from rmwidgets._systems.shared.effects.subject import subject
from rmwidgets._systems.shared.exploring import doors, noticing, stances, triggers

SIGHTED = Part("sighted", bool, False)
"""Those outside the fight whom the party has had in sight, and so does not stop for again."""
FARTHEST = 500
"""The longest walk, in hexes."""


def way_to(state: State, leader: str, goal: Hex) -> Route | None:
    """The way by doors that open. If that is far round, it is the way through one that will not."""
    start = state[TOKENS, leader].hex
    free = tokens.ground_for(state, leader, "unbarred").walk(start, goal, FARTHEST)
    if not any(door.barred in ("locked", "stuck") for door in state.all(DOORS).values()):
        return free
    direct = tokens.ground_for(state, leader, "known").walk(start, goal, FARTHEST)
    return free if free and direct and free.cost <= direct.cost + 6 else direct


def seconds_for(play: Play, file: Sequence[str], hexes: int) -> int:
    """Whole rounds at the pace of the slowest. It is halved for sneaking, and for carrying the fallen."""
    state = play.state
    paces = [
        subject(play, roster.mount_of(state, name) or name).pace
        for name in file
        if play.rules.stands(state, name)
    ]
    feet = (
        max(1, min(paces, default=1)) / (1 + state[marching.MARCH, ""].sneak) / (1 + (len(paces) < len(file)))
    )
    return math.ceil(hexes * light.hex_feet(state) / feet - 1e-9) * play.rules.campaign.round_seconds


def walkers(play: Play, names: Sequence[str]) -> list[str]:
    """In marching order, but led by one who is up and on the map."""
    state = play.state
    file = marching.in_file(state, names)
    return sorted(file, key=lambda name: not (name in state.all(TOKENS) and play.rules.stands(state, name)))


def walk(play: Play, names: Sequence[str], goal: Hex, *, anyway: bool) -> None:
    state, file = play.state, [play.name(name) for name in walkers(play, names)]
    who, leader = "The party" if len(names) > 1 else file[0], file[0]
    play.title = f"{who} walks to {label(goal)}"
    if not play.rules.stands(state, leader):
        raise RulesError("Nobody is fit to walk. To move them all the same, hold Shift or give spend=False.")
    if (route := way_to(state, leader, goal)) is None:
        raise RulesError(
            f"{leader} knows no way to {label(goal)}. To put them there, hold Shift or give spend=False."
        )
    if fight_end.is_on(play.rules, state):
        play.warn("A fight is on, and this takes no account of it.")
    before = state.draft()
    trip = _Walk(play, _able_to_follow(play, file))
    stop = trip.along(route.hexes)
    seconds = seconds_for(play, trip.file, trip.cost)
    if not elapsing.spend(play, seconds, "walk", anyway=anyway):
        state.apply(before.reversal(state.changes()))
        return
    trip.finish()
    play.facts.walked = True
    if (end := state[TOKENS, leader].hex) != goal:
        play.title = f"{who} stops at {label(end)}"
    distance = (
        f"{trip.cost * scene(state).grid.width(play.rules.unit, play.rules.hex_size):.0f} {play.rules.unit}"
    )
    gone = [f"{distance} in {clock.in_words(seconds)}"] * bool(seconds)
    play.outcome = "; ".join([*gone, *stop, *trip.consequences()])


def _able_to_follow(play: Play, file: list[str]) -> list[str]:
    """Without those who have no way to the leader."""
    state, (leader, *others) = play.state, file
    places = state.all(TOKENS)

    def can_follow(name: str) -> bool:
        way = tokens.ground_for(state, name, "unbarred")
        return name not in places or way.path(places[name].hex, places[leader].hex, FARTHEST) is not None

    if cut_off := [name for name in others if not can_follow(name)]:
        play.say("note", f"Left behind, with no way to {leader}: {list_briefly(cut_off)}.")
    return [name for name in file if name not in cut_off]


class _Walk:
    """The file moves a hex at a time, each into the place of the one ahead."""

    def __init__(self, play: Play, file: list[str]) -> None:
        self.play, self.state, self.file = play, play.state, file
        self.cost = 0
        self._watch = noticing.Watch(play)
        self._passed: list[light.Sight] = []
        self._noticed: list[str] = []
        self._met: list[str] = []
        self._trap = self._room = ""
        with_us = {*file, *(roster.mount_of(self.state, name) for name in file)}
        stands = play.rules.stands
        near = scene(self.state).grid.distance
        start, places = self.state[TOKENS, file[0]].hex, self.state.all(TOKENS)
        self._taken = bodies.taken(
            self.state, file[0], lambda name: name not in with_us and stands(self.state, name)
        )
        own = [
            places[name].hex for name in file if name in places and near(places[name].hex, start) <= len(file)
        ]
        spare = (each for each in tokens.nearest_first(self.state, start) if each not in self._taken)
        self._trail = list(
            dict.fromkeys([*own, *islice(spare, 2 * len(file) if len(own) < len(file) else 0)])
        )
        self._sighted()

    def along(self, hexes: Sequence[Hex]) -> list[str]:
        """Go as far as may be. Returns why it stopped, if that is known yet."""
        state, leader = self.state, self.file[0]
        if room := triggers.new_room(state, hexes[0]):
            triggers.enter(self.play, room)
        shut, terrain = tokens.ground_for(state, leader), tokens.ground_for(state, leader, "known")
        while len(hexes) > 1 and hexes[-1] in self._taken:
            hexes = hexes[:-1]
        for here, there in pairwise(hexes):
            if not shut.joins(here, there) and not tokens.ground_for(state, leader).joins(here, there):
                if why := doors.pass_through(
                    self.play, approaching.door_between(state, here, there), self.file
                ):
                    return [why]
                if news := self._look():
                    return news
            if (
                there in self._taken
                and not state[ROSTER, other := self._taken[there]].peaceful
                and not state[ROSTER, other].ours
            ):
                return [f"{other} is in the way"]
            self._step(here, there)
            self.cost += terrain.cost_of(there)
            self._trap = triggers.trap_for(state, leader, there, stays=there == hexes[-1])
            self._room = triggers.new_room(state, there)
            if (news := self._look()) or self._trap or self._room or self._noticed:
                return news
        return []

    def _step(self, here: Hex, there: Hex) -> None:
        state, grid = self.state, scene(self.state).grid
        self._trail = [there, *(each for each in self._trail if each != there)]
        facing = grid.towards(here, there)
        for name, place in zip(self.file, self._trail, strict=False):
            for each in filter(None, (name, roster.mount_of(state, name))):
                state.put(TOKENS, each, Token(place, facing))

    def _look(self) -> list[str]:
        self._passed.append(light.sight(self.state))
        self._noticed += self._watch.who_notices()
        self._met += (seen := self._sighted())
        return [f"sights {list_briefly(seen)}"] if seen else ["is noticed"] * bool(self._noticed)

    def _sighted(self) -> list[str]:
        """Those who have come into sight for the first time."""
        state, members, places = self.state, self.state.all(ROSTER), self.state.all(TOKENS)
        known, in_sight = state.all(SIGHTED), light.sight(state).hexes
        strangers = [
            name
            for name in roster.present(state)
            if name in places and places[name].hex in in_sight and name not in known
            if not (members[name].ours or members[name].hidden) and self.play.rules.stands(state, name)
        ]
        for name in strangers:
            state.put(SIGHTED, name, True)
        return strangers

    def finish(self) -> None:
        """Make room for large bodies and for bystanders, and lift the fog from the way that was gone."""
        state = self.state
        crowded = (bodies.across(state, name) > 1 or self._is_on_a_stranger(name) for name in self.file)
        if self.cost and any(crowded):
            self._spread_out()
        fog.explore(state, self._passed)
        if self.cost and not fight_end.is_on(self.play.rules, state):
            stances.clear_the_field(self.play)

    def _is_on_a_stranger(self, name: str) -> bool:
        return name in self.state.all(TOKENS) and self.state[TOKENS, name].hex in self._taken

    def _spread_out(self) -> None:
        state, taken = self.state, set(self._taken)
        for name in self.file:
            places = (*self._trail, *islice(tokens.nearest_first(state, self._trail[-1]), 200))
            free = (each for each in places if taken.isdisjoint(bodies.filled(state, name, each)))
            leads = name == self.file[0] and not self._is_on_a_stranger(name)
            place = self._trail[0] if leads else next(free, state[TOKENS, name].hex)
            taken.update(bodies.filled(state, name, place))
            state.update(TOKENS, name, hex=place)

    def _come_upon(self, room: str) -> str:
        """Put a room's words before the GM. Returns its name."""
        self.state.put(triggers.IN_VIEW, "", (room, scene(self.state).round))
        return triggers.enter(self.play, room)

    def consequences(self) -> list[str]:
        """What the last step has set off, once the time of the walk has passed."""
        play, said = self.play, []
        if self._room:
            said.append(f"enters {self._come_upon(self._room)}")
        # The GM needs a room's words before anyone in it is spoken to or fought.
        for name in (*self._met, *self._noticed):
            if room := triggers.new_room(self.state, self.state[TOKENS, name].hex):
                said.append(f"looks into {self._come_upon(room)}")
        if self._trap:
            said.append(triggers.spring(play, self._trap, self.file[0]))
        noticing.rouse(
            play,
            [name for name in self._noticed if play.rules.stands(self.state, name)],
            "having noticed the party",
        )
        return said


def after_a_move(play: Play, name: str, start: Hex) -> None:
    """What one of the party passes in a fight counts too. A trap ends its move."""
    state, end = play.state, play.state[TOKENS, name]
    route = tokens.ground_for(state, name).walk(start, end.hex, map_state.FARTHEST)
    passed, trap = [], ""
    for place in route.hexes[1:] if route else (end.hex,):
        state.update(TOKENS, name, hex=place)
        if map_state.board(state).fog == "sight":
            passed.append(light.sight(state))
        if room := triggers.new_room(state, place):
            triggers.enter(play, room)
        if trap := triggers.trap_for(state, name, place, stays=place == end.hex):
            break
    fog.explore(state, passed)
    if trap:
        play.title = f"{name} stops at {label(state[TOKENS, name].hex)}"
        play.outcome = "; ".join(filter(None, (play.outcome, triggers.spring(play, trap, name))))
    noticing.look_round(play)
