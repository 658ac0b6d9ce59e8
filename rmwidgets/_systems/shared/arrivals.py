"""Who is in the game: arrivals, departures, edits, and going from one encounter to another."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from rmwidgets._core import requests, roster
from rmwidgets._core.cards import list_briefly
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, fold, match
from rmwidgets._core.roster import PARTY, PORTRAITS, ROSTER, Member
from rmwidgets._core.state import Change, Part
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name, Number, Words, check, plain
from rmwidgets._maps import game_time, map_state, scene
from rmwidgets._maps.grid import FEET_IN
from rmwidgets._maps.layers import BOARD, STAIRS, Plan
from rmwidgets._maps.light import HEX_FEET
from rmwidgets._maps.scene import SCENE, SHELF, TOKENS
from rmwidgets._systems.shared import (
    character_merging,
    characters,
    elapsing,
    heights,
    marching,
    riding,
    tokens,
)
from rmwidgets._systems.shared.appearances import present_name
from rmwidgets._systems.shared.effects.subject import subject
from rmwidgets._systems.shared.equipping import equip
from rmwidgets._systems.shared.fight_end import PREPARING
from rmwidgets._systems.shared.gear import supplies
from rmwidgets._systems.shared.notes import Note, log_prep_notes
from rmwidgets._systems.shared.recruits import WANDERERS, Recruit, Wanderer, with_unique_names
from rmwidgets._systems.shared.road.meetings import MEETING
from rmwidgets._systems.shared.things import OWNED

LAST_FOG: Part[Any] = Part("last fog", str, "off", travels=True, personal=False, read_by=("start",))
"""The fog of the last map, while an encounter that has none is played."""
RETIRED = Part("retired", bool, False, personal=False, read_by=("add",))
"""The names of those who have left this encounter. They are not reused, as orders and the log have them."""


WAY_BACK = Part("way back", str, "", personal=False)
"""The journey that this encounter has broken into."""
LEFT_AT = Part("left at", int, personal=False)
"""The time at which a shelved encounter was left."""
_A_WHILE = 10 * game_time.MINUTE
"""After a shorter absence, an encounter is just as it was left."""


def add(play: Play, *, recruits: tuple[Recruit, ...]) -> None:
    names = _add_recruits(play, with_unique_names(recruits, play.state.all(ROSTER), play.state.all(RETIRED)))
    play.title, play.outcome = f"{list_briefly(names)} {'joins' if len(names) == 1 else 'join'}", ""


def _across(play: Play) -> Callable[[str], int]:
    return lambda name: play.state[play.rules.sheets, name].across


def _add_recruits(play: Play, recruits: Sequence[Recruit]) -> list[str]:
    """Put recruits on the roster and the map, and give their orders. One already here keeps its wounds."""
    state, rules = play.state, play.rules
    last_seat = max((member.seat for member in state.all(ROSTER).values()), default=0)
    called = (present_name(state, each.name) if fold(each.side) == PARTY else each.name for each in recruits)
    named = {find(name, state.all(ROSTER)) or name: each for name, each in zip(called, recruits, strict=True)}
    for seat, (name, recruit) in enumerate(named.items(), last_seat + 1):
        _add_member(play, name, recruit, seat)
    places = [(name, recruit.near) for name, recruit in named.items() if recruit.near]
    tokens.place_near(state, places, _across(play))
    for name, recruit in named.items():
        if recruit.rides:
            riding.seat(play, name, riding.free_mount(state, recruit.rides, name))
        if recruit.height:
            heights.put(play, name, recruit.height, flying=recruit.flying or None)
    tokens.face_the_enemy(state)
    lacking: dict[str, list[str]] = {}
    for name, recruit in named.items():
        if recruit.orders:
            play.also(requests.declare(name, recruit.orders))
        if recruit.facing is not None and name in state.all(TOKENS):
            facing = scene.scene(state).grid.facing(recruit.facing)
            state.update(TOKENS, name, facing=facing, idle=recruit.idle)
        if name in roster.in_play(state):
            rules.join(play, name)
        for table in rules.lacks(state[rules.sheets, name], play.tables):
            lacking.setdefault(table, []).append(name)
    for table, owners in lacking.items():
        whose = list_briefly(owners)
        play.say("note", f"There is no table for {table} ({whose}). You will be asked for its results.")
    return list(named)


def _add_member(play: Play, name: str, recruit: Recruit, seat: int) -> None:
    state, rules = play.state, play.rules
    if recruit.system not in (rules.name, *rules.cousins):
        raise RulesError(f"{name} is made for {recruit.system}, and this game is {rules.name}.")
    if recruit.record and not rules.characters:
        # It plays as a stat line here, and brings what it owns.
        owned = {field: each for field, each in recruit.record.items() if field in OWNED and field != "lists"}
        recruit = msgspec.structs.replace(recruit, numbers=recruit.numbers | owned)
    known = state.all(ROSTER).get(name)
    character_merging.arrive(play, name, recruit, ours=bool(recruit.player) or fold(recruit.side) == PARTY)
    side = find(recruit.side, [member.side for member in state.all(ROSTER).values()]) or recruit.side
    member = Member(
        seat=known.seat if known else seat,
        side=side,
        player=fold(side) == PARTY if recruit.player is None else recruit.player,
        hidden=recruit.hidden,
        group=recruit.group,
        reserve=recruit.reserve,
        stance=recruit.stance,
        rides=known.rides if known else "",
        prepped=character_merging.checksum(recruit),
    )
    state.put(ROSTER, name, member)
    equip(play, name)
    state.put(PORTRAITS, name, recruit.portrait or state[PORTRAITS, name])
    play.name(name)


def start(
    play: Play,
    *,
    name: Name,
    plan: Plan | None = None,
    recruits: tuple[Recruit, ...] = (),
    notes: tuple[Note, ...] = (),
    in_prep: bool = False,
    wanderers: tuple[Wanderer, ...] = (),
    arrive: tokens.Place | None = None,
    way_back: Words = "",
) -> None:
    """Open an encounter. The one before is shelved as it stands, and starting it again goes back to it.

    A party that takes stairs will `arrive` on that hex, or given a blank, at the stairs that lead back.
    """
    state, before = play.state, scene.scene(play.state)
    play.title = name
    if before.name and fold(name) == fold(before.name):
        play.outcome = "already under way"
        return
    if map_state.board(state).fog != "off" or _is_mapped(map_state.plan(state), state.all(TOKENS)):
        state.put(LAST_FOG, "", map_state.board(state).fog)
    supplies.gather_after_fight(play)
    if way_back:
        state.put(MEETING, "", None)
    orders = {} if arrive is None else dict(state.all(play.rules.standing_orders))
    if before.name:
        _shelve(play, before.name)
        play.say("note", f"{before.name} is kept as it stands. Start it again to go back to it.")
    if shelved := find(name, state.all(SHELF)):
        _unshelve(play, shelved)
        play.outcome = f"back in round {scene.scene(state).round}"
        if recruits:
            play.say(
                "note", "It is as it was left, whatever its prep now says. A new fight needs a new name."
            )
        _bring_party(play, before.name, arrive)
        return
    if plan is None:
        raise RulesError(f"This game has no encounter called {name!r} to go back to.")
    state.update(SCENE, "", name=name)
    map_state.put_plan(state, plan)
    state.put(PREPARING, "", in_prep)
    state.put(WANDERERS, "", wanderers)
    state.put(WAY_BACK, "", way_back)
    if not in_prep:
        _set_fog(play, plan, recruits)
    for stray in [each for each, token in state.all(TOKENS).items() if token.hex not in plan.grid]:
        state.put(TOKENS, stray, None)
    _add_recruits(play, recruits)
    _bring_party(play, before.name, arrive)
    _keep_orders(play, orders)
    play.title, play.outcome = name, "begins"
    log_prep_notes(play, notes)


def _bring_party(play: Play, came_from: str, arrive: tokens.Place | None) -> None:
    """Fit the party to the map that it has come to."""
    state = play.state
    grid, ours = scene.scene(state).grid, roster.party(state)
    state.put(HEX_FEET, "", play.rules.hex_size * FEET_IN[play.rules.unit])
    for name in ours:
        subject(play, name).update_senses()
        member = state[ROSTER, name]
        stance = member.stance if member.stance == "neutral" else ""
        state.update(ROSTER, name, stance=stance, rides=roster.mount_of(state, name))
    placed = [state[TOKENS, name].hex for name in ours if name in state.all(TOKENS)]
    if arrive is None and not (grid.overland and placed):
        return
    back = [grid.hex_at(each.at) for each in state.all(STAIRS).values() if fold(each.to) == fold(came_from)]
    if place := arrive or next(iter(placed if arrive is None else (*back, *placed)), None):
        marching.gather(state, ours, grid.hex(place))
        tokens.face_the_enemy(state)
    else:
        play.say("note", f"No stairs here lead back to {came_from}. Drag the party to where it arrives.")


def _keep_orders(play: Play, earlier: Mapping[str, Any]) -> None:
    """A party that walks onto a new map keeps its weapons and parries, unless the prep there gives orders."""
    state, part = play.state, play.rules.standing_orders
    for name in roster.party(state):
        if name in earlier and (blank := state[part, name]) == type(blank)():
            about_foes = {
                key: getattr(blank, key) for key in ("target", "shield", "deeds") if hasattr(blank, key)
            }
            state.put(part, name, msgspec.structs.replace(earlier[name], **about_foes))


def _is_mapped(plan: Plan, placed: Iterable[object]) -> bool:
    return bool(plan.board.picture or plan.is_drawn_on or any(placed))


def _set_fog(play: Play, plan: Plan, recruits: Sequence[Recruit]) -> None:
    """Keep the last map's fog, or turn fog on if there are walls, unless the GM has turned it off here."""
    if plan.board.fog != "off" or plan.board.unfogged or not _is_mapped(plan, (r.near for r in recruits)):
        return
    fog = play.state[LAST_FOG, ""]
    if fog == "off" and (plan.walls or plan.doors or plan.board.dark or plan.grid.overland):
        fog = "sight"
    if fog != "off":
        play.state.update(BOARD, "", fog=fog)
        play.say("note", "The players' screen is under fog. To show them all, use game.map.set(fog='off').")


