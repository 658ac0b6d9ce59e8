"""An attack, from the choice of weapon to the last critical."""

from typing import Literal

from msgspec.structs import replace

from rmwidgets._core import scene
from rmwidgets._core.cards import plural
from rmwidgets._core.checking import Count, Name, Number, Words
from rmwidgets._core.dice import OPEN, Roll
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.names import match
from rmwidgets._core.steps import Play
from rmwidgets._systems.rmss import defense, harm, offense, schedule, switches
from rmwidgets._systems.rmss.fighter import REACH, Fighter, fighters
from rmwidgets._systems.rmss.offense import Swing
from rmwidgets._systems.rmss.turn import ORDERS, Style, Task
from rmwidgets._systems.rolemaster import reading
from rmwidgets._systems.rolemaster.health import Timer
from rmwidgets._systems.rolemaster.sheet import Attack
from rmwidgets._tables.library import Library
from rmwidgets._tables.notation import parse_cell
from rmwidgets._tables.results import Cell, Effects, Weapon

_EFFORT = {"melee": 30}
"""Sixtieths of an exhaustion point. Anything else costs 10."""


def attack(
    play: Play,
    *,
    attacker: Name,
    target: Name,
    weapon: Words = "",
    mod: Number = 0,
    style: Style | None = None,
    position: Literal["front", "flank", "rear"] | None = None,
    feet: Count | None = None,
    cell: Words = "",
) -> None:
    me, foe = Fighter(play.state, play.name(attacker)), Fighter(play.state, play.name(target))
    tables = reading.library(play)
    name = (
        match(weapon, me.sheet.attacks, f"attack of {me.name}")
        if weapon
        else choose_weapon(me, tables, foe.name)
    )
    if not name:
        raise RulesError(
            f"{me.name} has no attacks. Give one on the sheet, or in prep as attacks={{'club': 40}}."
        )
    swing = offense.swing(me, tables, name, foe.name, style)
    feet = me.feet_to(foe.name) if feet is None else feet
    side = {"flank": "right", None: offense.side_attacked(me, foe)}.get(position) or str(position)
    play.title = f"{me.name} → {foe.name}, {name}"
    play.facts |= {"actor": me.name, "target": foe.name, "weapon": name}
    _object(play, me, foe, swing, feet)

    one_handed = swing.weapon.kind == "one-handed"
    sums = (
        offense.offensive_bonus(me, foe, swing, side, feet),
        defense.defensive_bonus(play, foe, me.name, swing.kind, side, one_handed=one_handed),
        foe.sheet.at,
    )
    ob, db, at = play.keep("attack", sums, tuple[Bonus, Bonus, int])
    ob, db = play.sum(ob, mod), play.sum(db, label=f"AT {at}")
    roll = play.roll("attack", reading.attack_dice(play, swing.table, at), "Attack roll", me.name)
    _spend(play, me, foe, swing)
    defense.commit(foe, me.name, db)

    result = read(play, "attack", swing.table, roll, ob, db, at, cell)
    if result.fumble:
        mounted = me.under("mounted") and swing.kind == "melee" and swing.weapon.kind != "natural"
        fumble(play, me, swing.weapon, "mounted" if mounted else "thrown" if swing.style == "thrown" else "")
    else:
        play.outcome = land(
            play, "critical", me, foe, result, me.sheet.attack(name), spell="spell" in swing.kind
        )
    if switches.BREAKAGE.on(play.state):
        _test_weapon(play, me, foe, swing, roll.natural)


def choose_weapon(me: Fighter, tables: Library, target: str) -> str:
    """As ordered, or else the first that suits the distance."""
    orders, attacks = me.orders, me.sheet.attacks
    if orders.second_weapon in attacks and len(me.turn.swung) % 2:
        return orders.second_weapon
    if orders.weapon in attacks:
        return orders.weapon
    usable = [name for name in attacks if not me.under(f"broken {name}")] or list(attacks)
    feet = me.feet_to(target)
    if feet is not None:
        usable.sort(key=lambda name: (offense.swing(me, tables, name).kind == "melee") != (feet <= REACH))
    return next(iter(usable), "")


