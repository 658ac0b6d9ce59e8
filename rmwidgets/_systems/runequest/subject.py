"""How effects and gear act on a RuneQuest combatant. What its rules have no idea of is left to the GM."""

from contextlib import AbstractContextManager

from msgspec.structs import replace

from rmwidgets._core.clauses import Clause
from rmwidgets._core.dice import D100
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.names import find, fold
from rmwidgets._core.table_results import Effects
from rmwidgets._maps.grid import FEET_IN
from rmwidgets._systems.runequest import harm, movement, objections, schedule, spellbook
from rmwidgets._systems.runequest.attack import roll_location
from rmwidgets._systems.runequest.fighter import Fighter, fighter
from rmwidgets._systems.runequest.formulas import Level, level_of
from rmwidgets._systems.runequest.maneuvers import force_of
from rmwidgets._systems.runequest.skill_rolls import earn_check, resistance_terms, skill_roll
from rmwidgets._systems.runequest.state import SHEETS, SPELLBOOK, Effect
from rmwidgets._systems.shared.effects.ongoing import Ongoing
from rmwidgets._systems.shared.effects.subject import Attempt
from rmwidgets._systems.shared.gear.owner import Owner
from rmwidgets._systems.shared.rolling import throw
from rmwidgets._tables.parsing.clause_notation import multiplied, write_clause
from rmwidgets._tables.parsing.effect_notation import describe

HITS_PER_POINT = 5
_POTENCY_AT_LEVEL_0 = 8
"""A poison's potency is this plus its level, so that level 3 is an even match for an average CON."""
_FEET_PER_DIE = 10