def _shelve(play: Play, name: str) -> None:
    state = play.state
    party = {each for each, member in state.all(ROSTER).items() if member.ours}
    state.put(LEFT_AT, "", game_time.now(play.rules, state))
    left = []
    for part in play.rules.parts:
        for key, value in sorted(state.all(part).items()):
            if not (part.travels and (key in party or not part.personal)):
                left.append(Change(part.name, key, plain(value)))
                state.put(part, key, None)
    state.put(SHELF, name, tuple(left))


def _unshelve(play: Play, name: str) -> None:
    state, parts = play.state, {part.name: part for part in play.rules.parts}
    shelf, here = state[SHELF, name], set(state.all(ROSTER))
    known = here | {change.key for change in shelf if change.part == ROSTER.name}
    for change in shelf:
        part = parts[change.part]
        gone = part.personal and change.key not in known
        if not gone and not (part.travels and change.key in here):
            state.put(part, change.key, msgspec.convert(change.value, part.kind))
    state.put(SHELF, name, None)
    left_at = state.all(LEFT_AT).get("")
    state.put(LEFT_AT, "", None)
    away = 0 if left_at is None else game_time.now(play.rules, state) - left_at
    if away >= _A_WHILE and set(roster.present(state)) - set(roster.party(state)):
        elapsing.catch_up(play, away)


