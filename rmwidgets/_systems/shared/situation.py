"""What the console says while the party explores or travels, and the buttons that it offers."""

from collections.abc import Iterator

from rmwidgets._core import roster
from rmwidgets._core.cards import list_briefly
from rmwidgets._core.forms import Form, Situation, choice, number, text, toggle, who, whom
from rmwidgets._core.library import Library
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.state import State
from rmwidgets._maps import bodies, game_time, light, map_state
from rmwidgets._maps.grid import label
from rmwidgets._maps.layers import DOORS, ROOMS, STAIRS, TRAPS, Room, in_order
from rmwidgets._maps.scene import TOKENS, scene
from rmwidgets._systems.shared import fight_end, marching, notes, travel_charts
from rmwidgets._systems.shared.arrivals import WAY_BACK
from rmwidgets._systems.shared.equipping import first_light
from rmwidgets._systems.shared.exploring import morale, searching, triggers
from rmwidgets._systems.shared.road import routes
from rmwidgets._systems.shared.road.journeys import JOURNEY
from rmwidgets._systems.shared.road.meetings import MEETING
from rmwidgets._systems.shared.rolling import sentence

_STANCES = ("surrendered", "fled", "neutral", "dormant", "fighting")
PARLEY = Form("Parley", "stance", {"to": "neutral"})


def situation(rules: Ruleset, state: State, tables: Library) -> Situation:
    ahead, since = state[triggers.IN_VIEW, ""]
    if fight_end.is_on(rules, state):
        shaken = morale.due(rules, state)
        steps: tuple[Form, ...] = (Form("Test morale", "morale"), PARLEY) if shaken else ()
        ours = [name for name in roster.party(state) if name in state.all(TOKENS)]
        if ours and light.cannot_see(state, ours[0], ours[0]):
            steps += tuple(_lights(state, tables, [name for name in ours if rules.stands(state, name)]))
        if ahead in state.all(ROOMS) and since == scene(state).round:
            steps += tuple(_show(state, state[ROOMS, ahead]))
        return Situation("fighting", f"Shaken: {list_briefly(shaken)}." * bool(shaken), steps=steps)
    way_back = [Form(f"Back to {back}", "begin", {"name": back})] if (back := state[WAY_BACK, ""]) else []
    if not fight_end.has_ground_to_explore(state):
        return Situation(steps=tuple(way_back))
    file = marching.in_file(state, roster.party(state))
    keys = (ahead, *(triggers.room_of(state, each) for each in file))
    room = next((state[ROOMS, key] for key in keys if key in state.all(ROOMS)), Room("", (0, 0)))
    show = _show(state, room)
    time, stairs = game_time.shown(game_time.now(rules, state)), list(_stairs(state))
    if scene(state).grid.overland:
        headline, detail, onward = _on_the_road(state)
        steps = (*onward, *stairs, *show, _order(state, file))
        return Situation(
            "travelling",
            headline or room.name or "On the road",
            f"{time}, {detail}",
            room.text,
            room.secret,
            steps,
        )
    dark = any(light.cannot_see(state, each, each) for each in file[:1])
    sneak = state[marching.MARCH, ""].sneak
    steps = (
        *way_back,
        *_foes_in_sight(rules, state),
        *_obstacles(state),
        *stairs,
        *(_lights(state, tables, file) if dark else ()),
        Form("Search", "search"),
        Form("Listen", "listen"),
        *show,
        Form("Walk openly" if sneak else "Sneak", "marching_order", {"sneak": not sneak}),
        _order(state, file),
    )
    detail = ", ".join([time, *["in the dark"] * dark, *["sneaking"] * sneak])
    return Situation("exploring", room.name or "Exploring", detail, room.text, room.secret, steps)


