"""The chances and the damage of a blow. Nothing here rolls or changes anything."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.objections import Objection
from rmwidgets._core.state import State
from rmwidgets._maps import map_state, scene
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.runequest import positions, switches
from rmwidgets._systems.runequest.body import PARRY, RANGED, Skill
from rmwidgets._systems.runequest.fighter import Fighter
from rmwidgets._systems.runequest.formulas import Level
from rmwidgets._tables.readers.runequest_charts import WeaponRow

Position = Literal["front", "flank", "rear"]


class Blow(NamedTuple):
    """`meters` is None where nobody knows, and `cover` is only against what flies."""

    attacker: Fighter
    target: Fighter
    weapon: WeaponRow
    thrown: bool
    position: Position
    meters: float | None
    cover: str
    into_melee: bool

    @property
    def flies(self) -> bool:
        return self.thrown or self.weapon.kind == "missile"


class Answer(NamedTuple):
    """A way to meet a blow. `objection` says why the rules do not allow it."""

    skill: Skill
    chance: Bonus
    guard: WeaponRow | None
    objection: str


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
    """What the GM has not said comes from the map. A weapon with a range is thrown at a distant foe."""
    hexes = scene.hexes_between(state, me.name, foe.name)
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
        if hexes and switches.FACING.on(state) and not (token := state[TOKENS, foe.name]).idle:
            arc = scene.scene(state).grid.arc(token.hex, token.facing, state[TOKENS, me.name].hex)
            position = arc if arc == "front" or arc == "rear" else "flank"
    crowded = flies and any(each != me.name for each in positions.engaging(state, foe.name))
    return Blow(me, foe, weapon, thrown, position, meters, cover, crowded)


def to_hit(blow: Blow) -> Bonus:
    me, foe, weapon = blow.attacker, blow.target, blow.weapon
    customs = me.charts.customs
    far = blow.flies and weapon.range and (blow.meters or 0) > weapon.range
    shares = {"off hand": me.off_hand(weapon), "long range": far}
    situation = {
        "attacker prone": me.prone and not blow.flies,
        "target helpless": not foe.standing,
        "target prone": foe.standing and foe.prone and not blow.flies,
        "flank": foe.standing and blow.position == "flank" and not blow.flies,
        "rear": foe.standing and blow.position == "rear" and not blow.flies,
        "shot into melee": blow.into_melee,
        blow.cover: blow.cover,
    }
    return (
        *me.chance(me.body.skill(weapon.weapon)),
        *(Modifier(label, customs[f"{label} percent"], "scale") for label, holds in shares.items() if holds),
        *adding(*((label, customs[label]) for label, holds in situation.items() if holds)),
    )


def objections(state: State, blow: Blow) -> Iterator[Objection]:
    """The rules that a blow would break. Its warnings, Enter and the simulator all ask here."""
    me, foe, weapon, meters = blow.attacker, blow.target, blow.weapon, blow.meters or 0
    yield from unfit(me)
    if hindrance := me.hindrance(weapon):
        yield Objection("weapon", f"{me.name}'s {weapon.weapon} {hindrance}.")
    hexes = scene.hexes_between(state, me.name, foe.name) or 0
    limit = max(weapon.range, weapon.long_range)
    if not blow.flies and hexes > 1:
        yield Objection("place", f"{foe.name} is {meters:g} m away, out of reach.")
    elif not blow.flies and hexes and not positions.in_view(state, me.name, foe.name):
        yield Objection("place", f"{foe.name} is behind a wall.")
    if blow.flies and limit and meters > limit:
        yield Objection("place", f"{meters:g} m is beyond the {weapon.weapon}'s range of {limit} m.")
    if blow.cover.startswith("full"):
        yield Objection("place", f"{foe.name} is out of sight behind {blow.cover}.")


def unfit(me: Fighter) -> Iterator[Objection]:
    """Why a combatant has no action to spend on a blow, a spell or a deed."""
    if not me.standing:
        yield Objection("unable", f"{me.name} is out of the fight.")
    elif me.under("surprised") or me.under("no attack"):
        yield Objection("unable", f"{me.name} cannot attack this round.")
    elif not me.allowance[0]:
        yield Objection("time", f"{me.name}'s intent is {me.intent.style}.")
    elif not me.blows_left:
        yield Objection("time", f"{me.name} has already acted this round.")


def to_cast(me: Fighter, points: int) -> Iterator[Objection]:
    yield from unfit(me)
    if points > me.magic_points:
        yield Objection("power", f"{me.name} has {me.magic_points} MP, and needs {points}.")


def answers(state: State, blow: Blow) -> dict[str, Answer]:
    """The target's parry and dodge, the better first."""
    me = blow.target
    extra = max(0, me.turn.defenses + 1 - me.allowance[1])
    objection = ""
    if not me.ready or me.under("no defense"):
        objection = "cannot defend"
    elif extra and not (me.allowance[1] and switches.FURTHER.on(state)):
        objection = "has no defense left this round"
    customs = me.charts.customs
    later = adding(("further defense", extra * customs["further defense"]))

    dodge = me.body.skill("dodge")
    unable = "cannot dodge lying down" if me.prone else "" if dodge.base else "cannot dodge this"
    found = {"dodge": Answer(dodge, (*me.chance(dodge), *later), None, objection or unable)}
    if guard := _guard(state, blow):
        parry = me.body.skill(guard.weapon + PARRY)
        clumsy = [Modifier("off hand", customs["off hand percent"], "scale")] * me.off_hand(guard)
        barred = not parry.base or me.hindrance(guard) or me.under("no parry") or blow.position == "rear"
        unable = "cannot parry this" if barred or (blow.flies and guard.kind != "shield") else ""
        found["parry"] = Answer(parry, (*me.chance(parry), *clumsy, *later), guard, objection or unable)
    return dict(sorted(found.items(), key=lambda each: (-total(each[1].chance), each[0] == "dodge")))


def _guard(state: State, blow: Blow) -> WeaponRow | None:
    """The shield, unless both hands are on the weapon; or else the weapon in hand."""
    me = blow.target
    guards = me.body.guards()
    held = positions.weapon_against(state, me, blow.attacker.name)
    if held and held in guards:
        shield = [] if held.hands == 2 or not me.body.shield else [me.body.shield]
        guards = [*shield, held]
    elif held and held.kind in RANGED:
        guards = [each for each in guards if each.kind != "shield" or held.hands < 2]
    return next((each for each in guards if not me.hindrance(each)), next(iter(guards), None))


def stopped(answer: Answer, attack: Level, defense: Level) -> int | None:
    """The damage that an answer stops, or None for all of it. A dodge must match the blow's level."""
    if answer.guard is None:
        return None if defense >= attack else 0
    if defense is Level.CRITICAL:
        return None
    return answer.guard.points if defense >= Level.SUCCESS else 0


def bonus_share(blow: Blow) -> int:
    """The percent of the damage bonus that counts: half if thrown or lying down, none if both."""
    if blow.weapon.kind == "missile":
        return 0
    return 100 - 50 * blow.thrown - 50 * blow.attacker.prone
