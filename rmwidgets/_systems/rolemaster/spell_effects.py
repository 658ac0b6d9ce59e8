"""What a spell does once it is cast: utility spells, and basic, directed and area attacks."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Generic, NamedTuple, Protocol, TypeVar

from rmwidgets._core import roster
from rmwidgets._core.cards import plural
from rmwidgets._core.clauses import Amount, Span
from rmwidgets._core.dice import D100
from rmwidgets._core.library import Library
from rmwidgets._core.lists import unnumbered
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.names import find, fold
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Effects, Weapon
from rmwidgets._maps import bodies, map_state, scene
from rmwidgets._maps.grid import Hex, label
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.rolemaster import attack_tables, blows, charts, defense, harm, positions, resistance
from rmwidgets._systems.rolemaster.charts import Against
from rmwidgets._systems.rolemaster.fighter import AnyFighter, BaseFighter, hex_feet
from rmwidgets._systems.rolemaster.health import HEALTH
from rmwidgets._systems.rolemaster.odds import attacks, maneuvers
from rmwidgets._systems.rolemaster.sheet import Attack, Sheet, Spell
from rmwidgets._systems.shared.effects import applying, curing
from rmwidgets._systems.shared.effects.applying import Source
from rmwidgets._systems.shared.tokens import Place
from rmwidgets._systems.shared.unseen import discreetly
from rmwidgets._tables.parsing.amounts import parse_span
from rmwidgets._tables.parsing.clause_notation import parse_effect

_Defender = TypeVar("_Defender", bound=BaseFighter, contravariant=True)

BASIC = "basic spell"
_FAILURE_COLUMN = {"utility": "other", "basic": "force", "directed": "elemental", "area": "elemental"}
_HURT_UNAIMED = {0: 0, -10: -5, -20: -10, -30: -20}
"""Hits taken weigh less on a spell that needs no aiming."""


def table_for(tables: Library, name: str, spell: Spell) -> str:
    """A bolt's or a ball's attack table."""
    return spell.table or (name if tables.weapon(name) else unnumbered(name))


def missing_tables(sheet: Sheet, tables: Library) -> list[str]:
    """The attack tables that a sheet needs and the library lacks."""
    wanted = [sheet.table(name) for name in sheet.attacks]
    wanted += filter(None, (sheet.attack(name).kata for name in sheet.attacks))
    for name, spell in sheet.spells.items():
        if spell.kind in ("directed", "area"):
            wanted.append(table_for(tables, name, spell))
    return [name for name in wanted if tables.weapon(name) is None]


def area_targets(
    play: Play, caster: str, spell: Spell, named: list[str], center: Place | None
) -> tuple[Hex | None, list[str]]:
    """Where a ball bursts, and whom it catches: those named, and everyone in its template."""
    state, grid = play.state, scene.scene(play.state).grid
    tokens = state.all(TOKENS)
    if center is None and named[0] not in tokens:
        return None, named
    place = tokens[named[0]].hex if center is None else grid.hex(center)
    if caster in tokens and not map_state.ground(state).sees(tokens[caster].hex, place):
        play.warn(f"{label(place)} is out of {caster}'s sight.")
    radius = min(map_state.FARTHEST, int(spell.radius / hex_feet(state) + 1e-9))
    template = map_state.ground(state).visible(place, radius)
    play.facts.area = sorted(template)
    inside = [
        each
        for each in roster.present(state)
        if each in tokens
        and not template.isdisjoint(bodies.filled(state, each))
        and not state[HEALTH, each].dead
    ]
    return place, list(dict.fromkeys([*named, *inside]))


class Defense(Protocol[_Defender]):
    """A system's DB against one attacker."""

    def __call__(
        self, play: Play, me: _Defender, attacker: str, kind: Against, side: str, *, origin: Hex | None
    ) -> Bonus: ...


class _Aim(NamedTuple):
    """A spell's OB and DB against one target."""

    target: str
    ob: Bonus
    db: Bonus
    at: int


