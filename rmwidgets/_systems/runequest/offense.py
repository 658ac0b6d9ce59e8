"""The chance to hit and the damage of a blow. Nothing here rolls dice or changes the state."""

from typing import Literal, NamedTuple

from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.state import State
from rmwidgets._maps import bodies, light, map_state
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.runequest import positions, switches
from rmwidgets._systems.runequest.fighter import Fighter
from rmwidgets._systems.runequest.formulas import Level
from rmwidgets._tables.readers.runequest_charts import WeaponRow

Position = Literal["front", "flank", "rear"]


class Blow(NamedTuple):
    """One attack and its circumstances. `meters` is None if unknown, and `cover` only hinders missiles."""

    attacker: Fighter
    target: Fighter
    weapon: WeaponRow
    thrown: bool
    position: Position
    meters: float | None
    cover: str
    into_melee: bool
    in_the_dark: bool = False

    @property
    def flies(self) -> bool:
        return self.thrown or self.weapon.kind == "missile"

    @property
    def family(self) -> str:
        return "missile" if self.flies else "melee"

    @property
    def more_damage(self) -> Bonus:
        return self.attacker.influences.to("damage", self.family)


def blow(
    state: State,
    me: Fighter,
    foe: Fighter,
    weapon: WeaponRow,
    *,
    thrown: bool | None = None,
    position: Position | None = None,
    meters: float | None = None,
    cover: str | None = None,
) -> Blow:
    """Take from the map whatever the GM has not said. A weapon with a range is thrown at a distant foe."""
    hexes = bodies.hexes_between(state, me.name, foe.name)
    if meters is None and hexes is not None:
        meters = positions.meters_between(state, me.name, foe.name)
    if thrown is None:
        distant = hexes > 1 if hexes is not None else (meters or 0) > positions.HEX_SIZE
        thrown = weapon.kind == "thrown" or (weapon.kind == "melee" and distant and weapon.range > 0)
    flies = thrown or weapon.kind == "missile"
    if cover is None:
        cover = next(filter(foe.under, me.charts.covers), "") if flies else ""
        if flies and not cover and hexes and map_state.obstructed(state):
            cover = map_state.ground(state).cover(state[TOKENS, me.name].hex, state[TOKENS, foe.name].hex)
    if position is None:
        position = "front"
        if hexes and switches.FACING.on(state) and not state[TOKENS, foe.name].idle:
            arc = bodies.arc(state, foe.name, me.name)
            position = arc if arc == "front" or arc == "rear" else "flank"
    crowded = flies and any(each != me.name for each in positions.engaging(state, foe.name))
    dark = light.cannot_see(state, me.name, foe.name) and not me.under("blind")
    return Blow(me, foe, weapon, thrown, position, meters, cover, crowded, dark)


def to_hit(blow: Blow) -> Bonus:
    me, foe, weapon = blow.attacker, blow.target, blow.weapon
    customs = me.charts.customs
    far = blow.flies and weapon.range and (blow.meters or 0) > weapon.range
    shares = {"off hand": me.off_hand(weapon), "long range": far}
    situation = {
        "attacker prone": me.prone and not blow.flies,
        "target helpless": not foe.standing or foe.under("helpless"),
        "target prone": foe.standing and foe.prone and not blow.flies,
        "flank": foe.standing and blow.position == "flank" and not blow.flies,
        "rear": foe.standing and blow.position == "rear" and not blow.flies,
        "shot into melee": blow.into_melee,
        "darkness": blow.in_the_dark,
        blow.cover: blow.cover,
    }
    warded = foe.influences.to("db", blow.family, "front" * (blow.position == "front"))
    return (
        *me.chance(me.body.skill(weapon.weapon)),
        *me.influences.to("ob", blow.family),
        *(Modifier(label, customs[f"{label} percent"], "scale") for label, holds in shares.items() if holds),
        *adding(*((label, customs[label]) for label, holds in situation.items() if holds)),
        *(Modifier(f"foe's {each.label}", -each.value) for each in warded),
    )


def bonus_share(blow: Blow) -> int:
    """The percent of the damage bonus that counts: half if thrown or lying down, none if both."""
    if blow.weapon.kind == "missile":
        return 0
    return 100 - 50 * blow.thrown - 50 * blow.attacker.prone


def damage(level: Level, rolled: int, bonus: int, share: int) -> Bonus:
    """A special doubles the weapon's damage. Of the damage `bonus`, `share` percent counts."""
    counted = total((Modifier("", bonus), Modifier("", share, "scale")))
    return (
        Modifier("full damage" if level is Level.CRITICAL else "damage", rolled),
        *adding(
            ("special", rolled * (level is Level.SPECIAL)),
            ("bonus" if share == 100 else "half bonus", counted),
        ),
    )
