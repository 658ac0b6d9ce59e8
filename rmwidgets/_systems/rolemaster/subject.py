"""How effects and gear act on a combatant of RMSS or Arms Law."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from rmwidgets._core.clauses import Clause
from rmwidgets._core.dice import OPEN
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.names import fold, match
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Critical, Effects, Weapon
from rmwidgets._systems.rolemaster import (
    attack_tables,
    blows,
    criticals,
    defense,
    hands,
    harm,
    healing,
    resistance,
    spellbook,
)
from rmwidgets._systems.rolemaster.bonus_items import check_bonus_item
from rmwidgets._systems.rolemaster.fighter import view_of
from rmwidgets._systems.rolemaster.odds import attacks
from rmwidgets._systems.rolemaster.sheet import Attack
from rmwidgets._systems.shared.effects.ongoing import Ongoing
from rmwidgets._systems.shared.effects.subject import Attempt
from rmwidgets._systems.shared.gear.owner import Owner
from rmwidgets._systems.shared.things import Thing, find_thing
from rmwidgets._tables.parsing.clause_notation import multiplied

USING = 50
"""The percent of a round that it takes to use a thing."""


_SUCCESS, _BLUNDER = 111, 4
"""The least total that succeeds at a static maneuver, and the most that is an absolute failure."""
_SHOULDER = 50
"""What a run at a door adds to three times the Strength bonus."""


class RolemasterSubject(Owner):
    FAMILY = "rolemaster"
    IN_THE_DARK = -40

    def __init__(self, play: Play, name: str) -> None:
        super().__init__(play, name)
        self.me = view_of(play)(play.state, name)

    @property
    def alive(self) -> bool:
        return not self.me.health.dead

    @property
    def can_concentrate(self) -> bool:
        return self.me.conscious and not self.me.stunned

    @property
    def is_stunned(self) -> bool:
        return self.me.stunned

    @property
    def has_hands(self) -> bool:
        return hands.can_open_doors(self.me, self.play.tables)

    @property
    def pace(self) -> float:
        return self.me.sheet.move

    def under(self, effect: str) -> bool:
        return self.me.under(effect)

    def skill(self, name: str) -> Bonus | None:
        me = self.me
        if name == "strength":
            own: Bonus = (Modifier("3 × St", 3 * me.sheet.bonus("St")), Modifier("shoulder", _SHOULDER))
        elif (known := self._trained(name)) is not None:
            own = (Modifier(name, known),)
        else:
            return None
        return (*own, *me.condition(), *me.boosts("maneuvers"), *me.boosts("skill", name))

    def _trained(self, skill: str) -> int | None:
        return self.me.sheet.skill(skill)

    def attempt(self, bonus: Bonus, key: str, label: str) -> Attempt:
        bonus = self.play.sum(bonus, label=label)
        roll = self.play.roll(key, OPEN, label, quiet=True)
        score = roll.total + total(bonus)
        self.play.say("roll", f"{roll} {total(bonus):+} = {score}", self.name)
        return Attempt(score - _SUCCESS, score <= _BLUNDER)

    @property
    def level(self) -> int:
        return self.me.sheet.level

    @property
    def late(self) -> bool:
        return self.me.late

    @property
    def hits_taken(self) -> int:
        return self.me.health.taken

    @property
    def attack_tables(self) -> dict[str, str]:
        return {name: self.me.weapon(self.play.tables, name).name for name in self.me.sheet.attacks}

    @contextmanager
    def watching(self) -> Iterator[None]:
        was_conscious = self.me.conscious
        yield
        harm.check_condition(self.play, self.me, was_conscious)

    def resist(self, kind: str, level: int, key: str) -> int | None:
        kinds = ("arcane" if kind == "magic" else kind,)
        return resistance.roll_resistance(self.play, self.me, level, kinds, key=f"{key} resistance")

    def undergo(self, clause: Clause, amount: int | None, key: str, effect: Ongoing) -> None:
        play, me = self.play, self.me
        if clause.harm:
            self._suffer(multiplied(clause.harm, 1 if amount is None else amount), key)
        elif clause.verb == "attack":
            self._attack(clause.what, (amount or 0) * (-1 if clause.minus else 1), key)
        elif clause.verb == "drain" and clause.what == "pp":
            me.health = replace(me.health, pp_spent=me.health.pp_spent + min(amount or 0, max(0, me.pp_left)))
        elif clause.verb == "drain":
            me.health = replace(me.health, fatigue=me.health.fatigue + 60 * (amount or 0))
        else:
            with self.watching():
                healing.undergo(play, me, clause, amount)

    def _suffer(self, dealt: Effects, key: str) -> None:
        play, me, before = self.play, self.me, self.hits_taken
        if (direct := replace(dealt, critical="")) != Effects():
            harm.apply_result(play, me, Critical(effects=direct), None, key)
        for each in criticals.roll_further(play, key, dealt.critical, me.name, "") if dealt.critical else ():
            play.facts.criticals.append(each)
            harm.apply_result(play, me, each, None, f"{key} {each.table}")
        if self.hits_taken > before:
            play.facts.add_harm(me.name, self.hits_taken - before)

    def _attack(self, table: str, ob: int, key: str) -> None:
        """An attack with no attacker. It cannot be fumbled."""
        play, me = self.play, self.me
        if not self.knows_attack(table):
            match(table, play.tables.attack_names(), "attack table")
        weapon, at = attack_tables.weapon_of(play.tables, table), me.struck_as
        dice = attack_tables.dice_for(play.tables, table, at)
        bonus = play.sum((Modifier("OB", ob),), label=f"Against AT {at}")
        db = self._defense(weapon)
        db = db and play.sum(db, label=me.name)
        roll = play.roll(
            key,
            dice,
            f"{weapon.name.capitalize()} on {me.name}",
            odds=lambda: attacks.of_spell(play, me, table, dice, total(bonus) - total(db), at),
        )
        cell = blows.read_cell(play, key, table, roll, bonus, db, at, fumble=0)
        if not cell.fumble:
            blows.apply_cell(
                play, f"{key} critical", None, me, cell, Attack(0), "spell" if weapon.is_spell else "melee"
            )
        play.facts.target = play.facts.target or me.name

    def _defense(self, weapon: Weapon) -> Bonus:
        """Nobody dodges a trap or raises a shield to it. Nothing at all helps against a fall."""
        if weapon.name == "fall":
            return ()
        boosts = defense.effect_modifiers(self.me, "directed_spell" if weapon.is_spell else "missile", "")
        return adding(("armor's DB", self.me.sheet.armor_bonus), *boosts)

    def as_wielded(self, item: str, thing: Thing) -> Thing:
        sheet = self.me.written
        name = find_thing(item, sheet.attacks)
        if not name or self.play.rules.record(self.play.state, self.name):
            return thing
        attack = sheet.attack(name)
        return replace(
            thing,
            weapon=thing.weapon or attack.table,
            bonus=thing.bonus or attack.bonus,
            quality=attack.quality if thing.quality == "normal" else thing.quality,
            slaying=thing.slaying or attack.slaying,
        )

    def knows_attack(self, name: str) -> bool:
        return self.play.tables.weapon(name) is not None

    def end_named(self, name: str) -> bool:
        had = fold(name) in self.me.timers.effects
        if had:
            harm.set_effect(self.play, self.me, name, 0)
        return had

    def spend_action(self) -> None:
        if self.in_fight or not self.me.can_act:
            self.me.spend_on_item(self.play, USING)

    def learn_spells(self) -> None:
        sheet = self.me.written
        for title in sheet.lists if not self.play.rules.record(self.play.state, self.name) else ():
            match(title, [each.name for each in self.play.tables.lists.spell_lists.values()], "spell list")
        spells = spellbook.spells_of(sheet, self.play.tables.lists) if sheet.spells or sheet.lists else {}
        self.play.state.put(spellbook.SPELLBOOK, self.name, None if spells == sheet.spells else spells)
        check_bonus_item(self.play, self.me)