@dataclass
class Casting(Generic[AnyFighter]):
    """A spell being cast. One roll serves for all its targets, and only the first can make it fail.

    Its methods return the failure's effects, or None if the spell works.
    """

    play: Play
    caster: AnyFighter
    name: str
    spell: Spell
    targets: list[AnyFighter]
    feet: int | None
    timing: Bonus
    mod: int
    burst: Hex | None
    defensive_bonus: Defense[AnyFighter]
    level: int

    @cached_property
    def _source(self) -> Source:
        spell = self.spell
        span = Span(Amount(str(spell.rounds))) if spell.rounds else parse_span(spell.duration)
        return Source(self.name, parse_effect(spell.effects), "spell", self.level, self.caster.name, span)

    def take_effect(self) -> Effects | None:
        hostile = self.spell.kind != "utility" or self._source.effect.harmful
        curing.on_acting(self.play, self.caster.name, hostile=hostile)
        match self.spell.kind:
            case "utility":
                return self._utility()
            case "basic":
                return self._basic()
            case "directed":
                return self._strike(self.targets[:1], "directed_spell")
            case "area":
                return self._strike(self.targets, "area_spell")

    def fail(self, mod: int = 0) -> Effects:
        column = _FAILURE_COLUMN[self.spell.kind]
        return blows.fumble(self.play, self.caster, Weapon(self.name, "basic spell"), column, mod)

    def _utility(self) -> Effects | None:
        # A ball's roll is asked for in the same words whether or not it catches anyone.
        words = "Attack roll" if self.spell.kind == "area" else "Spell roll, failing on 01-02"
        roll = self.play.roll("attack", D100, words, self.caster.name)
        if roll.natural <= 2:
            self.play.say("roll", f"{roll}: fails")
            return self.fail()
        self.play.say("roll", f"{roll}: cast")
        self.play.outcome = "cast"
        self._describe()
        if self.spell.effects and self.spell.kind == "utility":
            self.play.outcome = applying.apply_to_all(
                self.play, self._source, [each.name for each in self.targets or [self.caster]]
            )
        elif self.spell.rounds and self.spell.kind == "utility":
            for target in self.targets or [self.caster]:
                self._leave_effect(target)
        return None

    def _basic(self) -> Effects | None:
        play, me = self.play, self.caster
        realms = self.spell.realm or me.sheet.realm or ("essence",)
        outcomes, aims = [], self._aims(self.targets, BASIC, "basic_spell")
        exempt = applying.exemptions(play, self._source, [aim.target for aim in aims])
        for n, aim in enumerate(aims):
            target = type(me)(play.state, aim.target)
            ob, db = play.sum(aim.ob, self.mod), play.sum(aim.db, label=target.name)
            tables, net = play.tables, total(ob) - total(db)
            column_for = partial(_best_column, tables, target.sheet, realms)
            needed, own = (
                charts.resistance_target(self.level, target.sheet.level),
                resistance.bonus_of(target, realms),
            )
            chances = partial(maneuvers.of_basic_spell, tables, BASIC, net, column_for, needed, total(own))
            roll = play.roll("attack", D100, "Attack roll", me.name, odds=chances)
            column = column_for(roll.total + net)
            cell = blows.read_cell(play, f"attack {target.name}", BASIC, roll, ob, db, column)
            if cell.fumble and n == 0:
                return self.fail()
            if n == 0:
                self._describe()
            if cell.fumble or exempt[target.name]:
                outcomes.append(f"{target.name} is {exempt[target.name] or 'untouched'}")
                continue
            margin = resistance.roll_resistance(
                play, target, self.level, realms, adding(("attack", cell.rr or 0))
            )
            if self.spell.effects:
                with discreetly(play, me.name, target.name):
                    done = applying.take_effect(play, self._source, target.name, f"effect {n}", margin)
                outcomes.append(f"{target.name} {done}")
            elif margin is None:
                outcomes.append(f"{target.name} resists")
            else:
                outcomes.append(f"{target.name} is affected")
                self._leave_effect(target)
        play.outcome = ", ".join(outcomes)
        return None

    def _strike(self, targets: list[AnyFighter], kind: Against) -> Effects | None:
        play, me = self.play, self.caster
        table = table_for(play.tables, self.name, self.spell)
        aims = self._aims(targets, table, kind)
        if not aims:
            return self._utility()
        if len(aims) > 1:
            play.say("note", f"Caught: {', '.join(aim.target for aim in aims)}.")
        outcomes = []
        for n, aim in enumerate(aims):
            target = type(me)(play.state, aim.target)
            ob, db = play.sum(aim.ob, self.mod), play.sum(aim.db, label=f"{target.name}, AT {aim.at}")
            dice = attack_tables.dice_for(play.tables, table, aim.at) if kind == "directed_spell" else D100
            chances = partial(attacks.of_spell, play, target, table, dice, total(ob) - total(db), aim.at)
            roll = play.roll("attack", dice, "Attack roll", me.name, odds=chances)
            defense.commit(target, me.name, db)
            # The first target's keys leave out its name, so that an amended target meets the same dice.
            suffix = f" {target.name}" if n else ""
            cell = blows.read_cell(play, f"attack{suffix}", table, roll, ob, db, aim.at)
            if cell.fumble and n == 0:
                return self.fail()
            if n == 0:
                self._describe()
            with discreetly(play, me.name, target.name):
                done = blows.apply_cell(play, f"critical{suffix}", me, target, cell, Attack(0), "spell")
            outcome = done[0] or "miss"
            if self.spell.effects and cell.hits:
                outcome += f", {applying.apply_to_all(play, self._source, [target.name], f'effect{suffix}')}"
            outcomes.append(f"{target.name} {outcome}" if len(aims) > 1 else outcome)
        bodies.face(play.state, me.name, aims[0].target)
        play.outcome = "; ".join(outcomes)
        return None

    def _aims(self, targets: list[AnyFighter], table: str, kind: Against) -> list[_Aim]:
        """Work out every target's sums before anyone is hurt, since the caster may be among them."""
        play, me = self.play, self.caster
        hurt = total(me.condition()) - total(me.condition(hits=False))
        own = (
            Modifier("OB", self._skill()),
            *self.timing,
            *adding(("hurt", hurt if kind == "directed_spell" else _HURT_UNAIMED[hurt])),
            *me.condition(hits=False),
            *me.boosts("ob", "spell"),
            *positions.range_modifier(attack_tables.weapon_of(play.tables, table), self.feet),
        )
        aims = []
        for target in targets:
            side = positions.side_attacked(me, target)
            center = charts.offensive("center point", kind) if self._at_center(target) else 0
            ob = (
                *own,
                *positions.advantage(target, kind, side),
                *(positions.darkness(me, target) if kind == "directed_spell" else ()),
                *adding(("center", center)),
            )
            db = self.defensive_bonus(play, target, me.name, kind, side, origin=self.burst)
            aims.append(_Aim(target.name, ob, db, target.struck_as))
        aims = play.keep("attack", aims, list[_Aim])
        for aim in aims:
            play.name(aim.target)
        return aims

    def _at_center(self, target: BaseFighter) -> bool:
        token = self.play.state.all(TOKENS).get(target.name)
        return token.hex == self.burst if token and self.burst else target is self.targets[0]

    def _skill(self) -> int:
        """The spell's OB. If the sheet gives none, a caster has as many ranks in a list as levels."""
        spell, sheet = self.spell, self.caster.sheet
        if spell.ob is not None:
            return spell.ob
        if spell.kind == "directed":
            return (
                sheet.skill(self.name) or sheet.skill(unnumbered(self.name)) or sheet.skill(spell.table) or 0
            )
        return self.level

    def _describe(self) -> None:
        """Give the list's words for the spell, unless the sheet has made it do something else."""
        row = self.play.tables.lists.spells.get(fold(self.name)) if self.play.narrated else None
        if row and row.description and (row.effects, row.kind) == (self.spell.effects, self.spell.kind):
            self.play.say("text", row.description, f"{row.list} {row.level}")

    def _leave_effect(self, target: BaseFighter) -> None:
        effect = find(unnumbered(self.name), harm.NAMED_EFFECTS) or self.name
        rounds = self.spell.rounds or None
        lasting = f" for {plural(rounds, 'round')}" if rounds else ""
        self.play.say("effect", f"{target.name}: {effect}{lasting}")
        harm.set_effect(self.play, target, effect, rounds)


def _best_column(tables: Library, sheet: Sheet, realms: tuple[str, ...], score: int) -> str:
    """Of the basic spell table's columns that its armor, shield and helmet allow, a target takes the best."""
    columns = []
    if sheet.at >= 5:
        armor = "metal" if sheet.at >= 13 else "leather"
        columns += [f"{realm} {armor}" for realm in ("essence", "channeling") if realm in realms]
    if "channeling" in realms and charts.shield_kind(sheet.shield) in ("full", "wall"):
        columns.append("channeling metal shield")
    if "mentalism" in realms and sheet.wears("helm"):
        columns.append("mentalism leather helm" if sheet.headgear == "leather" else "mentalism metal helm")

    def worth(column: str) -> tuple[bool, int]:
        cell = tables.cell(BASIC, score, column)
        return cell.fumble, cell.rr or 0

    return max(columns, key=worth, default="general")