class RuneQuestSubject(Owner):
    FAMILY = "runequest"
    IN_THE_DARK = -75

    @property
    def me(self) -> Fighter:
        return fighter(self.play.state, self.name)

    @property
    def alive(self) -> bool:
        return self.me.alive

    @property
    def can_concentrate(self) -> bool:
        return self.me.standing

    @property
    def is_stunned(self) -> bool:
        return find("no attack", self.me.effects) is not None

    @property
    def has_hands(self) -> bool:
        return movement.can_open_doors(self.me)

    @property
    def pace(self) -> float:
        return self.me.move * FEET_IN["m"]

    def under(self, effect: str) -> bool:
        return self.me.under(effect)

    def skill(self, name: str) -> Bonus | None:
        if name == "strength":
            return (Modifier(f"STR {self.me.sheet.strength} × 3:", 3 * self.me.sheet.strength),)
        known = self.me.body.find_skill(name)
        return self.me.chance(known) if known else None

    def attempt(self, bonus: Bonus, key: str, label: str) -> Attempt:
        chance = total(self.play.sum(bonus, label=label))
        roll = self.play.roll(key, D100, label, quiet=True).total
        level = level_of(roll, chance)
        self.play.say("roll", f"{roll} against {chance}%: {level}", self.name)
        if level < Level.SUCCESS:
            return Attempt(min(-1, chance - roll), level is Level.FUMBLE)
        return Attempt(max(0, chance - roll))

    def learn_from(self, skill: str) -> None:
        if known := self.me.body.find_skill(skill):
            earn_check(self.play, self.name, known)

    @property
    def level(self) -> int:
        """It has none, so a limit in levels counts a quarter of its POW."""
        return self.me.sheet.power // 4

    @property
    def late(self) -> bool:
        return self.me.turn.blows > 0

    @property
    def hits_taken(self) -> int:
        return self.me.wounds.total

    @property
    def attack_tables(self) -> dict[str, str]:
        return {name: name for name in self.me.sheet.attacks}

    def watching(self) -> AbstractContextManager[object]:
        return harm.reporting(self.play, self.name)

    def resist(self, kind: str, level: int, key: str) -> int | None:
        bodily = kind in ("poison", "disease")
        own, potency = force_of(self.me, "CON" if bodily else "POW"), ("potency", _POTENCY_AT_LEVEL_0 + level)
        boosts = self.me.influences.to("rr", kind, "" if bodily or kind == "fear" else "magic")
        chance = resistance_terms(self.play, own, potency) + boosts
        rolled = skill_roll(self.play, f"{key} resistance", chance, f"{self.name}'s {own[0]}", self.name)
        return None if rolled.passed else max(1, rolled.roll - rolled.chance)

    def undergo(self, clause: Clause, amount: int | None, key: str, effect: Ongoing) -> None:
        play, me = self.play, self.me
        if clause.harm:
            self._suffer(multiplied(clause.harm, 1 if amount is None else amount), key, effect)
        elif clause.verb == "attack" and self.knows_attack(clause.what):
            self._attack(clause.what, amount or 0, key)
        elif (clause.verb, clause.what) == ("heal", "hits"):
            if me.alive:
                harm.heal_damage(play, self.name, me.wounds.total if amount is None else amount)
        elif (clause.verb, clause.what) == ("heal", "stun"):
            harm.remove_effects(play, self.name, "no attack", "no parry")
        elif clause.what == "pp":
            spent = me.sheet.power - me.magic_points
            points = (
                min(amount or 0, me.magic_points) if clause.verb == "drain" else -min(spent, amount or spent)
            )
            harm.spend_magic(play, self.name, points)
        elif clause.verb == "revive" and not me.alive:
            harm.heal_damage(play, self.name, me.wounds.total - me.body.hit_points + 1)
        elif clause.verb not in ("revive", "heal", "drain"):
            play.say("text", write_clause(clause), "For the GM")

    def _suffer(self, dealt: Effects, key: str, effect: Ongoing) -> None:
        """Damage ignores armor. That of a poison or a disease is general, and any other has a location."""
        play = self.play
        fatal = 2 * self.me.body.hit_points - self.hits_taken if dealt.dies_in == 0 else 0
        if points := max(dealt.hits, fatal):
            general = fatal or effect.kind in ("poison", "disease")
            harm.injure(
                play, self.name, points, None if general else roll_location(play, "", f"{key} location")
            )
            play.facts.add_harm(self.name, points)
        stun = 0 if self.is_immune("stun") else dealt.stun
        timed = {"no attack": max(stun, dealt.must_parry, dealt.no_attack), "no parry": dealt.no_parry}
        with self.watching():
            for label, rounds in timed.items():
                if rounds:
                    harm.add_effect(play, self.name, label, Effect(rounds + self.late))
            for label in ("prone", "out", "disarmed"):
                if getattr(dealt, label) and not (label == "prone" and self.me.under("flying")):
                    harm.add_effect(play, self.name, label, Effect())
        rest = Effects(
            bleed=dealt.bleed, penalty=dealt.penalty, dies_in=dealt.dies_in or None, critical=dealt.critical
        )
        if (rest := replace(rest, lost=dealt.lost, useless=dealt.useless)) != Effects():
            play.say("text", describe(rest), "For the GM")

    def _attack(self, what: str, ob: int, key: str) -> None:
        """A fall of `ob` feet does 1d6 for each 10. A weapon hits `ob` times in 100, and armor counts."""
        play, weapon = self.play, self.me.charts.weapons.get(fold(what))
        if weapon and not skill_roll(play, key, (Modifier(weapon.weapon, ob),), "Attack roll", "").passed:
            return
        dice = weapon.damage if weapon else f"{min(100, max(1, ob // _FEET_PER_DIE))}d6"
        location = roll_location(play, "", f"{key} location")
        armor = adding(*((each.label, -each.value) for each in self.me.armor(location) if weapon))
        rolled = Modifier("damage", throw(play, f"{key} damage", dice, "Damage"))
        points = max(0, total(play.sum((rolled, *armor), label="Damage")))
        harm.injure(play, self.name, points, location)
        play.facts.add_harm(self.name, points)

    def knows_attack(self, name: str) -> bool:
        return fold(name) == "fall" or fold(name) in self.me.charts.weapons

    def end_named(self, name: str) -> bool:
        had = find(name, self.me.effects) is not None
        with self.watching():
            harm.remove_effects(self.play, self.name, name)
        return had

    def spend_action(self) -> None:
        if self.in_fight or not self.me.standing:
            self.play.object(objections.to_act(self.me, "helpless"))
            schedule.spend_blow(self.play.state, self.name)

    def learn_spells(self) -> None:
        sheet = self.play.state[SHEETS, self.name]
        spells = spellbook.spells_of(sheet, self.play.tables.lists) if sheet.spells else {}
        self.play.state.put(SPELLBOOK, self.name, None if spells == sheet.spells else spells)
