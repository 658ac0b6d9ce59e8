"""What will go wrong when an encounter is played. Wherever they can, the rules themselves say."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations

from msgspec.structs import replace

from rmwidgets._core import requests
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, fold
from rmwidgets._core.requests import Request
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import State
from rmwidgets._maps import map_state
from rmwidgets._maps.geometry.ground import Ground
from rmwidgets._maps.grid import Hex, label
from rmwidgets._maps.layers import DOORS, MAX_SIGHT, Plan, terrains
from rmwidgets._maps.scene import TOKENS, Token, hexes_between, scene
from rmwidgets._prep.trial_run import TrialRun
from rmwidgets._systems.shared.recruits import Recruit
from rmwidgets._views.stat_blocks import listed

Problem = tuple[str, str]
"""Whose it is, and what."""

_A_THROW = 5
"""Hexes of a blank map: beyond any reach, and within any range that is worth the name."""
_LOOKS = 8
"""Foes to whom every sightline is tried. For the rest of an army, one field of view must do."""
_ANY_DISTANCE = 1_000_000


def problems_of(stage: TrialRun, *, mapped: bool) -> list[str]:
    """Those who share a trouble share its line."""
    state, faulty_orders = _under_orders(stage)
    found = [
        *stage.faults.items(),
        *faulty_orders,
        *_of_sheets(stage, state),
        *_of_places(stage, mapped),
        *_Field(stage, state).troubles(),
    ]
    shared: dict[str, list[str]] = {}
    for name, text in found:
        own = re.escape(name)
        shared.setdefault(re.sub(rf"^{own}:? | of {own}(?= called)", "", text), []).append(name)
    return [*_of_sides(state), *(f"{listed(names)}: {text}" for text, names in shared.items())]


def _of_sides(state: State) -> Iterator[str]:
    members = state.all(ROSTER).values()
    sides = list(dict.fromkeys(member.side for member in members))
    here = list(dict.fromkeys(member.side for member in members if not member.reserve))
    if len(sides) == 1:
        yield f"The side {sides[0]!r} has no enemy, unless one is in the game already."
    elif len(here) == 1:
        yield f"The side {here[0]!r} has no enemy until a reserve comes in."


def _under_orders(stage: TrialRun) -> tuple[State, list[Problem]]:
    state, found = stage.state, []
    for recruit in (each for each in stage.cast if each.orders):
        name = recruit.name
        try:
            play = stage.preview(state, "declare", **{**recruit.orders, "who": name})
        except RulesError as error:
            found.append((name, f"has orders that will stop the start. {error}"))
            continue
        state = play.state
        found += [(name, ruling) for ruling in play.card().rulings]
        me, status = state[ROSTER, name], stage.rules.status(state, name)
        target = status.target
        if status.attention and not _spell(recruit):
            found.append((name, f"has orders that cannot be followed: {status.attention}."))
        if target and state[ROSTER, target].reserve and not me.reserve:
            found.append((name, f"has orders against {target}, who is in reserve."))
        if target and state[ROSTER, target].side == me.side and not _spell(recruit):
            found.append((name, f"has orders to attack {target}, who is on the same side."))
    return state, found


def _spell(recruit: Recruit) -> str:
    """The one that it has orders to cast or to prepare."""
    return _ordered(recruit, "spells", "cast", "prepare", "spell")


def _ordered(recruit: Recruit, under: str, *orders: str) -> str:
    said = (each for order, each in recruit.orders.items() if each and fold(order) in orders)
    return find(str(next(said, "")), recruit.numbers.get(under, ())) or ""


def _of_sheets(stage: TrialRun, state: State) -> Iterator[Problem]:
    for recruit in stage.cast:
        name, sheet = recruit.name, state[stage.rules.sheets, recruit.name]
        for table in stage.rules.lacks(sheet, stage.tables):
            yield name, f"has no table for {table}, so you will be asked for its results."
        if not (sheet.attacks or sheet.spells or recruit.orders):
            yield name, "has no attacks."
        if getattr(sheet, "pp", None) == 0 and any(spell.cost for spell in sheet.spells.values()):
            yield name, "has spells but no PP, so running out will not be noticed."
        # It is no trouble to know a spell that is too dear, unless it is ordered or there is no other.
        objections = []
        for spell in [_spell(recruit)] if _spell(recruit) else sheet.spells:
            cast = requests.cast(name, spell, name)
            if not (rulings := _rulings(stage, _arrived(stage.state, name), cast)):
                break
            objections.append(f"cannot cast {spell}: {rulings[0].removeprefix(f'{name} ')}")
        else:
            yield from ((name, each) for each in objections[:1])


def _rulings(stage: TrialRun, state: State, request: Request) -> list[str]:
    return stage.preview(state, request.do, **request.args).card().rulings


def _arrived(state: State, name: str) -> State:
    state = state.draft()
    state.update(ROSTER, name, reserve=False)
    return state


def _of_places(stage: TrialRun, mapped: bool) -> Iterator[Problem]:
    state, grid = stage.state, scene(stage.state).grid
    tokens, members, picture = state.all(TOKENS), state.all(ROSTER), map_state.board(state).size
    letters = map_state.marked(map_state.plan(state).terrain)
    for name, member in members.items():
        if name not in tokens:
            if (mapped or tokens) and not member.reserve and name not in stage.faults:
                yield name, "is not on the map. Give it near=, or drag it on."
            continue
        place = tokens[name].hex
        if (terrain := terrains().get(letters.get(place, ""))) and not terrain.cost:
            yield name, f"stands in {terrain.name} at {label(place)}, where nobody can go."
        if picture and not all(
            -1 <= at <= end + 1 for at, end in zip(grid.center(place), picture, strict=True)
        ):
            yield name, f"stands at {label(place)}, off the edge of the picture."
    across = {name: stage.rules.status(state, name).size for name in tokens}
    wave = {name: member.reserve and (member.group,) for name, member in members.items()}
    for one, other in combinations(tokens, 2):
        gap = grid.distance(tokens[one].hex, tokens[other].hex)
        if 2 * gap < across[one] + across[other] and wave[one] == wave[other]:
            larger, smaller = (one, other) if across[one] >= across[other] else (other, one)
            yield smaller, f"overlaps {larger} at {label(tokens[larger].hex)}."


class _Field:
    """Who can get at whom, by shooting or on foot."""

    def __init__(self, stage: TrialRun, state: State) -> None:
        self._stage, self._state = stage, state
        self._tokens, self._figures = state.all(TOKENS), state.all(ROSTER)
        self._regions: list[set[Hex]] = []

    def troubles(self) -> Iterator[Problem]:
        for recruit in self._stage.cast:
            name = recruit.name
            if not (foes := self._foes(name)):
                continue
            ordered = self._stage.rules.status(self._state, name).target
            targets = [ordered] if ordered in self._tokens else foes
            whom = ordered if ordered in self._tokens else "any foe"
            if shot := self._usual_shot(recruit, targets[0]):
                if miss := self._miss(name, shot, targets, whom):
                    yield name, miss
            elif not self._walks_to(name, targets) and all(
                self._miss(name, shot, targets, whom) for shot in self._shots(recruit)
            ):
                yield name, f"cannot reach {whom}: walls or terrain close every way."

    def _foes(self, name: str) -> list[str]:
        """Nearest first. The hidden count, since they will not stay so."""
        if name not in self._tokens:
            return []
        side, members = self._figures[name].side, self._figures
        foes = [each for each in self._tokens if members[each].side != side and not members[each].reserve]
        return sorted(foes, key=lambda foe: hexes_between(self._state, name, foe) or 0)

    def _usual_shot(self, recruit: Recruit, target: str) -> Request | None:
        """Its ordered spell if that is aimed at someone, or its ordered or first weapon if that flies."""
        name, first = recruit.name, next(iter(recruit.numbers.get("attacks", ())), "")
        if spell := _spell(recruit):
            cast = _cast(name, spell)
            return cast if self._stage.rules.status(self._state, name).target or self._aimed(cast) else None
        weapon = _ordered(recruit, "attacks", "weapon") or first
        return _attack(name, weapon) if weapon and self._flies(name, weapon, target) else None

    def _shots(self, recruit: Recruit) -> Iterator[Request]:
        name, numbers = recruit.name, recruit.numbers
        yield from (_attack(name, weapon) for weapon in numbers.get("attacks", ()))
        yield from filter(self._aimed, (_cast(name, spell) for spell in numbers.get("spells", ())))

    def _aimed(self, cast: Request) -> bool:
        """The rules refuse an attack spell that has no target."""
        try:
            _rulings(self._stage, self._state, cast)
        except RulesError:
            return True
        return False

    def _flies(self, name: str, weapon: str, target: str) -> bool:
        """Whether it is used just the same a throw away as beside the foe. A spear is not, nor is a sword."""
        blank, cards = self._state.draft(), []
        map_state.put_plan(blank, Plan())
        blank.put(TOKENS, name, Token((1, 1)))
        for gap in (1, _A_THROW):
            blank.put(TOKENS, target, Token((1, 1 + gap)))
            cards.append(
                self._stage.preview(blank, "attack", attacker=name, target=target, weapon=weapon).card()
            )
        near, far = cards
        return near.title == far.title and set(far.rulings) <= set(near.rulings)

    def _too_far(self, state: State, name: str, shot: Request, target: str) -> list[str]:
        """What the rules have against a shot, and would not have if the two stood together."""
        shot, together = replace(shot, args={**shot.args, "target": target}), state.draft()
        together.put(TOKENS, target, state[TOKENS, name])
        if rulings := _rulings(self._stage, state, shot):
            anyway = _rulings(self._stage, together, shot)
            return [each for each in rulings if each not in anyway]
        return []

    def _miss(self, name: str, shot: Request, targets: list[str], whom: str) -> str:
        """Why the shot can be made at none of these; blank if it can."""
        what = shot.args.get("spell") or f"the {shot.args['weapon']}"
        seen = next(self._in_sight(name, targets), None)
        if seen is None:
            return f"has no sight of {whom} for {what}."
        far = self._too_far(self._state, name, shot, seen)
        return f"cannot hit {whom} with {what}. {far[0]}" if far else ""

    def _in_sight(self, name: str, targets: list[str]) -> Iterator[str]:
        ground, here = map_state.ground(self._state), self._tokens[name].hex
        yield from (each for each in targets[:_LOOKS] if ground.sees(here, self._tokens[each].hex))
        if rest := targets[_LOOKS:]:
            view = ground.visible(here, min(MAX_SIGHT, hexes_between(self._state, name, rest[-1]) or 0))
            yield from (each for each in rest if self._tokens[each].hex in view)

    @cached_property
    def _with_doors_open(self) -> Ground:
        state = self._state.draft()
        for key, door in self._state.all(DOORS).items():
            state.put(DOORS, key, replace(door, open=True))
        map_state.restamp(state)
        return map_state.ground(state)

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


def _attack(name: str, weapon: str) -> Request:
    return requests.attack(name, "", weapon)


def _cast(name: str, spell: str) -> Request:
    return requests.cast(name, spell, "")