def read(
    play: Play, key: str, table: str, roll: Roll, ob: Bonus, db: Bonus, at: int | str, typed: str = ""
) -> Cell:
    """Add up an attack and find its cell, unless the GM has `typed` one."""
    weapon = reading.weapon_of(reading.library(play), table)
    sum_ = roll.total + total(ob) - total(db)
    against = tuple(replace(step, value=-step.value, was=step.was and -step.was) for step in db)
    play.facts.setdefault("modifiers", [*_as_additions(ob), *against])
    if typed:
        counted, cell = sum_, parse_cell(typed, weapon.critical or "krush", reading.FROM_THE_BOOK)
        play.warn(f"The GM reads the result as {cell}.")
    else:
        counted, cell = reading.read_attack(play, key, table, roll.natural, sum_, at)
    arithmetic = (
        f"{roll} {total(ob):+} {-total(db):+} = {sum_}" if counted == sum_ else f"{counted} unmodified"
    )
    play.say("roll", f"{arithmetic}: {cell}", f"{weapon.name} table ({cell.source or 'none'})")
    for fact, value in (("total", counted), ("cell", str(cell)), ("source", cell.source)):
        play.facts.setdefault(fact, value)
    return cell


def _as_additions(bonus: Bonus) -> list[Modifier]:
    """Each cap as the amount that it takes off, so that the steps add up to the total."""
    return [
        step if step.op == "add" else Modifier(step.label, total(bonus[: n + 1]) - total(bonus[:n]))
        for n, step in enumerate(bonus)
    ]


def land(play: Play, key: str, me: Fighter, foe: Fighter, cell: Cell, attack: Attack, *, spell: bool) -> str:
    """Deal a cell's hits and criticals. Returns what happened, in a few words."""
    before, was_conscious = foe.health, foe.conscious
    if cell.hits:
        play.say("effect", f"{foe.name}: {plural(cell.hits, 'hit')}")
    dealt = list(reading.criticals(play, key, cell, me.name, foe.name, attack, spell=spell))
    harm.inflict(play, foe, Effects(hits=cell.hits))
    for result in dealt:
        harm.suffer(play, foe, result, me, key)
    hits = foe.health.taken - before.taken
    play.facts["hits"] = play.facts.get("hits", 0) + hits
    play.facts.setdefault("criticals", []).extend(dealt)
    play.facts.setdefault("blows", []).append({"target": foe.name, "cell": str(cell), "hits": hits})
    words = [plural(hits, "hit")] * bool(hits)
    words += [f"{c.column} {c.table}" if len(c.column) == 1 else f"{c.table} critical" for c in dealt]
    words += ["dead"] if foe.health.dead > before.dead else ["down"] * (was_conscious > foe.conscious)
    return ", ".join(words) or "miss"


def fumble(play: Play, me: Fighter, weapon: Weapon, column: str = "", mod: int = 0) -> Effects:
    play.outcome = "spell failure" if weapon.kind in ("bolt", "ball", "basic spell") else "fumble"
    result = reading.mishap(play, weapon, me.name, column, mod)
    harm.suffer(play, me, result, me, "fumble")
    return result.effects


