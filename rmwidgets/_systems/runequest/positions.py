"""Where combatants stand to each other: distance, engagement, and whom each means to fight with what."""

from typing import NamedTuple

from rmwidgets._core import roster
from rmwidgets._core.caching import cached
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import State
from rmwidgets._maps import map_state, scene
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.runequest.body import RANGED
from rmwidgets._systems.runequest.fighter import Fighter, fighter, standing, striker
from rmwidgets._tables.readers.runequest_charts import WeaponRow

UNIT = "m"
HEX_SIZE = 1


class Aim(NamedTuple):
    """Whom a combatant fights if nobody says, with what, and whether it can from where it stands."""

    target: str = ""
    weapon: WeaponRow | None = None
    in_reach: bool = False


def hex_meters(state: State) -> float:
    return scene.scene(state).grid.width(UNIT, HEX_SIZE)


def meters_between(state: State, name: str, other: str) -> float | None:
    hexes = scene.hexes_between(state, name, other)
    return None if hexes is None else round(hexes * hex_meters(state), 1)


def sees(state: State, here: Hex, there: Hex) -> bool:
    return not map_state.obstructed(state) or map_state.ground(state).sees(here, there)


def in_view(state: State, name: str, other: str) -> bool:
    return sees(state, state[TOKENS, name].hex, state[TOKENS, other].hex)


@cached()
def occupants(state: State) -> dict[Hex, list[str]]:
    """Those on the map who are in the fight, by hex."""
    tokens = state.all(TOKENS)
    places: dict[Hex, list[str]] = {}
    for name in roster.present(state) if tokens else ():
        if name in tokens and standing(state, name):
            places.setdefault(tokens[name].hex, []).append(name)
    return places


def foes_beside(state: State, name: str, place: Hex | None = None) -> list[str]:
    """The foes in view who stand next to a combatant, or would if it stood in that `place`."""
    if place is None:
        if name not in state.all(TOKENS):
            return []
        place = state[TOKENS, name].hex
    members, here = state.all(ROSTER), occupants(state)
    return [
        other
        for near in (place, *scene.scene(state).grid.neighbours(place))
        for other in here.get(near, ())
        if members[other].side != members[name].side
        and not members[other].hidden
        and sees(state, place, near)
    ]


def _willing(me: Fighter) -> bool:
    if not me.ready or me.intent.style in ("disengage", "none"):
        return False
    return any(each.kind not in RANGED for each in me.usable)


def engaging(state: State, name: str, place: Hex | None = None) -> list[str]:
    """Those with whom it is engaged: it takes one of two neighbors to wish it."""
    me = fighter(state, name)
    if not me.standing or me.turn.disengaged:
        return []
    near = [fighter(state, other) for other in foes_beside(state, name, place)]
    return [each.name for each in near if not each.turn.disengaged and (_willing(each) or _willing(me))]


def likely_target(state: State, name: str) -> str:
    """As stated, unless other foes have it at bay; or else the nearest who stands."""
    stated = fighter(state, name).intent.target
    stands = standing(state, stated) and not state[ROSTER, stated].reserve
    if beside := foes_beside(state, name):
        return stated if stands and (stated in beside or not _must_turn(state, name, stated)) else beside[0]
    return stated if stands else next((each for each in scene.foes(state, name) if standing(state, each)), "")


def _must_turn(state: State, name: str, stated: str) -> bool:
    me = fighter(state, name)
    shoots = any(each.kind in RANGED and each.weapon == me.intent.weapon for each in me.usable)
    return not (me.spell or shoots) and (scene.hexes_between(state, name, stated) or 0) > 1


def weapon_against(state: State, me: Fighter, target: str) -> WeaponRow | None:
    """The declared weapon, or else the first; but next to the target, the first that is for melee."""
    usable = me.usable
    if usable and usable[0].kind in RANGED and usable[0].weapon != me.intent.weapon:
        hexes = scene.hexes_between(state, me.name, target)
        if hexes is not None and hexes <= 1:
            return next((each for each in usable if each.kind not in RANGED), usable[0])
    return next(iter(usable), None)


def aim(state: State, name: str) -> Aim:
    """A helpful spell is for a declared friend or the caster. A reload goes on until a foe is upon it."""
    me, target = striker(state, name), likely_target(state, name)
    if me.spell and me.body.spell(me.spell).helps:
        friend = state.all(ROSTER).get(me.intent.target)
        return Aim(
            me.intent.target if friend and friend.side == state[ROSTER, name].side else name, None, True
        )
    if any(each.startswith("reloading ") for each in me.effects) and not foes_beside(state, name):
        return Aim(target, None, bool(target))
    weapon = weapon_against(state, me, target)
    hexes = scene.hexes_between(state, name, target)
    if hexes is None:
        return Aim(target, weapon, bool(target))
    if me.spell or (weapon and weapon.kind in RANGED):
        limit = 0 if me.spell or not weapon else max(weapon.range, weapon.long_range)
        near = not limit or hexes * hex_meters(state) <= limit
    else:
        near = hexes <= 1
    return Aim(target, weapon, near and in_view(state, name, target))
