"""Casting in the spell phase. Arms Law leaves learning and preparation times to the GM's magic system."""

from rmwidgets._core import roster
from rmwidgets._core.lists import SpellKind
from rmwidgets._core.modifiers import Bonus
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Number, Words
from rmwidgets._systems.arms_law import defense, loading, planning, schedule
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.arms_law.state import begun
from rmwidgets._systems.rolemaster import idle_rounds, spell_costs, spell_effects
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.state import CAST_INSTANTLY, LIGHT_EFFORT, PREPARE
from rmwidgets._systems.shared.tokens import Place


class _Caster(Fighter):
    """A caster whose modifiers ignore the other spells of this phase, since spells are simultaneous."""

    def condition(self, *, hits: bool = True) -> Bonus:
        return BaseFighter.condition(self.at_start_of("spell"), hits=hits)


def _spend_activity(play: Play, me: Fighter, activity: int) -> None:
    idle_rounds.make_time(play, me, activity, begun)
    planning.ensure_planned(me, play.tables)
    # An instantaneous spell leaves room for an attack.
    step = me.next_step("cast", "prepare", *(("attack",) if activity > CAST_INSTANTLY else ()))
    if hindrance := me.at_start_of("spell").hindrance:
        play.warn(f"{me.name} {hindrance}.")
    elif activity > me.left:
        play.warn(f"That makes {me.turn.used + activity}% of {me.name}'s round.")
    else:
        play.object(schedule.objections(me, "spell", step))
    me.spend(activity, step, "spell")
    loading.interrupt(me)
    me.set_turn(held=None)


def prepare(play: Play, *, caster: Name) -> None:
    me = Fighter(play.state, play.name(caster))
    _spend_activity(play, me, PREPARE)
    spell_costs.add_preparation(play, me)


def cast(
    play: Play,
    *,
    caster: Name,
    spell: Name,
    target: tuple[Words, ...] = (),
    level: Count | None = None,
    kind: SpellKind | None = None,
    ob: Number | None = None,
    rounds: Count | None = None,
    feet: Count | None = None,
    center: Place | None = None,
    pp: Count | None = None,
    effects: Words | None = None,
    item: bool = False,
    adder: bool = True,
    mod: Number = 0,
) -> None:
    me = Fighter(play.state, play.name(caster))
    at_once = me.turn.held is None
    name, known = spell_costs.spell_of(
        play, me, spell, item=item, level=level, kind=kind, ob=ob, rounds=rounds, effects=effects
    )
    burst, names, feet = spell_costs.find_targets(play, me, name, known, target, center, feet)
    cost, by_adder = spell_costs.price(me, known, pp, adder=adder)
    play.object(spell_costs.objections(me, known, cost, feet, names))
    _spend_activity(play, me, spell_costs.casting_activity(known))
    me.set_turn(prepared=0, effort=me.turn.effort + LIGHT_EFFORT)
    roster.reveal(play.state, me.name)
    targets = [Fighter(play.state, each) for each in names]
    for each in targets if at_once else ():
        planning.ensure_planned(each, play.tables)
        each.save_health("spell")
    actor = _Caster(play.state, me.name) if at_once else me
    failure = spell_effects.Casting(
        play,
        actor,
        name,
        known,
        targets,
        feet,
        (),
        mod,
        burst,
        defense.defensive_bonus,
        known.level if item else me.sheet.level,
    ).take_effect()
    spell_costs.pay(play, me, cost, failure, by_adder=by_adder)