def reinforce(play: Play, *, group: Words = "", near: tokens.Place | None = None) -> None:
    """Bring in a reserve group, or all of them."""
    state = play.state
    members = state.all(ROSTER)
    waiting = {name: members[name].group for name in roster.everyone_in(state) if members[name].reserve}
    if not waiting:
        raise RulesError("Nobody is in reserve.")
    group = group and match(group, list(dict.fromkeys(waiting.values())), "reserve group")
    names = [name for name in waiting if group in ("", waiting[name])]
    for name in names:
        state.update(ROSTER, play.name(name), reserve=False)
    planned = [(name, near or state[TOKENS, name].hex) for name in names if near or name in state.all(TOKENS)]
    tokens.place_near(state, planned, _across(play))
    tokens.face_the_enemy(state)
    for name in filter(roster.in_play(state).__contains__, names):
        play.rules.join(play, name)
    play.title = f"{list_briefly(names)} {'arrives' if len(names) == 1 else 'arrive'}"


def remove(play: Play, *, who: tuple[Name, ...]) -> None:
    names = [play.name(name) for name in roster.called(play.state, who)]
    for name in names:
        character_merging.depart(play, name)
        play.state.put(RETIRED, name, True)
    for part in play.rules.parts:
        if part.personal:
            for name in names:
                play.state.put(part, name, None)
    play.title = f"{list_briefly(names)} {'leaves' if len(names) == 1 else 'leave'}"


class _RosterFields(Struct):
    side: Name
    player: bool
    hidden: bool
    group: Words


def edit(play: Play, name: str, numbers: Mapping[str, Any], condition: Mapping[str, Any]) -> dict[str, Any]:
    """Change a sheet or the roster, by paths such as "db" or "attacks.club". None takes an entry away.

    What a full character's record has a field for is changed there, so that everything follows. Returns the
    changes to `condition`, which are the system's to make.
    """
    state, sheets = play.state, play.rules.sheets
    if record := play.rules.record(state, name):
        recorded = set(record.__struct_fields__) - set(condition)
        recorded |= {path for path in numbers if path.partition(".")[0] in recorded & set(OWNED)}
        if fields := {path: value for path, value in numbers.items() if path in recorded}:
            characters.revise(play, name=name, fields=fields)
            numbers = {path: value for path, value in numbers.items() if path not in fields}
            if not numbers:
                return {}
    sheet = plain(msgspec.structs.asdict(state[sheets, name]))
    seat = {field: getattr(state[ROSTER, name], field) for field in _RosterFields.__struct_fields__}
    now, changed, said = dict(condition), {}, []
    for path, value in numbers.items():
        head, _, rest = path.partition(".")
        field = match(head, [*sheet, *seat, *now], f"number of {name}")
        if field in now:
            changed[field] = value
        holder = next(each for each in (dict(now), seat, sheet) if field in each)
        said.append(characters.set_path(holder, field, rest, value))
    state.put(sheets, name, play.rules.validate(name, sheet))
    equip(play, name)
    state.update(ROSTER, name, **msgspec.structs.asdict(check(seat, _RosterFields, name)))
    play.title, play.outcome = f"{name} is edited", ", ".join(said)
    play.warn(f"The GM sets {play.outcome or 'nothing'}.")
    return changed


def arm(play: Play, *, name: Name, attack: Name, ob: Number) -> None:
    play.also(requests.edit(name, {f"attacks.{attack}": ob}))
