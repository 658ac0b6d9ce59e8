"""A journey on a map in miles: day by day, through its weather, until something happens."""

import math
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from rmwidgets._core import roster
from rmwidgets._core.cards import plural
from rmwidgets._core.dice import D100, Dice
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import match
from rmwidgets._core.state import Part
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name
from rmwidgets._files.builtin import banded
from rmwidgets._maps import fog, game_time, light, map_state
from rmwidgets._maps.game_time import DAY, HOUR
from rmwidgets._maps.grid import Hex, label
from rmwidgets._maps.layers import ROOMS
from rmwidgets._maps.scene import TOKENS, Token, scene
from rmwidgets._systems.shared import clock, elapsing, marching, travel_charts
from rmwidgets._systems.shared.exploring import triggers
from rmwidgets._systems.shared.gear import supplies
from rmwidgets._systems.shared.road import meetings, routes
from rmwidgets._systems.shared.road.meetings import MEETING
from rmwidgets._systems.shared.tokens import Place
from rmwidgets._systems.shared.travel_charts import LEG, LONGEST_DAY, USUAL_DAY, Region, miles_in_words

_DAWN, _SETTING_OUT, _DUSK = 6 * HOUR, 8 * HOUR, 20 * HOUR
_WATCHES = 4
MAX_DAYS = 100
"""One command travels no longer than this."""
_CLIMATES = {"tundra": "cold", "mountains": "cold", "desert": "dry"}
MarchHours = Annotated[float, Meta(ge=0.25, le=LONGEST_DAY)]


class Journey(Struct, frozen=True, omit_defaults=True):
    """Where the party is bound, and how far it is `into` the `next` hex, as a share.

    On that `day` it has `marched` so many seconds in that `weather`, of which `unrolled` since the last
    encounter roll. The last night that was rolled for ends at the second `camped`.
    """

    to: Hex | None = None
    next: Hex | None = None
    into: float = 0
    day: int = -1
    marched: int = 0
    weather: str = ""
    unrolled: int = 0
    camped: int = 0


JOURNEY = Part("journey", Journey, Journey(), personal=False)


class Estimate(NamedTuple):
    """A route in fair weather. `rations` are eaten on the way, and `carried` is None if none are counted."""

    hexes: tuple[Hex, ...]
    miles: float
    hours: float
    days: int
    rations: int
    carried: int | None

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))

    def __str__(self) -> str:
        food = f"{plural(self.rations, 'ration')}" + ("" if self.carried is None else f" of {self.carried}")
        marching = f"{round(self.hours, 1):g} hours"
        time = marching if self.days <= 1 else plural(self.days, "day")
        return ", ".join([miles_in_words(self.miles), time, *[food] * bool(self.rations)])


def _daylight_left(journey: Journey, now: int, hours: float) -> int:
    marched = journey.marched if journey.day == now // DAY else 0
    return 0 if now % DAY < _DAWN else max(0, min(round(hours * HOUR) - marched, _DUSK - now % DAY))


def estimate(play: Play, goal: Hex, mode: str = "", hours: float = USUAL_DAY) -> Estimate:
    state, journey, now = play.state, play.state[JOURNEY, ""], game_time.now(play.rules, play.state)
    mode = match(mode or marching.mode_of(state), travel_charts.legs(), "mode of travel")
    route = routes.quickest(state, mode, goal)
    begun = (
        journey.into * routes.seconds_across(state, mode, route.hexes[0])
        if route.hexes[:1] == (journey.next,)
        else 0
    )
    seconds, today = route.seconds - begun, _daylight_left(journey, now, hours)
    camps = math.ceil(max(0, seconds - today) / (hours * HOUR))
    midnights = max(0, camps - (now % DAY < _DAWN))
    eaters = supplies.living_party(play)
    food = [days for name in eaters if (days := supplies.food_of(play, name)) is not None]
    miles = len(route.hexes) * (scene(state).grid.scale or 1)
    days = camps + bool(today and seconds)
    return Estimate(
        route.hexes, miles, seconds / HOUR, days, midnights * len(eaters), sum(food) if food else None
    )