def map_options(rules: Ruleset, state: State, name: str) -> Iterator[Form]:
    fields = (
        whom("who", name),
        choice("to", _STANCES, "fighting" if state[ROSTER, name].stance else None, "is now"),
    )
    yield Form("Stance", "stance", {}, fields, (toggle("surprised"),))
    if fight_end.is_on(rules, state):
        yield PARLEY
    yield Form("Morale", "morale", {}, (whom("who", name), number("mod")))
    if (hidden := state[ROSTER, name].hidden) or not state[ROSTER, name].ours:
        yield Form("Unhide" if hidden else "Hide", "edit", {"name": name, "numbers": {"hidden": not hidden}})
    if roster.mount_of(state, name):
        yield Form("Dismount", "dismount", {"name": name})
    else:
        yield Form("Mount", "mount", {"name": name}, (who("on"),))
    if name in state.all(TOKENS):
        height = round(bodies.height(state, name) * scene(state).grid.width(rules.unit, rules.hex_size))
        fields = number("height", height, f"height, {rules.unit}"), toggle("flying", True)
        yield Form("Height", "elevate", {"name": name}, fields)
    if state[ROSTER, name].ours and fight_end.has_ground_to_explore(state):
        for title, do in (("Search", "search"), ("Listen", "listen")):
            yield Form(title, do, {}, (who("by", name), number("mod")))
        yield from (
            Form(each.title, each.do, each.args, (who("by", name), number("mod")))
            for each in _obstacles(state)
        )


def _show(state: State, room: Room) -> list[Form]:
    return [Form("Show", "show", {"words": room.text})] * (room.text in notes.unshown(state))


def _order(state: State, file: list[str]) -> Form:
    mode = marching.mode_of(state)
    if scene(state).grid.overland:
        return Form(
            f"Going: {mode}", "marching_order", {}, (choice("mode", travel_charts.legs(), mode, "go by"),)
        )
    return Form("Marching order", "marching_order", {}, (text("order", ", ".join(file), "first to last"),))


def _foes_in_sight(rules: Ruleset, state: State) -> Iterator[Form]:
    places, in_sight = state.all(TOKENS), light.sight(state).hexes
    near = (name for name in roster.dormant(state) if name in places and places[name].hex in in_sight)
    if names := [name for name in near if rules.stands(state, name) and not state[ROSTER, name].hidden]:
        yield Form(
            f"Surprise {list_briefly(names)}", "stance", {"who": names, "to": "fighting", "surprised": True}
        )
        yield Form("Rouse them", "stance", {"who": names, "to": "fighting"})


def _obstacles(state: State) -> Iterator[Form]:
    for key in searching.within_reach(state, DOORS, searching.barred_doors(state, "locked", "stuck"))[:1]:
        door = {"door": in_order(state.all(DOORS)).index(key)}
        if state[DOORS, key].locked:
            yield Form("Pick the lock", "pick_lock", door)
        yield Form("Force the door", "force_door", door)
    for key in searching.within_reach(state, TRAPS, searching.found_traps(state))[:1]:
        yield Form(f"Disarm {state[TRAPS, key].name}", "disarm", {"trap": state[TRAPS, key].name})


def stairs_at_hand(state: State) -> list[str]:
    """The keys of the stairs that one of the party is on or, in a dungeon, beside. Nearest first."""
    grid, places = scene(state).grid, state.all(TOKENS)
    ours = [places[name].hex for name in roster.party(state) if name in places]
    gaps = {}
    for key, each in state.all(STAIRS).items():
        spot = grid.hex_at(each.at)
        near = (place for place in ours if grid.distance(place, spot) <= (not grid.overland))
        if steps := [
            place != spot for place in near if place == spot or map_state.ground(state).joins(place, spot)
        ]:
            gaps[key] = min(steps)
    return sorted(gaps, key=gaps.__getitem__)


def _stairs(state: State) -> Iterator[Form]:
    for to in dict.fromkeys(state[STAIRS, key].to for key in stairs_at_hand(state)):
        yield Form(f"Go to {to}", "take_stairs", {"to": to})


def _lights(state: State, tables: Library, file: list[str]) -> Iterator[Form]:
    if found := first_light(state, tables.lists, file):
        name, item = found
        yield Form(f"Light {name}'s {item}", "use", {"name": name, "item": item})


def _on_the_road(state: State) -> tuple[str, str, list[Form]]:
    """A headline if something has been met, the ground and the weather, and how to go on."""
    journey, meeting = state[JOURNEY, ""], state.all(MEETING).get("")
    if not any(name in state.all(TOKENS) for name in roster.party(state)):
        return "", "drag the party onto the map", []
    detail = ", ".join(
        filter(None, (routes.terrain_at(state, routes.party_hex(state)).name, journey.weather))
    )
    steps = [Form("Set the scene", "meet")] * bool(meeting)
    if journey.to:
        steps.append(Form(f"Go on to {label(journey.to)}", "travel", {"to": label(journey.to)}))
    return sentence(str(meeting or "")), detail, steps
