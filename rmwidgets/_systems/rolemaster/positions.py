"""What place, distance and footing are worth to an attack and to a defense."""

import math
from typing import Literal

from rmwidgets._core import scene, survey
from rmwidgets._core.grid import Hex
from rmwidgets._core.modifiers import Bonus, adding
from rmwidgets._core.scene import TOKENS
from rmwidgets._core.state import State
from rmwidgets._systems.rolemaster import charts, switches
from rmwidgets._systems.rolemaster.being import Being
from rmwidgets._systems.rolemaster.charts import Against
from rmwidgets._systems.rolemaster.sheet import ARMOR_GROUPS, Attack
from rmwidgets._tables.results import Weapon

Position = Literal["front", "flank", "rear"]


def side_attacked(attacker: Being, target: Being, said: Position | None = None) -> str:
    """Front, left, right or rear. Off the map or without facing, everyone is in front."""
    if said:
        return "right" if said == "flank" else said  # The flank away from the shield.
    state = attacker.state
    if not switches.FACING.on(state) or scene.hexes_between(state, attacker.name, target.name) is None:
        return "front"
    token = state[TOKENS, target.name]
    return scene.scene(state).grid.arc(token.hex, token.facing, state[TOKENS, attacker.name].hex)


def advantage(target: Being, kind: Against, side: str) -> Bonus:
    """What the target's position and state give. Positions add up; of states, only the worst counts."""
    if side == "front" and target.conscious and not (target.stunned or target.outlook.effects):
        return ()
    positions = {"flank": side != "front", "rear": side == "rear", "surprise": target.under("surprised")}
    worst_first = {
        "prone target": target.under("prone"),
        "downed target": not target.conscious,
        "static target": not target.conscious,
        "stunned target": target.stunned,
    }

    def worth(factors: dict[str, bool]) -> Bonus:
        return adding(*((name, charts.offensive(name, kind)) for name, holds in factors.items() if holds))

    return worth(positions) + worth(worst_first)[:1]


def range_modifier(weapon: Weapon, feet: int | None) -> Bonus:
    """Past the last band, the GM who shoots anyway gets that band's modifier."""
    if feet is None or not weapon.ranges:
        return ()
    within = (modifier for limit, modifier in weapon.ranges if feet <= limit)
    return adding(("range", next(within, weapon.ranges[-1][1])))


def cover_of(me: Being, origin: Hex | None) -> str:
    """As the GM has named it, or else as the map suggests."""
    state = me.state
    cover = next(filter(me.under, charts.covers()), "") if me.outlook.effects else ""
    if not cover and origin and me.name in state.all(TOKENS) and survey.obstructed(state):
        return survey.ground(state).cover(origin, state[TOKENS, me.name].hex)
    return cover


def place_of(state: State, name: str) -> Hex | None:
    token = state.all(TOKENS).get(name)
    return token.hex if token else None


def adrenal_defense(me: Being, kind: Against) -> int:
    """For the aware and unarmored: all of it in melee, and half against missiles."""
    sheet = me.sheet
    if not (sheet.skills and me.aware and sheet.at <= 4 and not sheet.shield):
        return 0
    skill = sheet.skill("adrenal defense") or 0
    return {"melee": skill, "missile": (skill + 1) // 2}.get(kind, 0)


def against_armor(attack: Attack, at: int) -> Bonus:
    """A new weapon's modifier to the table that it borrows."""
    group = ARMOR_GROUPS[(at - 1) // 4]
    return adding((f"against {group}", attack.against.get(group, 0))) if attack.against else ()


def angle(me: Being, one: str, other: str) -> int | None:
    """The degrees between two others, as it sees them. None unless all three are on the map."""
    tokens, grid = me.state.all(TOKENS), scene.scene(me.state).grid
    if not all(name in tokens for name in (me.name, one, other)):
        return None
    (x, y), *ends = (grid.center(tokens[name].hex) for name in (me.name, one, other))
    first, second = (math.degrees(math.atan2(end_y - y, end_x - x)) for end_x, end_y in ends)
    return round(abs((first - second + 180) % 360 - 180))


def approach(me: Being, target: str, hexes: int, *reaches: int) -> Hex:
    """The cheapest free hex within the first of these `reaches` that it can get to, or else the farthest."""
    grid, places = scene.scene(me.state).grid, me.state.all(TOKENS)
    start, goal = places[me.name].hex, places[target].hex
    taken = {token.hex for other, token in places.items() if other != me.name and me.standing(other)}
    ground = survey.ground(me.state)
    costs = ground.reach(start, min(hexes, survey.FARTHEST))
    for reach in reaches:
        free = (each for each in grid.around(goal, reach) if each in costs and each not in taken)
        if beside := [each for each in free if ground.sees(each, goal)]:
            return min(beside, key=costs.__getitem__)
    route = ground.path(start, goal, limit=4 * survey.FARTHEST)
    on_the_way = [each for each in route.hexes if each in costs and each not in taken] if route else []
    return on_the_way[-1] if on_the_way else start