def travel(
    play: Play,
    *,
    to: Place,
    hours: MarchHours | None = None,
    days: Annotated[int, Meta(ge=1, le=MAX_DAYS)] | None = None,
    mode: Name | None = None,
    weather: Name | None = None,
    region: Region = "ordinary",
    anyway: bool = False,
) -> None:
    """Go by the quickest way, for `hours` a day and at most so many `days`. Weather not given is rolled."""
    state, started = play.state, game_time.now(play.rules, play.state)
    mode = match(mode or marching.mode_of(state), travel_charts.legs(), "mode of travel")
    start, goal = routes.party_hex(state), scene(state).grid.hex(to)
    if start == goal:
        raise RulesError(f"The party is at {label(goal)} already.")
    route = routes.quickest(state, mode, goal)
    play.title = "Travel"
    if not clock.may_pass(play, elapsing.perils(play), anyway=anyway):
        return
    state.put(MEETING, "", None)
    weather = weather and travel_charts.factor("travel", "weather", weather)["factor"]
    trip = _Trip(play, mode, hours or USUAL_DAY, weather)
    entered = trip.follow(route.hexes, days or MAX_DAYS)
    end, miles = routes.party_hex(state), entered * (scene(state).grid.scale or 1)
    state.put(JOURNEY, "", replace(trip.journey, to=None if end == goal else goal))
    spent = clock.in_words((game_time.now(play.rules, state) - started) // 60 * 60)
    play.outcome = f"{miles_in_words(miles)} in {spent}, {'to' if end == goal else 'as far as'} {label(end)}"
    if meeting := state.all(MEETING).get(""):
        play.say("effect", f"They are stopped by {meeting}.")
        play.say("note", "Set the scene from the console or with game.meet(), or travel on to let it pass.")
    elapsing.say_the_time(play)
    play.facts.miles, play.facts.mode, play.facts.region = round(miles, 2), mode, region
    play.facts.travelers = [name for name in roster.adventurers(state) if play.rules.stands(state, name)]


class _Trip:
    """Hours of marching are counted up, and pass for the party all at once at a camp or a stop."""

    def __init__(self, play: Play, mode: str, hours: float, weather: str | None) -> None:
        self.play, self.state, self.mode, self.hours, self.weather = play, play.state, mode, hours, weather
        self.journey = play.state[JOURNEY, ""]
        self._owed = self._count = 0
        self._shown: set[object] = set()

    @property
    def now(self) -> int:
        return game_time.now(self.play.rules, self.state) + self._owed

    def _key(self) -> str:
        self._count += 1
        return str(self._count)

    def _is_new(self, figures: object) -> bool:
        """The card shows each sum once, however many days it serves."""
        new = figures not in self._shown
        self._shown.add(figures)
        return new

    def follow(self, hexes: Sequence[Hex], days: int) -> int:
        """Returns how many hexes were entered."""
        entered, passed, stopped = 0, [], False
        while entered < len(hexes) and not stopped:
            if not _daylight_left(self.journey, self.now, self.hours):
                days -= self.journey.day == self.now // DAY
                stopped = days <= 0 or self._camp()
                continue
            self._march(hexes[entered])
            if self.journey.into >= 1 - 1e-9:
                stopped = self._arrive(hexes[entered])
                entered += 1
                passed.append(light.sight(self.state))
            if self.journey.unrolled >= LEG * HOUR:
                self.journey = replace(self.journey, unrolled=0)
                stopped |= self._meets_something(self.mode)
        self._catch_up()
        fog.explore(self.state, passed)
        return entered

    def _catch_up(self) -> None:
        owed, self._owed = self._owed, 0
        elapsing.spend(self.play, owed, f"march {self._key()}")

    def _begin_day(self) -> None:
        play, day = self.play, self.now // DAY
        weather, thrown = self.weather, ""
        if not weather:
            roll = play.roll(f"weather {self._key()}", D100, "Weather", quiet=True).total
            climate = _CLIMATES.get(
                routes.terrain_at(self.state, routes.party_hex(self.state)).habitat, "usual"
            )
            weather, thrown = banded("exploring/weather", roll)[climate], f"{roll}: "
        play.say("roll", f"{thrown}{weather}", f"Weather on day {day + 1}")
        self.journey = replace(self.journey, day=day, marched=0, weather=weather)

    def _march(self, ahead: Hex) -> None:
        """Go on until the hex is reached, the day is done or an encounter roll is due."""
        if self.journey.day != self.now // DAY:
            self._begin_day()
        journey, terrain = self.journey, routes.terrain_at(self.state, ahead)
        weather = self.weather or journey.weather
        percent = int(travel_charts.factor("travel", "weather", weather)["percent"])
        if self._is_new((terrain.name, weather * (percent != 100))):
            miles = routes.miles_in_a_leg(self.mode, terrain)
            slowed = f"{miles:g} ×{percent}% {weather} = " * (percent != 100)
            rated = f"{slowed}{miles_in_words(miles * percent / 100)} in {LEG} hours"
            self.play.say("note", f"{self.mode.capitalize()}, {terrain.name}: {rated}.")
        whole, into = (
            routes.seconds_across(self.state, self.mode, ahead) * 100 / percent,
            journey.into * (journey.next == ahead),
        )
        limits = _daylight_left(journey, self.now, self.hours), LEG * HOUR - journey.unrolled
        seconds = max(1, min(math.ceil(whole * (1 - into) - 1e-6), *limits))
        self._owed += seconds
        self.journey = replace(
            journey,
            next=ahead,
            into=into + seconds / whole,
            marched=journey.marched + seconds,
            unrolled=journey.unrolled + seconds,
        )

    def _arrive(self, place: Hex) -> bool:
        """Returns whether there is something here to stop for."""
        state, grid = self.state, scene(self.state).grid
        token = Token(place, grid.towards(routes.party_hex(state), place))
        for name in roster.party(state):
            state.put(TOKENS, name, token)
        self.journey = replace(self.journey, next=None, into=0)
        if room := triggers.new_room(state, place):
            self.play.say("effect", f"They come to {state[ROOMS, room].name}.")
            triggers.enter(self.play, room)
        leader = next(iter(marching.in_file(state, roster.party(state))))
        if trap := triggers.trap_for(state, leader, place, stays=False):
            self._catch_up()
            self.play.say("effect", f"{triggers.spring(self.play, trap, leader)}.")
        return bool(room or trap)

    def _camp(self) -> bool:
        """Rest until the morning. Returns whether the night is broken, or one of the party is lost in it."""
        self._catch_up()
        play, now = self.play, self.now
        morning = (now // DAY + (now % DAY >= _DAWN)) * DAY + _SETTING_OUT
        disturbed = self.journey.camped != morning and self._meets_something("camp")
        self.journey, until = replace(self.journey, camped=morning), morning
        if disturbed:
            watch = play.roll(f"watch {self._key()}", Dice(1, _WATCHES), "Which watch", quiet=True).total
            play.say("roll", f"{watch} of {_WATCHES}", "Watch")
            until = max(now, morning - 11 * HOUR + 2 * HOUR * watch)
        elapsing.spend(play, until - now, f"camp {self._key()}", None)
        return disturbed or bool(play.facts.dead or play.facts.down)

    def _meets_something(self, mode: str) -> bool:
        """Roll for it, except in a town. A sighting is noted, and stops nobody."""
        play, state, night = self.play, self.state, mode == "camp"
        terrain = routes.terrain_at(state, routes.party_hex(state))
        if terrain.habitat == "town":
            return False
        size, key = len(roster.adventurers(state)) or 1, self._key()
        sums = meetings.modifiers(terrain.going or "open", mode, size, ["night"] * night)
        for title, bonus in zip(("Activity", "Avoidance"), sums, strict=True):
            if self._is_new(bonus):
                play.sum(bonus, label=title)
        result = meetings.roll(play, key, map_state.board(state).population, *sums, quiet=True)
        meeting = meetings.draw(play, key, result, terrain.habitat) if result.met else None
        when = f"Night of day {self.journey.day + 1}" if night else game_time.shown(self.now).capitalize()
        play.say("roll", f"{result.arithmetic}: {meeting or 'nothing'}", when)
        if meeting and meeting.how != "s":
            state.put(MEETING, "", replace(meeting, terrain=terrain.name, night=night))
        return "" in state.all(MEETING)
