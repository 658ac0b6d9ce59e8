"""The blows of one attack: a single one, a martial artist's several, or a creature's with its follow-ups."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from rmwidgets._core import roster
from rmwidgets._core.dice import D100
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import Bonus, total
from rmwidgets._core.names import match
from rmwidgets._core.state import Part
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Weapon
from rmwidgets._maps.bodies import face
from rmwidgets._maps.scene import scene
from rmwidgets._systems.rolemaster import attack_tables, blows, defense, martial_arts
from rmwidgets._systems.rolemaster.fighter import REACH, AnyFighter, BaseFighter
from rmwidgets._systems.rolemaster.odds import attacks
from rmwidgets._systems.shared.effects import curing
from rmwidgets._systems.shared.hazards import envenom


class FollowUp(Struct, frozen=True):
    """An attack of a creature's pattern that a critical has earned, for one round and against one foe."""

    bout: int
    round: int
    target: str


FOLLOW_UPS = Part("follow-up", FollowUp)

_AIM = tuple[Bonus, Bonus, int]


class Blow(Struct, frozen=True):
    attack: str
    target: str
    bout: int | None = None


class LastBlow(Struct, frozen=True):
    """The last blow's attack and unmodified roll, and the weapon if it was `fumbled`."""

    attack: str
    natural: int
    fumbled: Weapon | None


def named_attack(me: BaseFighter, given: str) -> str:
    """The sheet's spelling of an attack, or a blank if none is given."""
    if not me.sheet.attacks:
        raise RulesError(
            f"{me.name} has no attacks. Give one on the sheet, or in prep as attacks={{'club': 40}}."
        )
    return given and match(given, me.sheet.attacks, f"attack of {me.name}")


def pending_follow_up(me: BaseFighter) -> FollowUp | None:
    """The follow-up attack that is due this round or next, if any."""
    earned = me.state.all(FOLLOW_UPS).get(me.name)
    live = earned and earned.round >= scene(me.state).round and earned.bout < len(me.sheet.pattern)
    return earned if live else None


def first_blows(play: Play, me: BaseFighter, target: str, attack: str, *, named: bool) -> list[Blow]:
    """The first blows. A creature in reach goes by its pattern, unless a weapon was `named` or declared."""
    pattern = me.sheet.pattern
    if not pattern:
        return [Blow(attack, target)]
    chosen = named or me.orders.weapon or me.orders.second_weapon
    if not chosen and (me.feet_to(target) or 0) <= REACH:
        play.title = f"{me.name} → {target}"
        if first := list(_blows_of(me, _roll_pattern(play, me, target), target)):
            return first
    own = (n for n, bout in enumerate(pattern) if set(bout.attacks) == {attack})
    return [Blow(attack, target, next(own, None))]


def _roll_pattern(play: Play, me: BaseFighter, target: str) -> int:
    pattern, earned = me.sheet.pattern, pending_follow_up(me)
    if earned and (earned.round, earned.target) == (scene(me.state).round, target):
        play.say("note", "It follows up last round's critical.")
        me.state.put(FOLLOW_UPS, me.name, None)
        return earned.bout
    rolled = [n for n, bout in enumerate(pattern) if bout.when == "rolled"] or [0]
    if len(rolled) == 1:
        return rolled[0]
    roll = play.roll("pattern", D100, f"Which attack {me.name} makes", me.name, quiet=True)
    drawn = next((n for n in rolled if roll.total <= pattern[n].up_to), rolled[-1])
    play.say("roll", f"{roll}: {' and '.join(pattern[drawn].attacks)}", "Pattern")
    return drawn


def _blows_of(me: BaseFighter, bout: int, target: str) -> Iterator[Blow]:
    sheet = me.sheet
    return (Blow(name, target, bout) for name in sheet.pattern[bout].attacks if name in sheet.attacks)


