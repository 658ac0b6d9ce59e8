"""Distance and engagement on the map, and each combatant's default target."""

from typing import NamedTuple

from rmwidgets._core import roster
from rmwidgets._core.caching import cached
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import State
from rmwidgets._maps import bodies, map_state, scene
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.runequest.body import RANGED
from rmwidgets._systems.runequest.fighter import Fighter, as_attacker, fighter, standing
from rmwidgets._systems.runequest.weapons import default_weapon
from rmwidgets._tables.readers.runequest_charts import WeaponRow

UNIT = "m"
HEX_SIZE = 1


class Aim(NamedTuple):
    """A combatant's default target and weapon, and whether the target is in reach."""

    target: str = ""
    weapon: WeaponRow | None = None
    in_reach: bool = False


def hex_meters(state: State) -> float:
    return scene.scene(state).grid.width(UNIT, HEX_SIZE)


def meters_between(state: State, name: str, other: str) -> float | None:
    hexes = bodies.hexes_between(state, name, other)
    return None if hexes is None else round(hexes * hex_meters(state), 1)


def sees(state: State, here: Hex, there: Hex) -> bool:
    return not map_state.obstructed(state) or map_state.ground(state).sees(here, there)


def in_view(state: State, name: str, other: str) -> bool:
    return sees(state, state[TOKENS, name].hex, state[TOKENS, other].hex)


@cached()
def occupants(state: State) -> dict[Hex, list[str]]:
    """Those on the map who are standing, by each hex that they fill."""
    tokens = state.all(TOKENS)
    places: dict[Hex, list[str]] = {}
    for name in roster.present(state) if tokens else ():
        if name in tokens and standing(state, name):
            for place in bodies.filled(state, name):
                places.setdefault(place, []).append(name)
    return places


def is_quarry(state: State, name: str) -> bool:
    """Whether it is standing, and there to be fought."""
    return standing(state, name) and not (state[ROSTER, name].reserve or state[ROSTER, name].peaceful)


def foes_beside(state: State, name: str, place: Hex | None = None) -> list[str]:
    """The foes in view who stand next to a combatant, or would if it stood in that `place`."""
    if name not in state.all(TOKENS):
        return []
    members, here, grid = state.all(ROSTER), occupants(state), scene.scene(state).grid
    beside = [
        other
        for own in bodies.filled(state, name, place)
        for near in (own, *grid.neighbours(own))
        for other in here.get(near, ())
        if members[name].opposes(members[other]) and not members[other].hidden and sees(state, own, near)
    ]
    ridden, aloft = roster.riders(state), state.all(bodies.HEIGHTS)
    return [
        other
        for other in dict.fromkeys(beside)
        if other not in ridden and not (aloft and (bodies.hexes_between(state, name, other, place) or 0) > 1)
    ]


def _wants_melee(me: Fighter) -> bool:
    if not me.ready or me.intent.style in ("disengage", "none"):
        return False
    return any(each.kind not in RANGED for each in me.usable)


def engaging(state: State, name: str, place: Hex | None = None) -> list[str]:
    """The foes with whom it is engaged. Two neighbors are engaged if either of them wants melee."""
    me = fighter(state, name)
    if not me.standing or me.turn.disengaged:
        return []
    near = [fighter(state, other) for other in foes_beside(state, name, place)]
    return [
        each.name for each in near if not each.turn.disengaged and (_wants_melee(each) or _wants_melee(me))
    ]


def likely_target(state: State, name: str) -> str:
    """The declared target, unless that is out of reach and a foe is adjacent. Else the nearest foe."""
    stated = fighter(state, name).intent.target
    stands = is_quarry(state, stated)
    if beside := foes_beside(state, name):
        return (
            stated if stands and (stated in beside or not _out_of_reach(state, name, stated)) else beside[0]
        )
    return (
        stated if stands else next((each for each in bodies.foes(state, name) if standing(state, each)), "")
    )


def _out_of_reach(state: State, name: str, stated: str) -> bool:
    me = fighter(state, name)
    shoots = any(each.kind in RANGED and each.weapon == me.intent.weapon for each in me.usable)
    return not (me.spell or shoots) and (bodies.hexes_between(state, name, stated) or 0) > 1


def aim(state: State, name: str) -> Aim:
    """A helpful spell aims at a declared friend or the caster. Reloading goes on until a foe is adjacent."""
    me, target = as_attacker(state, name), likely_target(state, name)
    if me.spell and me.body.spell(me.spell).helps:
        friend = state.all(ROSTER).get(me.intent.target)
        same_side = friend and friend.side == state[ROSTER, name].side
        return Aim(me.intent.target if same_side else name, None, True)
    if any(each.startswith("reloading ") for each in me.effects) and not foes_beside(state, name):
        return Aim(target, None, bool(target))
    weapon = default_weapon(state, me, target)
    hexes = bodies.hexes_between(state, name, target)
    if hexes is None:
        return Aim(target, weapon, bool(target))
    if me.spell or (weapon and weapon.kind in RANGED):
        limit = 0 if me.spell or not weapon else max(weapon.range, weapon.long_range)
        near = not limit or hexes * hex_meters(state) <= limit
    else:
        near = hexes <= 1
    return Aim(target, weapon, near and in_view(state, name, target))
