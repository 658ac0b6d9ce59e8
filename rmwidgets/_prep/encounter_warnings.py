"""What will go wrong when an encounter is played, found by trying it under the real rules."""

import re
from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from rmwidgets._core import requests
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, fold
from rmwidgets._core.requests import Request
from rmwidgets._core.roster import ROSTER, mount_of, riders
from rmwidgets._core.state import State
from rmwidgets._maps import bodies, map_state
from rmwidgets._maps.bodies import hexes_between
from rmwidgets._maps.geometry.ground import Ground
from rmwidgets._maps.grid import Hex, label
from rmwidgets._maps.layers import MAX_SIGHT, Plan, terrains
from rmwidgets._maps.scene import TOKENS, Token, scene
from rmwidgets._prep.map_warnings import map_problems
from rmwidgets._prep.trial_run import TrialRun
from rmwidgets._systems.shared.fight_end import has_ground_to_explore, is_keyed
from rmwidgets._systems.shared.recruits import Recruit
from rmwidgets._views.stat_blocks import name_ranges

Problem = tuple[str, str]
"""A combatant's name, and what is wrong."""

_SHORT_RANGE = 5
"""A distance in hexes that is beyond any melee reach, and within any missile range."""
_EXACT_SIGHT_TESTS = 8
"""How many foes get an exact test of sight. The rest are looked up in one field of view, which is faster."""
_ANY_DISTANCE = 1_000_000


def problems_of(trial: TrialRun, *, mapped: bool) -> list[str]:
    """An encounter's warnings. Combatants with the same problem share a line."""
    state, faulty_orders = _give_orders(trial)
    found = [
        *trial.faults.items(),
        *faulty_orders,
        *_sheet_problems(trial, state),
        *_place_problems(trial, mapped),
        *_Reachability(trial, state).problems(),
    ]
    shared: dict[str, list[str]] = {}
    for name, text in found:
        own = re.escape(name)
        shared.setdefault(re.sub(rf"^{own}:? | of {own}(?= called)", "", text), []).append(name)
    return [
        *_side_warnings(state),
        *map_problems(trial),
        *(f"{name_ranges(names)}: {text}" for text, names in shared.items()),
    ]


def _side_warnings(state: State) -> Iterator[str]:
    members = state.all(ROSTER).values()
    sides = list(dict.fromkeys(member.side for member in members))
    here = list(dict.fromkeys(member.side for member in members if not member.reserve))
    if has_ground_to_explore(state) or is_keyed(state):
        return
    if len(sides) == 1:
        yield f"The side {sides[0]!r} has no enemy, unless one is in the game already."
    elif len(here) == 1:
        yield f"The side {here[0]!r} has no enemy until a reserve comes in."


def _give_orders(trial: TrialRun) -> tuple[State, list[Problem]]:
    """The state once everyone's orders are given, and the problems with those orders."""
    state, found = trial.state, []
    for recruit in (each for each in trial.accepted if each.orders):
        name = recruit.name
        try:
            play = trial.attempt(state, "declare", **{**recruit.orders, "who": name})
        except RulesError as error:
            found.append((name, f"has orders that will stop the start. {error}"))
            continue
        state = play.state
        found += [(name, ruling) for ruling in play.card().rulings]
        me, status = state[ROSTER, name], trial.rules.status(state, name)
        target = status.target
        if status.attention and not _ordered_spell(recruit):
            found.append((name, f"has orders that cannot be followed: {status.attention}."))
        if target and state[ROSTER, target].reserve and not me.reserve:
            found.append((name, f"has orders against {target}, who is in reserve."))
        if target and state[ROSTER, target].side == me.side and not _ordered_spell(recruit):
            found.append((name, f"has orders to attack {target}, who is on the same side."))
    return state, found


def _ordered_spell(recruit: Recruit) -> str:
    """The spell that a recruit has orders to cast or to prepare."""
    return _ordered(recruit, "spells", "cast", "prepare", "spell")


def _ordered(recruit: Recruit, under: str, *orders: str) -> str:
    """The attack or spell, among its numbers `under` that key, which one of these orders names."""
    said = (each for order, each in recruit.orders.items() if each and fold(order) in orders)
    return find(str(next(said, "")), recruit.numbers.get(under, ())) or ""


