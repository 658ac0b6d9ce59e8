"""The view of one combatant that both systems build on: its sheet, health, orders, turn and place."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from itertools import chain
from typing import Any, ClassVar, Protocol, Self, TypeVar, cast

from msgspec.structs import replace

from rmwidgets._core.caching import cached
from rmwidgets._core.clauses import Verb
from rmwidgets._core.combatant_view import CombatantView
from rmwidgets._core.library import Library
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.names import fold
from rmwidgets._core.roster import ROSTER, Member, mount_of, present
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Cell, Weapon
from rmwidgets._maps import bodies, scene
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.rolemaster import charts
from rmwidgets._systems.rolemaster.attack_tables import sheet_weapon
from rmwidgets._systems.rolemaster.boosts import boosts
from rmwidgets._systems.rolemaster.health import HEALTH, Health, Timer, TimerKind, TimerTotals, total_timers
from rmwidgets._systems.rolemaster.sheet import SHEETS, Attack, Sheet, Spell
from rmwidgets._systems.rolemaster.spellbook import BONUS_ITEM, SPELLBOOK, BonusItem
from rmwidgets._systems.rolemaster.state import BaseOrders, BaseTurn
from rmwidgets._systems.shared.effects.ongoing import ONGOING, Influences, Ongoing, influences
from rmwidgets._systems.shared.equipping import LACKING

HEX_FEET = 5
REACH = 10

_HINDRANCES: dict[TimerKind, str] = {
    "stun": "is stunned",
    "no parry": "is too dazed even to parry",
    "must parry": "must parry",
    "no attack": "has lost the chance to attack",
}


_TURNS: Part[Any] = Part("turn", object)  # Each system has a struct of its own for it.
AnyFighter = TypeVar("AnyFighter", bound="BaseFighter")


class BaseFighter(CombatantView, ABC):
    written: Sheet
    ongoing: tuple[Ongoing, ...]
    lacking: dict[str, str]
    bonus_item: BonusItem | None
    _spellbook: dict[str, Spell] | None
    _health: Health
    member: Member
    orders: BaseOrders
    turn: BaseTurn

    FOLLOWS: ClassVar = {
        "written": SHEETS,
        "_health": HEALTH,
        "member": ROSTER,
        "ongoing": ONGOING,
        "lacking": LACKING,
        "bonus_item": BONUS_ITEM,
        "_spellbook": SPELLBOOK,
    }
    """Each system adds its own parts for `orders` and `turn`."""

    STAT_WEIGHT: ClassVar[int]
    """How many times a lone stat bonus counts."""
    HOLY_CRITICAL: ClassVar[bool] = False
    """Whether a holy weapon deals a second critical to a foe of normal size."""

    @property
    def health(self) -> Health:
        return self._health

    @health.setter
    def health(self, health: Health) -> None:
        self.state.put(HEALTH, self.name, health)

    @cached(HEALTH)
    def timers(self) -> TimerTotals:
        return total_timers(self._health.timers)

    @cached(ONGOING)
    def influences(self) -> Influences:
        return influences(self.ongoing, "rolemaster")

    @cached(SHEETS, ONGOING, SPELLBOOK, BONUS_ITEM)
    def sheet(self) -> Sheet:
        """The `written` sheet with all its spells, and its rate, immunities and PP as they are now."""
        sheet, now = self.written, self.influences
        if self._spellbook:
            sheet = replace(sheet, spells=self._spellbook)
        if self.bonus_item and self.bonus_item.multiplier:
            sheet = replace(sheet, pp=sheet.pp * self.bonus_item.multiplier)
        if self.ongoing:
            move = max(1, total((Modifier("move", sheet.move), *now.to("move"), *now.to("pace"))))
            sheet = replace(sheet, move=move, immune=sheet.immune + now.immune)
        return sheet

    @cached(HEALTH, ONGOING)
    def flags(self) -> frozenset[str]:
        """Its named effects, and the flags of its conditions."""
        return self.timers.effects | self.influences.flags if self.ongoing else self.timers.effects

    def boosts(self, verb: Verb, *only: str) -> Bonus:
        return boosts(self.influences, verb, *only) if self.ongoing else ()

    @property
    def struck_as(self) -> int:
        """The armor type that attacks are read against. One that an effect gives weighs nothing."""
        given = self.boosts("armor type")
        return max(self.sheet.at, given[0].value) if given else self.sheet.at

    def attack(self, name: str) -> Attack:
        attack = self.sheet.attack(name)
        return (
            replace(attack, quality="magic")
            if attack.quality == "normal" and self.under("magic weapon")
            else attack
        )

    @cached(SHEETS)
    def _weapons(self) -> dict[tuple[Library, str], Weapon]:
        return {}

    def weapon(self, tables: Library, attack: str) -> Weapon:
        """The weapon figures of one of its attacks."""
        try:
            return self._weapons[tables, attack]
        except KeyError:
            weapon = self._weapons[tables, attack] = sheet_weapon(tables, self.sheet, attack)
            return weapon

    def under(self, effect: str) -> bool:
        """Whether it has this named effect or flag."""
        return fold(effect) in self.flags if self.flags else False

    @property
    def stunned(self) -> bool:
        return "stun" in self.timers.running

    @property
    def cannot_parry(self) -> bool:
        return "no parry" in self.timers.running or "helpless" in self.flags

    @property
    def must_parry(self) -> bool:
        return "must parry" in self.timers.running and not (self.stunned or self.cannot_parry)

    @property
    def aware(self) -> bool:
        return self.conscious and "surprised" not in self.timers.effects

    @property
    def legless(self) -> bool:
        return self._health.lost("leg") == 2

    @property
    def rooted(self) -> bool:
        return self.legless or "nomoving" in self.flags

    @property
    def why_slowed(self) -> str:
        """Why it can go no faster than a walk, or a blank if it can."""
        if self.under("prone"):
            return "is down, and must get up first"
        return "has lost the use of a leg" if self._health.lost("leg") else ""

    @property
    def hindrance(self) -> str:
        """Why it may not attack or cast, such as "is stunned", or a blank if it may."""
        return self._hindrance

    @cached(SHEETS, HEALTH, ONGOING)
    def _hindrance(self) -> str:
        if not self.conscious:
            return "is dead" if self.health.dead else "is unconscious"
        for kind in _HINDRANCES if (running := self.timers.running) else ():
            if kind in running:
                return _HINDRANCES[kind]
        return self.influences.why("no attack") if self.influences.why("no casting") else ""

    @cached(HEALTH, ONGOING)
    def hasted(self) -> bool:
        """Haste that comes late in a round starts with the next."""
        haste = self.health.effect("haste") if self.under("haste") else None
        return (haste is not None and not haste.waits) or "haste" in self.influences.flags

    @property
    def pp_left(self) -> int:
        return self.sheet.pp - self.health.pp_spent

    def can_afford(self, pp: int) -> bool:
        """Whether it has the PP. A sheet with no PP at all is taken not to count them."""
        return not self.sheet.pp or pp <= max(0, self.pp_left)

    @property
    def free_spells(self) -> int:
        """How many more its spell adder will pay for."""
        return max(0, self.bonus_item.adder - self.bonus_item.used) if self.bonus_item else 0

    def cost_of(self, spell: Spell) -> int:
        return 0 if self.free_spells else spell.cost

    def condition(self, *, hits: bool = True) -> Bonus:
        """The modifiers that wounds, fatigue and named effects give to every attack and maneuver."""
        if hits or not charts.spent_penalty(self._health.taken, self.sheet.hits):
            return self._condition
        return self._condition[1:]

    @cached(SHEETS, HEALTH, ONGOING)
    def _condition(self) -> Bonus:
        health, timed = self._health, self.timers
        return adding(
            ("hurt", charts.spent_penalty(health.taken, self.sheet.hits)),
            ("wounds", timed.penalty + (health.lasting_penalty if health.injuries else 0)),
            ("tired", self.tiredness),
            ("momentum", timed.momentum),
            *([(timer.label, timer.value) for timer in health.of("effect")] if timed.effects else ()),
        ) + self.boosts("actions")

    def feet_to(self, other: str) -> int | None:
        hexes = bodies.hexes_between(self.state, self.name, other)
        return None if hexes is None else round(hexes * hex_feet(self.state))

    def feet_from(self, place: Hex) -> int | None:
        token = self.state.all(TOKENS).get(self.name)
        if token is None:
            return None
        grid = scene.scene(self.state).grid
        return round(
            min(grid.distance(each, place) for each in bodies.filled(self.state, self.name))
            * hex_feet(self.state)
        )

    def standing(self, other: str) -> bool:
        """Whether another combatant is in the game, conscious, and there to be fought."""
        if other not in self.state.all(SHEETS):
            return False
        them = type(self)(self.state, other)
        return them.conscious and not (them.member.stance and them.member.peaceful)

    def in_the_way(self) -> dict[Hex, str]:
        """Who else stands on each hex."""
        return bodies.taken(self.state, self.name, lambda other: type(self)(self.state, other).conscious)

    @property
    def steed(self) -> Self:
        """Whose legs it moves on: its mount's, or its own."""
        return (
            type(self)(self.state, mount)
            if self.member.rides and (mount := mount_of(self.state, self.name))
            else self
        )

    @cached(SHEETS, HEALTH, ONGOING)
    def conscious(self) -> bool:
        return not (self._health.dead or self.knocked_out) and self.flags.isdisjoint(("out", "sleep"))

    def likely_target(self) -> str:
        """Whom it fights by default: a preferred foe, one who is attacking it in melee, or the nearest."""
        for known in self.preferred_foes:
            if self.standing(known):
                return known
        assailants = {
            name for name, turn in self.state.all(_TURNS).items() if turn.foe == self.name and turn.in_melee
        }
        foes = bodies.foes(self.state, self.name)
        likeliest = chain(filter(assailants.__contains__, foes) if assailants else (), foes)
        return next(filter(self.standing, likeliest), "")

    def parry_db(self, pool: int, declared: int, *, halved: bool) -> int:
        """The DB from a parry out of `pool` OB. Must parry takes all of it, and a stun allows half."""
        if self.must_parry:
            declared = max(0, pool + self.health.running("must parry")[0].value)
        return min(declared, (pool + 1) // 2 if halved or self.stunned else pool)

    # The round

    def set_turn(self, **fields: object) -> None:
        turn: Any = self.turn
        self.state.put(self.FOLLOWS["turn"], self.name, replace(turn, **fields))

    @property
    def left(self) -> int:
        """The percent of activity that it has not yet spent this round."""
        return max(0, self.allowance - self.turn.used)

    @property
    def late(self) -> bool:
        """Whether half its round is spent, so that a new duration starts with the next round."""
        return self.turn.used > 0 and 2 * self.turn.used >= self.allowance

    @property
    def melee_foe(self) -> str:
        """The foe that it last attacked, if that was in melee."""
        return self.turn.foe if self.turn.in_melee else ""

    @property
    def last_weapon(self) -> str:
        return self.turn.swung[-1] if self.turn.swung else self.turn.wielded

    @property
    def can_act(self) -> bool:
        """Whether it may move or maneuver. For attacks and spells, see `hindrance`."""
        return self.conscious and "helpless" not in self.flags

    @property
    def busy_without_foes(self) -> bool:
        """Whether its orders give it something to do when no foe is left."""
        orders, spells = self.orders, self.sheet.spells
        if orders.action == "cast":
            return orders.spell in spells and spells[orders.spell].kind == "utility"
        return orders.action not in ("attack", "none")

    # What each system has its own rule for

    @property
    @abstractmethod
    def allowance(self) -> int:
        """The percent of activity that it has for the whole round."""

    @property
    @abstractmethod
    def engaged(self) -> bool:
        """Whether a foe who has attacked it in melee is still in reach and will go on."""

    @property
    @abstractmethod
    def knocked_out(self) -> bool:
        """Whether hits or stuns have knocked it out."""

    @property
    @abstractmethod
    def tiredness(self) -> int:
        """The penalty for exhaustion."""

    @property
    @abstractmethod
    def soul_timer(self) -> Timer:
        """The timer that starts when it dies."""

    @property
    @abstractmethod
    def preferred_weapons(self) -> tuple[str, ...]:
        """The last weapon used this round, then the declared one."""

    @property
    @abstractmethod
    def preferred_foes(self) -> tuple[str, ...]:
        """The foes that it would rather fight, the likeliest first."""

    @abstractmethod
    def check_death(self, play: Play) -> None:
        """Kill it, or start it dying, if it has taken too many hits."""

    @abstractmethod
    def spend_on_item(self, play: Play, activity: int) -> None:
        """Spend part of the round on a herb or the like, in place of a main action that no longer fits."""

    @abstractmethod
    def set_initiative(self, total: int) -> None: ...

    def through_armor(self, play: Play, cell: Cell) -> Cell:
        """A cell as the state of its armor changes it. By default, armor changes nothing."""
        return cell

    def dent_armor(self, play: Play, hits: int, cell: Cell) -> None:
        """Damage its armor for a blow. By default, armor takes no damage."""
        return


class _HasView(Protocol):
    view: Callable[[State, str], BaseFighter]


def view_of(play: Play) -> Callable[[State, str], BaseFighter]:
    """The `Fighter` class of the game's system."""
    return cast(_HasView, play.rules).view


def fighter_of(play: Play, name: str) -> BaseFighter:
    """The combatant of that name, as the game's system sees it."""
    return view_of(play)(play.state, play.name(name))


def those_in_time(state: State, view: Callable[[State, str], AnyFighter]) -> list[AnyFighter]:
    """Everyone on whom a round can leave a mark. The dormant, who may be many, are mostly not."""
    members, touched = state.all(ROSTER), {*state.all(HEALTH), *state.all(ONGOING), *state.all(_TURNS)}
    return [
        view(state, name) for name in present(state) if name in touched or members[name].stance != "dormant"
    ]


def hex_feet(state: State) -> float:
    return scene.scene(state).grid.width("ft", HEX_FEET)