def _object(play: Play, me: Fighter, foe: Fighter, swing: Swing, feet: int | None) -> None:
    """Every rule that this attack breaks."""
    name, turn, orders = me.name, me.turn, me.orders
    schedule.object_if_unable(play, me)
    activity, least = offense.activity(me, swing), offense.LEAST_ACTIVITY[swing.kind]
    ranges, load = swing.weapon.ranges, me.task(f"reload {swing.name}")
    moving_in = swing.style in ("press", "react") and activity + turn.moved < 80
    if turn.swung and not me.next_step("attack"):
        play.warn(f"{name} has already attacked this round.")
    elif activity < least or moving_in:
        play.warn(
            f"{name} has {activity}% of the round left for this; it needs {80 if moving_in else least}%."
        )
    objections = (
        (foe.name == name, f"{name} is attacking {name}."),
        (foe.health.dead, f"{foe.name} is already dead."),
        (me.under("disarmed") and swing.weapon.kind != "natural", f"{name} has been disarmed."),
        (me.under(f"broken {swing.name}"), f"{name}'s {swing.name} is broken."),
        (
            turn.parried not in ("", foe.name),
            f"{name} has parried {turn.parried}, and should attack that foe.",
        ),
        (
            swing.kind == "melee"
            and me.standing(orders.target)
            and orders.target != foe.name
            and orders.style != "react",
            f"{name} declared against {orders.target}.",
        ),
        (swing.kind == "melee" and (feet or 0) > REACH, f"{foe.name} is {feet} ft away, out of reach."),
        (swing.kind != "melee" and ranges and (feet or 0) > ranges[-1][0], f"{feet} ft is out of range."),
        (load and load.owed > offense.reloading(me, swing), f"{name}'s {swing.name} is not loaded."),
        (
            swing.kind == "missile" and _engaged(me),
            f"{name} is engaged in melee, and may not shoot or throw.",
        ),
    )
    for broken, text in objections:
        if broken:
            play.warn(text)


def _engaged(me: Fighter) -> bool:
    return any(
        other.turn.foe == me.name
        and other.turn.in_melee
        and other.orders.target in ("", me.name)
        and not other.hindrance
        and (me.feet_to(other.name) or 0) <= REACH
        for other in fighters(me.state)
    )


def _spend(play: Play, me: Fighter, foe: Fighter, swing: Swing) -> None:
    turn, orders = me.turn, me.orders
    paired = swing.kind == "melee" and orders.second_weapon
    second = bool(paired) and len(turn.swung) % 2 == 1
    loading, activity = offense.reloading(me, swing), 0 if second else offense.activity(me, swing)
    if loading:
        play.say("note", f"Loading takes {loading}% of the round.")
    me.spend(loading + activity, None if paired and not second else me.next_step("attack"))
    me.mark(
        fought=turn.fought + activity,
        effort=turn.effort + (0 if second else _EFFORT.get(swing.kind, 10)),
        swung=(*turn.swung, swing.name),
        struck=foe.name,
        foe=foe.name,
        in_melee=swing.kind == "melee",
        held=False,
    )
    if swing.weapon.reload:
        me.owe(Task(f"reload {swing.name}", swing.weapon.reload))
    if orders.target and not me.standing(orders.target):
        play.state.update(ORDERS, me.name, target=foe.name)
    scene.face(play.state, me.name, foe.name)
    scene.reveal(play.state, me.name)


def _test_weapon(play: Play, me: Fighter, foe: Fighter, swing: Swing, natural: int) -> None:
    """Breakage: doubles whose digit is one of the weapon's breakage numbers."""
    weapon, bonus = swing.weapon, me.sheet.attack(swing.name).bonus
    digit = 10 if natural == 100 else natural // 11 if natural % 11 == 0 else 0
    if not weapon.breakage or not 1 <= digit <= max(1, weapon.breakage - max(0, bonus) // 10):
        return
    held = harm.weapon_in_hand(foe)
    edged = (
        held
        and swing.kind == "melee"
        and reading.weapon_of(reading.library(play), foe.sheet.table(held)).edged
    )
    material = {"wooden": -15, "soft": -30}.get(weapon.material, 0) if edged else 0
    strength = play.sum(
        (Modifier("strength", weapon.strength), *adding(("quality", bonus), ("material", material)))
    )
    roll = play.roll("breakage", OPEN, f"Breakage of the {swing.name}", me.name)
    result = roll.total + total(strength)
    play.say(
        "roll",
        f"{roll} {total(strength):+} = {result}: the {swing.name} {'breaks' if result < 100 else 'holds'}",
    )
    if result < 100:
        me.health = me.health.under(Timer("effect", None, label=f"broken {swing.name}"))
        play.outcome += f", {swing.name} broken"
