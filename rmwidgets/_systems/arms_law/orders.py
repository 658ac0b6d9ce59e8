"""The Arms Law `declare` action. Only what is given changes, and orders stand until they are changed."""

from collections.abc import Iterator
from typing import Any, Literal

from rmwidgets._core import roster
from rmwidgets._core.library import Library
from rmwidgets._core.names import match
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name
from rmwidgets._maps import bodies
from rmwidgets._systems.arms_law import charts, planning, switches, weapons
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.arms_law.state import ORDERS, FirePhase, Intent, Orders
from rmwidgets._systems.rolemaster import martial_arts, positions
from rmwidgets._systems.rolemaster.orders import Text, expand_shorthand, in_words, match_names, revised

_PHASE_WORDS = {"fire A": "", "fire B": "fire B", "move": "on the move", "melee": "thrown in melee"}


def declare(
    play: Play,
    *,
    who: tuple[Name, ...],
    attack: Text = None,
    cast: Text = None,
    prepare: Text = None,
    action: Literal[Intent, ""] | None = None,
    target: Text = None,
    weapon: Text = None,
    second_weapon: Text = None,
    spell: Text = None,
    phase: Literal[FirePhase, ""] | None = None,
    reload: Literal["quick", "full", ""] | None = None,
    parry: Count | None = None,
    missile_parry: Count | None = None,
    shield: Text = None,
    pace: Text = None,
    first_strike: Count | None = None,
    blows: martial_arts.Blows | None = None,
    others: martial_arts.Others | None = None,
    clear: bool = False,
) -> None:
    action, target, spell = expand_shorthand(attack, cast, prepare, action, target, spell)
    said: dict[str, Any] = dict(action=action, phase=phase, reload=reload, first_strike=first_strike)
    said |= dict(parry=parry, missile_parry=missile_parry, pace=pace and match(pace, charts.paces(), "pace"))
    group = [Fighter(play.state, play.name(name)) for name in roster.called(play.state, who)]
    for me in group:
        said |= match_names(play, me, target, weapon, second_weapon, spell, shield)
        before, turn = me.orders, me.turn
        play.state.put(ORDERS, me.name, revised(me, Orders() if clear else before, said))
        martial_arts.declare_flurry(play, me, blows, others, clear=clear)
        if turn.points is not None:
            planning.plan(me, play.tables)
        if target and not turn.used:
            bodies.face(play.state, me.name, me.orders.target)
        if me.orders.parry != before.parry and (turn.parried or turn.struck):
            play.warn(f"{me.name} has already fought with this round's parry.")
        for objection in _objections(me, play.tables):
            play.warn(f"{me.name} {objection}.")
    play.title = f"Orders for {group[0].name if len(group) == 1 else ', '.join(who)}"
    play.outcome = summary(group[0]) or "none"


def _objections(me: Fighter, tables: Library) -> Iterator[str]:
    """The rules that the orders break, each worded to follow the combatant's name."""
    orders, sheet = me.orders, me.sheet
    guard = weapons.for_melee(me, tables)
    held = guard or weapons.main(me, tables, orders.target)
    ob = sheet.attack(held.name).total_ob if held else 0
    if orders.parry + orders.missile_parry + orders.first_strike > max(0, ob):
        yield f"sets aside more than an OB of {ob}"
    if orders.parry and not (guard and (guard.martial or guard.weapon.kind != "natural")):
        yield "needs a melee weapon or a martial art to parry"
    if orders.missile_parry and not (sheet.wears("shield") or positions.cover_of(me, None)):
        yield "needs a shield or cover to parry a missile"
    if orders.first_strike and not (guard and guard.martial):
        yield "needs a martial art to trade OB for initiative"
    for phase, switch in (("move", switches.MOVING_FIRE), ("melee", switches.MELEE_THROW)):
        if orders.phase == phase and not switch.on(me.state):
            yield f"may not shoot in the {phase} phase while {switch.name!r} is off"


def summary(me: Fighter) -> str:
    """The orders in a few words, as in "Orc 1, parry 40, fire B"."""
    orders = me.orders
    words = in_words(me)
    if orders.action == "attack":
        words.append(_PHASE_WORDS[orders.phase])
        words.append(f"first strike {orders.first_strike}" if orders.first_strike else "")
    return ", ".join(filter(None, words))
