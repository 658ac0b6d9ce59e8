"""What rouses the dormant: noticing the party, hearing a din, or being attacked."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from rmwidgets._core import roster
from rmwidgets._core.cards import list_briefly
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.steps import Play
from rmwidgets._maps import bodies, light, map_state
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.scene import TOKENS, scene
from rmwidgets._systems.shared.exploring import stances, tasks
from rmwidgets._systems.shared.marching import MARCH

EARSHOT = 60
"""How many feet a din carries, by the way that one would walk."""
_FOOTFALL = 30
"""Within so many feet, a party that cannot be seen may still be heard."""
_OPENLY, _WITH_A_LIGHT, _UNSEEN = -50, -30, -30
_DIN, _PER_10_FEET = 70, -5


class Watch:
    """The dormant who may notice the party in one command. Each band has one chance."""

    def __init__(self, play: Play) -> None:
        self._play, state = play, play.state
        tokens, center = state.all(TOKENS), scene(state).grid.center
        self._names = [name for name in roster.dormant(state) if name in tokens]
        self._spots = np.array([center(tokens[name].hex) for name in self._names]).reshape(-1, 2)
        self._tried: set[str] = set()

    def in_line_of_sight(self) -> list[str]:
        """Those who are awake, have not had their chance, and have nothing between them and the party."""
        play = self._play
        if not self._names:
            return []
        inside = shapely.intersects_xy(light.sight(play.state).open_to_view, *self._spots.T)
        near = (self._names[n] for n in np.flatnonzero(inside))
        return [name for name in near if name not in self._tried and play.rules.stands(play.state, name)]

    def who_notices(self) -> list[str]:
        """Roll for each band that could see or hear the party where it now stands."""
        play, noticing = self._play, []
        for name in self.in_line_of_sight():
            if name not in self._tried and (sensed := _sensed_by(play, name)):
                band = stances.band_of(play, name)
                self._tried.update(band)
                if band and _notices(play, band, name, sensed):
                    noticing += band
        return noticing


def _sensed_by(play: Play, watcher: str) -> list[str]:
    """Those of the party whom a watcher has in view, and can see or is near enough to hear."""
    state, tokens = play.state, play.state.all(TOKENS)
    ground, near = map_state.ground(state), _FOOTFALL / light.hex_feet(state)
    return [
        name
        for name in roster.party(state)
        if name in tokens
        and (not light.cannot_see(state, watcher, name) or bodies.flat_gap(state, watcher, name) <= near)
        and ground.sees(tokens[watcher].hex, tokens[name].hex)
    ]


def _notices(play: Play, band: Sequence[str], nearest: str, sensed: Sequence[str]) -> bool:
    """The band's most alert against the party's clumsiest. A tie goes to the watcher."""
    state, key = play.state, f"notice {band[0]}"
    watcher, stalker = tasks.rank(play, band, "notice")[0], tasks.rank(play, sensed, "stalk")[-1]
    unseen = all(light.cannot_see(state, nearest, name) for name in sensed)
    shining = any(state[light.SENSES, name].light for name in sensed)
    watched = tasks.attempt(
        play, watcher, "notice", key, f"{watcher} keeps watch", ("darkness", _UNSEEN * unseen)
    )
    care = ("walking openly", _OPENLY * (not state[MARCH, ""].sneak)), ("a light", _WITH_A_LIGHT * shining)
    stalked = tasks.attempt(play, stalker, "stalk", f"{key} stalker", f"{stalker} is the loudest", *care)
    noticed = watched.margin >= stalked.margin
    margins = f"Margins of {watched.margin:+} against {stalked.margin:+}"
    play.say(
        "note",
        f"{margins}: the party {'is noticed' if noticed else 'goes unnoticed'} by {list_briefly(band)}.",
    )
    return noticed


def rouse(play: Play, names: Sequence[str], why: str) -> None:
    if names:
        stances.take(play, names, "fighting")
        play.say("effect", f"{stances.in_words(names, 'fighting')}, {why}.")


def look_round(play: Play) -> None:
    rouse(play, Watch(play).who_notices(), "having noticed the party")


def within_earshot(play: Play, sources: Sequence[Hex], doors: map_state.Doors) -> Iterator[tuple[str, float]]:
    """The foes who are awake and near enough to hear or be heard, each with its distance in feet."""
    state, tokens = play.state, play.state.all(TOKENS)
    width, grid = light.hex_feet(state), scene(state).grid
    limit, ground = int(EARSHOT / width), map_state.ground(state, doors=doors, flying=True)
    foes = [name for name in roster.present(state) if name in tokens and not state[ROSTER, name].ours]
    near = [name for name in foes if any(grid.distance(tokens[name].hex, each) <= limit for each in sources)]
    reaches = [ground.reach(each, limit) for each in dict.fromkeys(sources)] if near else []
    for name in near:
        costs = [each[tokens[name].hex] for each in reaches if tokens[name].hex in each]
        if costs and play.rules.stands(state, name):
            yield name, min(costs) * width


def hear_the_din(play: Play, sources: Sequence[Hex], what: str) -> None:
    """Each dormant band in earshot rolls to hear. One that is locked in stays out of it."""
    tried: set[str] = set()
    hearing: list[str] = []
    for name, feet in sorted(within_earshot(play, sources, "unbarred"), key=lambda each: each[1]):
        if play.state[ROSTER, name].stance == "dormant" and name not in tried:
            tried.update(band := stances.band_of(play, name) or [name])
            listener = tasks.rank(play, band, "hear")[0]
            far = f"{feet:.0f} ft away", _PER_10_FEET * int(feet / 10)
            if tasks.attempt(
                play, listener, "hear", f"hear {band[0]}", f"{listener} hears", (what, _DIN), far
            ).passed:
                hearing += band
    rouse(play, hearing, f"having heard {what}")


def spill_over(play: Play) -> None:
    """After a round of fighting, the dormant who can see it join in, and others may hear it."""
    state, tokens = play.state, play.state.all(TOKENS)
    watching = (name for name in Watch(play).in_line_of_sight() if _sensed_by(play, name))
    seeing = dict.fromkeys(each for name in watching for each in stances.band_of(play, name))
    rouse(play, list(seeing), "having seen it")
    hear_the_din(play, [tokens[name].hex for name in roster.party(state) if name in tokens], "the fight")


def provoke(play: Play, names: Sequence[str], among: Sequence[str] = ("dormant",)) -> None:
    """Those who are set upon, and whose stance is `among` these, are surprised. So are their bands."""
    members = play.state.all(ROSTER)
    unready = [name for name in names if members[name].stance in among and not members[name].ours]
    if band := list(dict.fromkeys(each for name in unready for each in stances.band_of(play, name))):
        stances.take(play, band, "fighting", surprised=True)
        play.say("effect", f"{stances.in_words(band, 'fighting')}, surprised.")
