"""The rules that an attack or a spell would break. Warnings, Enter and the simulator all ask here."""

from collections.abc import Iterator

from rmwidgets._core.names import find
from rmwidgets._core.objections import Objection
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import State
from rmwidgets._maps import bodies
from rmwidgets._systems.runequest import positions
from rmwidgets._systems.runequest.fighter import Fighter
from rmwidgets._systems.runequest.offense import Blow


def to_act(me: Fighter, barred_by: str = "no attack") -> Iterator[Objection]:
    """Why a combatant has no action to spend on an attack, a spell or anything else."""
    if not me.standing:
        yield Objection("unable", f"{me.name} is out of the fight.")
    elif why := me.influences.why(barred_by):
        yield Objection("unable", f"{me.name} {why}.")
    elif me.under("surprised") or find("no attack", me.effects):
        yield Objection("unable", f"{me.name} cannot attack this round.")
    elif not me.action_split[0]:
        yield Objection("time", f"{me.name}'s intent is {me.intent.style}.")
    elif not me.blows_left:
        yield Objection("time", f"{me.name} has already acted this round.")


def to_attack(state: State, blow: Blow) -> Iterator[Objection]:
    me, foe, weapon, meters = blow.attacker, blow.target, blow.weapon, blow.meters or 0
    yield from to_act(me)
    if hindrance := me.why_unusable(weapon):
        yield Objection("weapon", f"{me.name}'s {weapon.weapon} {hindrance}.")
    if state[ROSTER, foe.name].peaceful:
        yield Objection("target", f"{foe.name} {state[ROSTER, foe.name].at_peace}.")
    hexes = bodies.hexes_between(state, me.name, foe.name) or 0
    limit = max(weapon.range, weapon.long_range)
    if not blow.flies and hexes > 1:
        yield Objection("place", f"{foe.name} is {meters:g} m away, out of reach.")
    elif not blow.flies and hexes and not positions.in_view(state, me.name, foe.name):
        yield Objection("place", f"{foe.name} is behind a wall.")
    if blow.flies and limit and meters > limit:
        yield Objection("place", f"{meters:g} m is beyond the {weapon.weapon}'s range of {limit} m.")
    if blow.cover.startswith("full"):
        yield Objection("place", f"{foe.name} is out of sight behind {blow.cover}.")


def to_cast(me: Fighter, points: int) -> Iterator[Objection]:
    yield from to_act(me, "no casting")
    if points > me.magic_points:
        yield Objection("power", f"{me.name} has {me.magic_points} MP, and needs {points}.")