def _sheet_problems(trial: TrialRun, state: State) -> Iterator[Problem]:
    for recruit in trial.accepted:
        name, sheet = recruit.name, state[trial.rules.sheets, recruit.name]
        for table in trial.rules.lacks(sheet, trial.tables):
            yield name, f"has no table for {table}, so you will be asked for its results."
        aside = recruit.neutral or name in riders(state)
        if not (sheet.attacks or sheet.spells or getattr(sheet, "lists", None) or recruit.orders or aside):
            yield name, "has no attacks."
        if getattr(sheet, "pp", None) == 0 and any(spell.cost for spell in sheet.spells.values()):
            yield name, "has spells but no PP, so running out will not be noticed."
        # Warn of a spell that cannot be cast only if it is ordered, or if no other can be cast either.
        objections = []
        for spell in [_ordered_spell(recruit)] if _ordered_spell(recruit) else sheet.spells:
            cast = requests.cast(name, spell, name)
            if not (rulings := _rulings(trial, _arrived(trial.state, name), cast)):
                break
            objections.append(f"cannot cast {spell}: {rulings[0].removeprefix(f'{name} ')}")
        else:
            yield from ((name, each) for each in objections[:1])


def _rulings(trial: TrialRun, state: State, request: Request) -> list[str]:
    return trial.attempt(state, request.do, **request.args).card().rulings


def _arrived(state: State, name: str) -> State:
    state = state.draft()
    state.update(ROSTER, name, reserve=False, stance="")
    return state


def _place_problems(trial: TrialRun, mapped: bool) -> Iterator[Problem]:
    state, grid = trial.state, scene(trial.state).grid
    tokens, members, picture = state.all(TOKENS), state.all(ROSTER), map_state.board(state).size
    letters = map_state.marked(map_state.plan(state).terrain)
    for name, member in members.items():
        if name not in tokens:
            if (mapped or tokens) and not member.reserve and name not in trial.faults:
                yield name, "is not on the map. Give it near=, or drag it on."
            continue
        place = tokens[name].hex
        if (terrain := terrains().get(letters.get(place, ""))) and not terrain.cost:
            yield name, f"stands in {terrain.name} at {label(place)}, where nobody can go."
        x, y = grid.center(place)
        if picture and not (-1 <= x <= picture[0] + 1 and -1 <= y <= picture[1] + 1):
            yield name, f"stands at {label(place)}, off the edge of the picture."
    across = {name: bodies.across(state, name) for name in tokens}
    standing: dict[tuple[object, Hex], str] = {}
    for name in () if grid.overland else sorted(tokens, key=lambda each: -across[each]):
        if mount_of(state, name):
            continue
        level = members[name].reserve and (members[name].group,), round(bodies.height(state, name))
        others = (standing.setdefault((level, place), name) for place in bodies.filled(state, name))
        for other in dict.fromkeys(each for each in others if each != name):
            yield name, f"overlaps {other} at {label(tokens[other].hex)}."


