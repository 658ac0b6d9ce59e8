"""Position, distance and cover, and the modifiers that they give to an attack."""

import math
from collections.abc import Iterator
from typing import Literal

from rmwidgets._core.modifiers import Bonus, Modifier, adding
from rmwidgets._core.objections import Objection
from rmwidgets._core.state import State
from rmwidgets._core.table_results import Weapon
from rmwidgets._maps import bodies, light, map_state, scene
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.rolemaster import charts, switches
from rmwidgets._systems.rolemaster.charts import Against
from rmwidgets._systems.rolemaster.fighter import REACH, BaseFighter
from rmwidgets._systems.rolemaster.sheet import ARMOR_GROUPS, Attack
from rmwidgets._systems.shared import approaching
from rmwidgets._systems.shared.tokens import ground_for

_BLIND = -70
Position = Literal["front", "flank", "rear"]


def side_attacked(attacker: BaseFighter, target: BaseFighter, said: Position | None = None) -> str:
    """Front, left, right or rear. Off the map or without facing, everyone is in front."""
    if said:
        return "right" if said == "flank" else said  # The flank away from the shield.
    state = attacker.state
    if not switches.FACING.on(state) or bodies.hexes_between(state, attacker.name, target.name) is None:
        return "front"
    return bodies.arc(state, target.name, attacker.name)


def advantage(target: BaseFighter, kind: Against, side: str) -> Bonus:
    """The OB from the target's position and state. Positions add up, but only the worst state counts."""
    if side == "front" and target.conscious and not (target.stunned or target.flags or target.legless):
        return ()
    positions = {"flank": side != "front", "rear": side == "rear", "surprise": target.under("surprised")}
    worst_first = {
        # To the rules, prone is lying still. One who has fallen and still moves is only downed.
        "prone target": not target.conscious,
        "downed target": target.under("prone") or target.legless,
        "static target": not target.conscious or target.under("helpless"),
        "stunned target": target.stunned,
    }

    def worth(factors: dict[str, bool]) -> Bonus:
        return adding(*((name, charts.offensive(name, kind)) for name, holds in factors.items() if holds))

    return worth(positions) + worth(worst_first)[:1]


def range_modifier(weapon: Weapon, feet: int | None) -> Bonus:
    """The modifier of the range band. A shot beyond the last band takes that band's."""
    if feet is None or not weapon.ranges:
        return ()
    within = (modifier for limit, modifier in weapon.ranges if feet <= limit)
    return adding(("range", next(within, weapon.ranges[-1][1])))


def cover_of(me: BaseFighter, origin: Hex | None) -> str:
    """The cover that the GM has set as an effect, or else the cover that the map gives."""
    state = me.state
    cover = next(filter(me.under, charts.covers()), "") if me.timers.effects else ""
    if not cover and origin and me.name in state.all(TOKENS) and map_state.obstructed(state):
        return map_state.ground(state).cover(origin, state[TOKENS, me.name].hex)
    return cover


def place_of(state: State, name: str) -> Hex | None:
    token = state.all(TOKENS).get(name)
    return token.hex if token else None


def out_of_sight(me: BaseFighter, foe: BaseFighter) -> Iterator[Objection]:
    if (cover := cover_of(foe, place_of(me.state, me.name))).startswith("full"):
        yield Objection("place", f"{foe.name} is out of sight behind {cover}.")


def has_long_reach(me: BaseFighter, weapon: Weapon) -> bool:
    """Whether melee reaches two hexes: with a pole arm, or a large creature's arm."""
    return weapon.kind == "pole arm" or me.sheet.size != "normal"


def blocker(me: BaseFighter, foe: BaseFighter) -> str:
    """Who stands between them, if every hex that leads to the foe is taken."""
    state, apart = me.state, bodies.hexes_between(me.state, me.name, foe.name) or 0
    if apart < 2:
        return ""
    around = scene.scene(state).grid.neighbours(state[TOKENS, me.name].hex)
    flat, others = bodies.flat_gap(state, me.name, foe.name), me.in_the_way()
    ahead = [each for each in around if 0 < bodies.flat_gap(state, me.name, foe.name, each) < flat]
    return others[ahead[0]] if ahead and all(each in others for each in ahead) else ""


def darkness(me: BaseFighter, target: BaseFighter) -> Bonus:
    """To strike at what cannot be seen is to strike blind."""
    unseen = light.cannot_see(me.state, me.name, target.name) and not me.under("blind")
    return (Modifier("darkness", _BLIND),) if unseen else ()


def target_modifiers(
    target: BaseFighter, attack: Attack, weapon: Weapon, kind: Against, side: str, feet: int | None
) -> Bonus:
    """What the target's armor, position and distance add to OB. Flank and rear count only within reach."""
    bonus = advantage(target, kind, side if (feet or 0) <= REACH else "front")
    if attack.against:
        group = ARMOR_GROUPS[(target.sheet.at - 1) // 4]
        bonus = adding((f"against {group}", attack.against.get(group, 0))) + bonus
    return bonus if kind == "melee" else bonus + range_modifier(weapon, feet)


def angle(me: BaseFighter, one: str, other: str) -> int | None:
    """The degrees between two others, as it sees them. None unless all three are on the map."""
    tokens, grid = me.state.all(TOKENS), scene.scene(me.state).grid
    if not all(name in tokens for name in (me.name, one, other)):
        return None
    (x, y), *ends = (grid.center(tokens[name].hex) for name in (me.name, one, other))
    first, second = (math.degrees(math.atan2(end_y - y, end_x - x)) for end_x, end_y in ends)
    return round(abs((first - second + 180) % 360 - 180))


def approach(me: BaseFighter, target: str, hexes: int, reach: int, *, opens_doors: bool) -> Hex:
    """The cheapest free hex within `reach` of the target and in sight of it, or else the farthest on the way.

    `hexes` is how far it may move. One who `opens_doors` makes for a shut door if there is no other way.
    """
    places = me.state.all(TOKENS)
    start, goal = places[me.name].hex, places[target].hex
    taken = me.in_the_way().keys()
    if me.steed.rooted:
        return start
    ground = map_state.ground(me.state)
    walker, limit = ground_for(me.state, me.name), min(hexes, map_state.FARTHEST)
    costs = walker.reach(start, limit)

    def is_free(place: Hex) -> bool:
        return place in costs and taken.isdisjoint(bodies.filled(me.state, me.name, place))

    def will_do(place: Hex) -> bool:
        """A flyer swoops as it comes alongside, which it cannot do without moving."""
        if (
            (flat := bodies.flat_gap(me.state, me.name, target, place)) > reach
            or not flat
            or not is_free(place)
        ):
            return False
        swoops = flat == 1 and place != start and bodies.flies(me.state, me.name)
        return swoops or (bodies.hexes_between(me.state, me.name, target, place) or 0) <= reach

    # No body is more than a hex wider than its place on any side.
    farthest = reach + (bodies.across(me.state, me.name) > 1) + (bodies.across(me.state, target) > 1)
    near = filter(will_do, walker.near(start, limit, goal, farthest))
    if place := next((each for each in near if ground.sees(each, goal)), None):
        return place
    route = approaching.route(me.state, me.name, goal, opens_doors=opens_doors)
    return next((each for each in reversed(route) if is_free(each)), start)
