"""The round as the console plays it: what comes next, and the upkeep at its end."""

from msgspec.structs import replace

from rmwidgets._core.cards import plural
from rmwidgets._core.checking import Name
from rmwidgets._core.names import find
from rmwidgets._core.scene import SCENE, scene
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play, Request
from rmwidgets._systems.rmss import deeds, harm, offense, orders, schedule, switches
from rmwidgets._systems.rmss.attack import choose_weapon
from rmwidgets._systems.rmss.fighter import Fighter, fighters
from rmwidgets._systems.rmss.turn import INSTEAD, ORDERS, TURNS, Orders, Turn
from rmwidgets._systems.rolemaster.health import Timer, a_round_later
from rmwidgets._tables.library import Library


def suggest(state: State, tables: Library) -> Request:
    now = schedule.current(state)
    if now is None:
        anyone = any(me.conscious for me in fighters(state))
        return Request("initiative" if anyone and not schedule.begun(state) else "end_round")
    me, step = now.fighter, now.step
    if step.what == "attack":
        return _attack(me, tables)
    if step.what == "prepare":
        return Request("prepare", {"caster": me.name})
    if step.what == "cast" and (spell := me.sheet.spells.get(me.orders.spell)):
        target = me.orders.target if spell.kind == "utility" else me.likely_target()
        if target or spell.kind == "utility":
            return Request("cast", {"caster": me.name, "spell": me.orders.spell, "target": target})
    if step.what in ("cast", "move") or step.key == INSTEAD:
        return Request("next")
    skill = "riding" if step.what == "control mount" else find(step.what, me.sheet.skills)
    if skill:
        return Request("maneuver", {"who": me.name, "skill": skill})
    return Request("act", {"name": me.name, "what": step.what})


def _attack(me: Fighter, tables: Library) -> Request:
    target = me.likely_target()
    weapon = choose_weapon(me, tables, target)
    if not (target and weapon):
        return Request("next")
    swing, load = offense.swing(me, tables, weapon, target), me.task(f"reload {weapon}")
    usual = me.orders == Orders() and load and load.owed <= 70
    if load and load.owed > offense.reloading(me, swing) and not usual:
        return Request("load", {"name": me.name})
    return Request("attack", {"attacker": me.name, "target": target})


def next_(play: Play) -> None:
    """Go on without a prompt: roll initiative, pass the turn, or end the round."""
    now = schedule.current(play.state)
    if now is None:
        (schedule.initiative if suggest(play.state, play.tables).do == "initiative" else end_round)(play)
        return
    me = now.fighter
    play.title = f"{play.name(me.name)} {'stays put' if now.step.what == 'move' else 'passes'}"
    play.facts["actor"] = me.name
    me.spend(0, now.step)


def load(play: Play, *, name: Name) -> None:
    """Spend the turn loading, in place of the shot."""
    me = Fighter(play.state, play.name(name))
    deeds.act(play, name=name, what="reload")
    me.spend(0, me.next_step("attack"))


def end_round(play: Play) -> None:
    """The upkeep. Only what changes is shown."""
    number = scene(play.state).round
    play.title = f"End of round {number}"
    for me in fighters(play.state):
        _carry_over(play, me, _wear(play, me))
    play.state.update(SCENE, "", round=number + 1)
    notable = [
        f"{name} {fate}"
        for fact, fate in (("dead", "dies"), ("down", "drops"))
        for name in play.facts.get(fact, ())
    ]
    play.outcome = ", ".join(notable)


def _wear(play: Play, me: Fighter) -> bool:
    """Durations, bleeding and fatigue. Returns whether it had its wits in the round that ends."""
    before, was_conscious, able = me.health, me.conscious, not me.hindrance
    haste = 2 if me.under("haste") else 1
    bled = haste * sum(injury.bleed for injury in before.injuries if not injury.fresh) * (not before.dead)
    effort = haste * me.turn.effort * switches.EXHAUSTION.on(play.state)
    if not (before.timers or before.injuries or effort):
        return able
    health, expired = a_round_later(before)
    me.health = replace(health, taken=health.taken + bled, fatigue=health.fatigue + effort)
    ended = {timer.kind for timer in expired}
    news = [f"bleeds {bled}, {me.sheet.hits - me.health.taken} hits left"] * bool(bled)
    news += [
        f"{t.label or t.kind} ends"
        for t in expired
        if t.kind not in ("dies", "dying", "soul") and (t.label or not health.of(t.kind))
    ]
    soonest = min((t.rounds or 0 for t in health.timers if t.kind in ("dies", "dying")), default=0)
    if "dies" in ended or "dying" in ended:
        me.health = replace(me.health, dead=True)
    elif soonest:
        news.append(f"{plural(soonest, 'round')} to live")
    if news:
        play.say("effect", f"{play.name(me.name)}: {', '.join(dict.fromkeys(news))}")
    harm.take_stock(play, me, was_conscious)
    if "soul" in ended or ("dying" in ended and switches.SOUL.on(play.state)):
        me.health = replace(me.health, timers=(Timer("effect", None, label="soul gone"),))
        play.say("effect", f"{play.name(me.name)}'s soul departs.")
    return able


def _carry_over(play: Play, me: Fighter, able: bool) -> None:
    turn = me.turn
    spare = max(0, me.allowance - turn.used) if able else 0
    for task in turn.tasks:
        if task.continuous and not task.worked:
            play.say("effect", f"{play.name(me.name)}: {task.what} is broken off, and fails")
            me.owe(replace(task, owed=0))
        else:
            # An archer does not stand idle: what is left of the round goes into loading.
            loading = spare if task.what.startswith("reload ") else 0
            spare -= min(loading, task.owed)
            me.owe(replace(task, owed=task.owed - loading, worked=False))
    play.state.update(
        ORDERS, me.name, deeds=tuple(deed for deed in me.orders.deeds if orders.repeats(me, deed))
    )
    fresh = Turn(
        allowed=turn.next_allowed,
        foe=turn.foe,
        in_melee=turn.in_melee and bool(turn.swung),
        held=turn.held and me.conscious,
        prepared=turn.prepared if turn.preparing and able else 0,
        tasks=me.turn.tasks,
    )
    play.state.put(TURNS, me.name, fresh)
