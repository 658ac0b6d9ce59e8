"""Turning a combatant's orders into steps in the round, and counting its initiative points."""

from collections.abc import Iterator

from msgspec.structs import replace

from rmwidgets._core.library import Library
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._systems.arms_law import charts, switches, weapons
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.arms_law.state import AGAIN, ATTACK, MAIN, OTHER, PLACE, ROUND, Phase, Step
from rmwidgets._systems.arms_law.weapons import HeldWeapon
from rmwidgets._systems.rolemaster import spell_costs
from rmwidgets._systems.rolemaster.state import PREPARE

_MOVE, _RELOAD = Step("move", "move", "move"), Step("reload", "move", "reload")


def plan(me: Fighter, tables: Library) -> Bonus:
    """Plan the rest of its round, and return its initiative points. A phase that is over gets no new step."""
    turn, reached = me.turn, PLACE[me.state[ROUND, ""].reached or "spell"]
    target = me.likely_target()
    kept = [step for step in turn.steps if step.key in turn.done or step.what == "orient"]
    wanted = (step for step in _steps(me, tables, target) if step.key not in turn.done)
    steps = (*kept, *(step for step in wanted if PLACE[step.phase] >= reached or step in turn.steps))
    points = initiative_points(me, tables, target)
    me.set_turn(steps=steps, against=target, points=total(points))
    return points


def ensure_planned(me: Fighter, tables: Library) -> None:
    """Plan its round if that has not been done, since a cell may act before initiative."""
    if me.turn.points is None:
        plan(me, tables)


def _steps(me: Fighter, tables: Library, target: str) -> Iterator[Step]:
    instead = me.turn.instead
    if instead == "melee":
        if held := weapons.for_melee(me, tables):
            yield Step(MAIN, "melee", "attack", held.name, ATTACK)
        return
    match "move" if instead else me.orders.action:
        case "cast":
            spell = me.sheet.spells.get(me.orders.spell)
            yield Step(MAIN, "spell", "cast", activity=spell_costs.casting_activity(spell))
            if (meant := spell_costs.declared_cast(me)) and "place" in meant[1]:
                yield _MOVE
        case "prepare":
            yield Step(MAIN, "spell", "prepare", activity=PREPARE)
        case "move":
            yield _MOVE
        case "reload" if me.turn.unloaded:
            yield _RELOAD
        case "attack" if first := weapons.main(me, tables, target):
            yield from _attacks(me, first, weapons.second(me, tables), target)


def fire_phase(me: Fighter) -> Phase:
    """The phase in which it shoots. Whoever has moved, has shot or has missed fire A shoots in fire B."""
    ordered, reached = me.orders.phase, me.state[ROUND, ""].reached or "spell"
    if ordered == "melee":
        return "melee"
    turn = me.turn
    early = ordered == "fire A" and not turn.moved and PLACE[reached] <= PLACE["fire A"]
    return "fire A" if early and "fire A" not in turn.phases else "fire B"


def _attacks(me: Fighter, first: HeldWeapon, second: HeldWeapon | None, target: str) -> Iterator[Step]:
    by_activity, when = switches.RELOAD_ACTIVITY.on(me.state), fire_phase(me)
    if first.name in me.turn.unloaded and MAIN not in me.turn.done:
        penalty = weapons.reloading_penalty(me, first)
        if penalty is None or (penalty and me.orders.reload == "full"):
            yield _RELOAD
            if not (by_activity and first.weapon.reload - me.turn.unloaded[first.name] <= me.left - ATTACK):
                return
            when = "fire B"
    elif by_activity and first.weapon.reload and when == "fire A" and not second:
        yield _RELOAD
    closes = weapons.must_move(me, first, target)
    if first.melee:
        main = Step(MAIN, "melee", "attack", first.name, ATTACK)
    else:
        when = "fire B" if closes and when == "fire A" else when
        main = Step(MAIN, when, "attack", first.name, ATTACK, second=when == "melee")
        closes |= me.orders.phase in ("move", "fire B")
    yield from (_MOVE, main) if closes else (main,)
    other = None
    if second and second.melee:
        other = Step(OTHER, "melee", "attack", second.name, 0 if first.melee else ATTACK, second=first.melee)
    elif second:
        other = Step(
            OTHER, when if first.melee else "fire B", "attack", second.name, ATTACK, second=when == "melee"
        )
    elif weapons.needs_no_loading(me, first) and main.phase == "fire A":
        other = replace(main, key=OTHER, phase="fire B")
    if other:
        yield other
    if first.melee or (second and second.melee):
        yield replace(main if first.melee or not other else other, key=AGAIN, activity=ATTACK, second=True)
    elif main.phase == "fire A" and not other:
        yield replace(main, key=AGAIN, phase="fire B")


def initiative_points(me: Fighter, tables: Library, target: str) -> Bonus:
    """Its Quickness, and the points that weapons, load and this foe add to it."""
    sheet, turn, orders = me.sheet, me.turn, me.orders
    mine = weapons.for_melee(me, tables)
    foe = Fighter(me.state, target) if target else None
    theirs = foe and weapons.for_melee(foe, tables)
    kind = mine.weapon.kind if mine else ""
    closed = foe is not None and (me.melee_foe == target or foe.melee_foe == me.name)
    longer = bool(mine and theirs and mine.weapon.length > theirs.weapon.length)
    charge = foe is not None and bool(turn.moved or foe.turn.moved)
    holds = {
        "stronger": foe is not None and me.bonus("St") > foe.bonus("St"),
        "weapon ready": bool(mine) and not turn.drew and (kind == "natural" or not me.under("disarmed")),
        "two-handed": kind == "two-handed",
        "pole arm": kind == "pole arm" and not closed,
        "pole arm at close quarters": kind == "pole arm" and closed,
        "longer weapon": longer and not charge,
        "longer weapon in a charge": longer and charge,
        "two weapons": bool(orders.second_weapon) and kind != "natural",
        "shield": bool(sheet.wears("shield")) and kind != "two-handed",
        "encumbered": me.load < 0,
    }
    points = charts.column("initiative", "points")
    return (
        Modifier("Qu", sheet.quickness),
        *(Modifier(factor, points[factor]) for factor, held in holds.items() if held),
        *adding(("first strike", 10 * (orders.first_strike // 5))),
    )