class _Reachability:
    """Finds the combatants who can neither shoot nor walk to a foe."""

    def __init__(self, trial: TrialRun, state: State) -> None:
        self._trial, self._state = trial, state
        self._tokens, self._members = state.all(TOKENS), state.all(ROSTER)
        self._regions: list[set[Hex]] = []

    def problems(self) -> Iterator[Problem]:
        for recruit in self._trial.accepted:
            name = recruit.name
            if not (foes := self._foes(name)):
                continue
            ordered = self._trial.rules.status(self._state, name).target
            targets = [ordered] if ordered in self._tokens else foes
            whom = ordered if ordered in self._tokens else "any foe"
            if shot := self._usual_shot(recruit, targets[0]):
                if reason := self._why_no_shot(name, shot, targets, whom):
                    yield name, reason
            elif not self._walks_to(name, targets) and all(
                self._why_no_shot(name, shot, targets, whom) for shot in self._shots(recruit)
            ):
                yield name, f"cannot reach {whom}: walls or terrain close every way."

    def _foes(self, name: str) -> list[str]:
        """A combatant's foes on the map, nearest first. Hidden ones count, since they will not stay so."""
        if name not in self._tokens:
            return []
        me, members = self._members[name], self._members
        foes = [each for each in self._tokens if me.opposes(members[each]) and not members[each].reserve]
        return sorted(foes, key=lambda foe: hexes_between(self._state, name, foe) or 0)

    def _usual_shot(self, recruit: Recruit, target: str) -> Request | None:
        """Its ordered spell if that needs a target, or else its usual weapon if that is ranged."""
        name, first = recruit.name, next(iter(recruit.numbers.get("attacks", ())), "")
        if spell := _ordered_spell(recruit):
            cast = requests.cast(name, spell, "")
            return cast if recruit.orders.get("target") or self._needs_target(cast) else None
        weapon = _ordered(recruit, "attacks", "weapon") or first
        return requests.attack(name, "", weapon) if weapon and self._is_ranged(name, weapon, target) else None

    def _shots(self, recruit: Recruit) -> Iterator[Request]:
        name, numbers = recruit.name, recruit.numbers
        yield from (requests.attack(name, "", weapon) for weapon in numbers.get("attacks", ()))
        casts = (requests.cast(name, spell, "") for spell in numbers.get("spells", ()))
        yield from filter(self._needs_target, casts)

    def _needs_target(self, cast: Request) -> bool:
        """Whether a spell needs a target, judged by whether the rules refuse it without one."""
        try:
            _rulings(self._trial, self._state, cast)
        except RulesError:
            return True
        return False

    def _is_ranged(self, name: str, weapon: str, target: str) -> bool:
        """Whether a weapon is used the same way at a distance as up close. A bow is; a spear is not."""
        blank, cards = self._state.draft(), []
        map_state.put_plan(blank, Plan())
        blank.put(TOKENS, name, Token((1, 1)))
        for gap in (1, _SHORT_RANGE):
            blank.put(TOKENS, target, Token((1, 1 + gap)))
            attack = self._trial.attempt(blank, "attack", attacker=name, target=target, weapon=weapon)
            cards.append(attack.card())
        near, far = cards
        return near.title == far.title and set(far.rulings) <= set(near.rulings)

    def _range_rulings(self, state: State, name: str, shot: Request, target: str) -> list[str]:
        """The rulings against a shot that are due to the distance alone."""
        shot, together = replace(shot, args={**shot.args, "target": target}), state.draft()
        together.put(TOKENS, target, state[TOKENS, name])
        if rulings := _rulings(self._trial, state, shot):
            anyway = _rulings(self._trial, together, shot)
            return [each for each in rulings if each not in anyway]
        return []

    def _why_no_shot(self, name: str, shot: Request, targets: list[str], whom: str) -> str:
        """Why the shot can be made at none of the targets, or "" if it can be made."""
        what = shot.args.get("spell") or f"the {shot.args['weapon']}"
        seen = next(self._in_sight(name, targets), None)
        if seen is None:
            return f"has no sight of {whom} for {what}."
        far = self._range_rulings(self._state, name, shot, seen)
        return f"cannot hit {whom} with {what}. {far[0]}" if far else ""

    def _in_sight(self, name: str, targets: list[str]) -> Iterator[str]:
        ground, here = map_state.ground(self._state), self._tokens[name].hex
        nearest, rest = targets[:_EXACT_SIGHT_TESTS], targets[_EXACT_SIGHT_TESTS:]
        yield from (each for each in nearest if ground.sees(here, self._tokens[each].hex))
        if rest:
            view = ground.visible(here, min(MAX_SIGHT, hexes_between(self._state, name, rest[-1]) or 0))
            yield from (each for each in rest if self._tokens[each].hex in view)

    @cached_property
    def _with_doors_open(self) -> Ground:
        return map_state.ground(self._state, doors="all")

    def _walks_to(self, name: str, targets: list[str]) -> bool:
        if not map_state.obstructed(self._state):
            return True
        here, goals = self._tokens[name].hex, [self._tokens[each].hex for each in targets]
        region = next((each for each in self._regions if here in each), None)
        if region is None:
            if self._with_doors_open.path(here, goals[0]):
                return True
            self._regions.append(region := set(self._with_doors_open.reach(here, _ANY_DISTANCE)))
        return not region.isdisjoint(goals)