def roll_blows(
    play: Play,
    me: AnyFighter,
    first: list[Blow],
    aim: Callable[[str, AnyFighter], tuple[Bonus, Bonus]],
    *,
    melee: bool,
    mod: int,
    typed: str,
) -> LastBlow:
    """Roll each blow and apply it. `aim` gives an attack's OB and a foe's DB. A fumble ends the attack."""
    tables, queue = play.tables, deque(first)
    if melee:
        lead, flurry = first[0], martial_arts.flurry_of(me)
        for objection in (
            martial_arts.objections(me, tables, lead.attack, lead.target) if play.narrated else ()
        ):
            play.warn(objection)
        if flurry is not martial_arts.NO_FLURRY:
            queue += [lead] * (flurry.blows - 1)
            queue += (Blow(lead.attack, other, lead.bout) for other in flurry.others if other != lead.target)
    outcomes: list[tuple[Blow, str]] = []
    defenses, followed = [], set()
    finish = LastBlow(first[0].attack, 0, None)
    while queue and not finish.fumbled:
        blow = queue.popleft()
        foe = type(me)(play.state, play.name(blow.target))
        if outcomes and foe.health.dead:
            continue
        # The first blow's keys have no number, so that an amended attack meets the same dice.
        suffix, label = (f" {len(outcomes) + 1}", f", {blow.attack} on {foe.name}") if outcomes else ("", "")
        key, held = f"attack{suffix}", me.attack(blow.attack)
        table, weapon = me.sheet.table(blow.attack), me.weapon(tables, blow.attack)
        ob, db, at = play.keep(key, (*aim(blow.attack, foe), foe.struck_as), _AIM)
        ob, db = play.sum(ob, mod, blow.attack if outcomes else ""), play.sum(db, label=f"AT {at}")
        defenses.append((foe, db))
        in_hand = attack_tables.weapon_of(tables, held.kata) if held.kata else weapon
        fumble = martial_arts.kata_fumble(in_hand, held) if held.kata and held.fumble is None else held.fumble
        family = "spell" if weapon.is_spell else "melee" if melee else "missile"
        chances = partial(
            attacks.of_blow, play, me, foe, blow.attack, total(ob) - total(db), at, fumble, family
        )
        roll = play.roll(
            key, attack_tables.dice_for(play.tables, table, at), f"Attack roll{label}", me.name, odds=chances
        )
        cell = blows.read_cell(play, key, table, roll, ob, db, at, "" if outcomes else typed, fumble)
        finish = LastBlow(blow.attack, roll.natural, in_hand if cell.fumble else None)
        if cell.fumble:
            outcomes.append((blow, "fumble"))
            continue
        if held.kata:
            cell = martial_arts.with_kata(play, cell, weapon, held.kata, at)
        words, dealt = blows.apply_cell(play, f"critical{suffix}", me, foe, cell, held, family)
        if dealt and me.sheet.venom and (venom := envenom(play, me.name, blow.attack, foe.name, key)):
            words = f"{words}, {venom}"
        outcomes.append((blow, words or "miss"))
        if blow.bout is None or blow.bout in followed:
            continue
        if any(critical.table != "tiny" for critical in dealt):
            followed.add(blow.bout)
            queue += _earn_follow_up(play, me, blow.bout + 1, foe)
    curing.on_acting(play, me.name, hostile=True)
    for foe, db in defenses:
        defense.commit(foe, me.name, db)
    if len(outcomes) > 1:
        play.title = f"{me.name} → {first[0].target}"
    elif finish.fumbled or not words:
        play.facts.miss = "fumble" if finish.fumbled else "miss"
    play.outcome = outcomes[0][1] if len(outcomes) == 1 else _list_outcomes(outcomes)
    return finish


def _list_outcomes(outcomes: list[tuple[Blow, str]]) -> str:
    main = outcomes[0][0].target
    return "; ".join(
        f"{blow.attack if blow.target == main else blow.target}: {how}" for blow, how in outcomes
    )


def _earn_follow_up(play: Play, me: BaseFighter, bout: int, foe: BaseFighter) -> list[Blow]:
    """The blows that a critical earns now. One that it earns for the next round is stored."""
    pattern = me.sheet.pattern
    if bout >= len(pattern) or foe.health.dead:
        return []
    if pattern[bout].when == "next round":
        me.state.put(FOLLOW_UPS, me.name, FollowUp(bout, scene(me.state).round + 1, foe.name))
        play.say("effect", f"{me.name}: {' and '.join(pattern[bout].attacks)} next round")
    return list(_blows_of(me, bout, foe.name)) if pattern[bout].when == "same round" else []


def record_attack(me: BaseFighter, foe: str, weapon: str, *, melee: bool, **more: object) -> None:
    """Note an attack in the turn, with `more` of the system's own fields. The attacker turns and is seen."""
    turn = me.turn
    struck = foe if melee else turn.struck
    me.set_turn(swung=(*turn.swung, weapon), foe=foe, in_melee=melee, struck=struck, **more)
    if me.orders.target and not me.standing(me.orders.target):
        me.state.update(me.FOLLOWS["orders"], me.name, target=foe)
    face(me.state, me.name, foe)
    roster.reveal(me.state, me.name)
