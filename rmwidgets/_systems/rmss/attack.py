"""The RMSS `attack` action: its rolls, and the activity that it takes."""

from rmwidgets._core.modifiers import Bonus
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Number, Words
from rmwidgets._systems.rmss import breakage, defense, objections, offense, switches, weapons
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.state import RELOAD, Style, Task
from rmwidgets._systems.rmss.weapons import Swing
from rmwidgets._systems.rolemaster import attack_sequence, blows, positions
from rmwidgets._systems.rolemaster.state import LIGHT_EFFORT, MELEE_EFFORT
from rmwidgets._systems.shared.equipping import weapon_as_seen
from rmwidgets._systems.shared.gear import supplies


def attack(
    play: Play,
    *,
    attacker: Name,
    target: Name,
    weapon: Words = "",
    mod: Number = 0,
    style: Style | None = None,
    position: positions.Position | None = None,
    feet: Count | None = None,
    cell: Words = "",
) -> None:
    me, foe = Fighter(play.state, play.name(attacker)), Fighter(play.state, play.name(target))
    tables, named = play.tables, attack_sequence.named_attack(me, weapon)
    meant = named or weapons.choose_weapon(me, tables, foe.name)
    first = attack_sequence.first_blows(play, me, foe.name, meant, named=bool(named))
    swing = weapons.swing(me, tables, first[0].attack, foe.name, style)
    if feet is None:
        feet = me.feet_to(foe.name)
    play.title = f"{me.name} → {foe.name}, {swing.name}"
    play.facts.actor, play.facts.target, play.facts.weapon = me.name, foe.name, swing.name
    if play.narrated:
        play.facts.weapon = weapon_as_seen(play.state, me.name, swing.name)
        # Objections are to the attack that was intended, whichever one a creature's pattern rolls.
        intended = weapons.swing(me, tables, meant, foe.name, style)
        play.object(objections.to_attack(me, tables, foe, intended, feet))

    def aim(name: str, each: Fighter) -> tuple[Bonus, Bonus]:
        blow = swing if name == swing.name else weapons.swing(me, tables, name, foe.name, style)
        side = positions.side_attacked(me, each, position if each.name == foe.name else None)
        one_handed = blow.weapon.kind == "one-handed"
        return (
            offense.offensive_bonus(me, each, blow, side, feet),
            defense.defensive_bonus(play, each, me.name, blow.kind, side, one_handed=one_handed),
        )

    melee = swing.kind == "melee"
    finish = attack_sequence.roll_blows(play, me, first, aim, melee=melee, mod=mod, typed=cell)
    _spend(play, me, foe, swing)
    if finish.fumbled:
        blows.fumble_weapon(play, me, finish.fumbled, thrown=swing.style == "thrown")
    if switches.BREAKAGE.on(play.state) and finish.attack == swing.name:
        breakage.check(play, me, foe, swing, finish.natural)
    if swing.kind == "missile":
        supplies.spend(play, me.name, swing.name, swing.weapon.name)


def _spend(play: Play, me: Fighter, foe: Fighter, swing: Swing) -> None:
    """Spend the attack's activity. With two weapons, the first blow pays and the second ends the step."""
    turn, step, melee = me.turn, me.next_step("attack"), swing.kind == "melee"
    second_blow = swing.pairing and turn.first_blow is not None
    loading, activity = (0, 0) if second_blow else (weapons.reloading(me, swing), weapons.activity(me, swing))
    if loading:
        play.say("note", f"Loading takes {loading}% of the round.")
    first_blow = swing.pairing and not second_blow
    attack_sequence.record_attack(
        me,
        foe.name,
        swing.name,
        melee=melee,
        used=turn.used + loading + activity,
        done=(*turn.done, step.key) if step and not first_blow else turn.done,
        fought=turn.fought + activity,
        effort=turn.effort + (0 if second_blow else MELEE_EFFORT if melee or swing.pairing else LIGHT_EFFORT),
        first_blow=activity if first_blow else None,
        held=False,
    )
    if swing.weapon.reload:
        me.set_task(Task(f"{RELOAD} {swing.name}", swing.weapon.reload))
