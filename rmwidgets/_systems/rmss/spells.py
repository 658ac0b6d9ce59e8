"""What a spell does once it is cast: utility spells, and basic, directed and area attacks."""

from dataclasses import dataclass
from functools import partial

from rmwidgets._core import scene
from rmwidgets._core.cards import plural
from rmwidgets._core.dice import D100
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.steps import Play
from rmwidgets._systems.rmss import attack, charts, defense, harm, offense, resistance
from rmwidgets._systems.rmss.charts import Against
from rmwidgets._systems.rmss.fighter import Fighter, fighters
from rmwidgets._systems.rolemaster import reading
from rmwidgets._systems.rolemaster.sheet import Attack, Sheet, Spell
from rmwidgets._tables.results import Effects, Weapon

BASIC = "basic spell"
_FAILURE_COLUMN = {"utility": "other", "basic": "force", "directed": "elemental", "area": "elemental"}


@dataclass
class Casting:
    """A spell on its way. One roll serves for all its targets.

    Its methods return the failure's effects, or None if it works.
    """

    play: Play
    caster: Fighter
    name: str
    spell: Spell
    targets: list[Fighter]
    feet: int | None
    timing: Bonus
    mod: int

    def take_effect(self) -> Effects | None:
        ways = {
            "utility": self._utility,
            "basic": self._basic,
            "directed": self._directed,
            "area": self._area,
        }
        return ways[self.spell.kind]()

    def fail(self, mod: int = 0) -> Effects:
        column = _FAILURE_COLUMN[self.spell.kind]
        return attack.fumble(self.play, self.caster, Weapon(self.name, "basic spell"), column, mod)

    def _utility(self) -> Effects | None:
        roll = self.play.roll("attack", D100, "Spell roll, failing on 01-02", self.caster.name)
        self.play.say("roll", f"{roll}: {'fails' if roll.natural <= 2 else 'cast'}")
        if roll.natural <= 2:
            return self.fail()
        self.play.outcome = "cast"
        if self.spell.rounds:
            for target in self.targets or [self.caster]:
                self._leave_effect(target)
        return None

    def _basic(self) -> Effects | None:
        play, me = self.play, self.caster
        realms = self.spell.realm or me.sheet.realm or ("essence",)
        outcomes = []
        for target in self.targets:
            ob, db = self._sums(target, BASIC, "basic_spell")
            roll = play.roll("attack", D100, "Attack roll", me.name)
            # Of several columns that apply, the target takes the best.
            column = max(
                _columns(target.sheet, realms), key=partial(self._rr, roll.total + total(ob) - total(db))
            )
            cell = attack.read(play, f"attack {target.name}", BASIC, roll, ob, db, column)
            if cell.fumble:
                return self.fail()
            extra = adding(("attack", cell.rr or 0))
            resisted = resistance.resists(play, target, me.sheet.level, tuple(realms), extra, None)
            outcomes.append(f"{target.name} {'resists' if resisted else 'is affected'}")
            if not resisted:
                self._leave_effect(target)
        play.outcome = ", ".join(outcomes)
        return None

    def _rr(self, score: int, column: str) -> int:
        cell = reading.library(self.play).cell(BASIC, score, column)
        return 1000 if cell.fumble else cell.rr or 0

    def _directed(self) -> Effects | None:
        return self._strike(self.targets[:1], "directed_spell")

    def _area(self) -> Effects | None:
        """On a map, everyone within the radius of the first target is caught, friend or foe."""
        centre, named = self.targets[0], {target.name for target in self.targets}
        near = (
            each
            for each in fighters(self.play.state)
            if each.name not in named
            and not each.health.dead
            and (feet := centre.feet_to(each.name)) is not None
            and feet <= self.spell.radius
        )
        caught = [Fighter(self.play.state, self.play.name(each.name)) for each in near]
        return self._strike(self.targets + caught, "area_spell")

    def _strike(self, targets: list[Fighter], kind: Against) -> Effects | None:
        play, me, table = self.play, self.caster, self.spell.table or self.name
        outcomes = []
        for n, target in enumerate(targets):
            ob, db = self._sums(target, table, kind, centre=n == 0)
            at = target.sheet.at
            dice = reading.attack_dice(play, table, at) if kind == "directed_spell" else D100
            roll = play.roll("attack", dice, "Attack roll", me.name)
            defense.commit(target, me.name, db)
            suffix = f" {target.name}" * bool(n)
            cell = attack.read(play, f"attack{suffix}", table, roll, ob, db, at)
            if cell.fumble and n == 0:
                return self.fail()
            outcome = attack.land(play, f"critical{suffix}", me, target, cell, Attack(0), spell=True)
            outcomes.append(f"{target.name} {outcome}" if len(targets) > 1 else outcome)
        scene.face(play.state, me.name, targets[0].name)
        play.outcome = "; ".join(outcomes)
        return None

    def _skill(self) -> int:
        """With nothing on the sheet, a caster has as many ranks in a list as levels."""
        spell, sheet = self.spell, self.caster.sheet
        if spell.ob is not None:
            return spell.ob
        return (sheet.skill(self.name) or 0) if spell.kind == "directed" else sheet.level

    def _sums(
        self, target: Fighter, table: str, kind: Against, *, centre: bool = False
    ) -> tuple[Bonus, Bonus]:
        play, me = self.play, self.caster
        side = offense.side_attacked(me, target)
        hurt = charts.share_penalty(me.health.taken, me.sheet.hits)
        ob = (
            Modifier("OB", self._skill()),
            *self.timing,
            *adding(
                ("hurt", hurt if kind == "directed_spell" else {-10: -5, -20: -10, -30: -20}.get(hurt, 0))
            ),
            *me.condition(hits=False),
            *offense.advantage(target, kind, side),
            *offense.range_modifier(reading.weapon_of(reading.library(play), table), self.feet),
            *adding(("center", centre and charts.offensive("center point", kind))),
        )
        db = defense.defensive_bonus(play, target, me.name, kind, side)
        return play.sum(ob, self.mod), play.sum(db, label=f"{target.name}, AT {target.sheet.at}")

    def _leave_effect(self, target: Fighter) -> None:
        rounds = self.spell.rounds or None
        self.play.say(
            "effect", f"{target.name}: {self.name}" + (f" for {plural(rounds, 'round')}" if rounds else "")
        )
        harm.enchant(self.play, target, self.name, rounds)


def _columns(sheet: Sheet, realms: tuple[str, ...]) -> list[str]:
    """The columns of the basic spell table that a target's armor, shield and helmet entitle it to."""
    armor = "metal" if sheet.at >= 13 else "leather" if sheet.at >= 5 else ""
    helm = {None: "", "none": "", "leather": "leather"}.get(sheet.headgear, "metal")
    columns = [f"{realm} {armor}" for realm in ("essence", "channeling") if realm in realms and armor]
    columns += ["channeling metal shield"] * (
        "channeling" in realms and sheet.shield in ("full", "wall", 25, 30)
    )
    columns += [f"mentalism {helm} helm"] * ("mentalism" in realms and bool(helm))
    return columns or ["general"]
