"""One combatant as the RuneQuest rules see it: its sheet, wounds, effects, intent and turn together."""

from functools import cached_property, lru_cache
from typing import Any

from msgspec.structs import replace

from rmwidgets._core.caching import Keyed, by_identity, cached
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.names import find, fold
from rmwidgets._core.state import State
from rmwidgets._systems.runequest import switches
from rmwidgets._systems.runequest.body import Body, Skill
from rmwidgets._systems.runequest.charts import charts
from rmwidgets._systems.runequest.state import (
    EFFECTS,
    INTENTS,
    LOCATIONS,
    MAGIC,
    SHEETS,
    SPELLBOOK,
    TURNS,
    WOUNDS,
    Effect,
    Intent,
    Magic,
    Turn,
    Wounds,
)
from rmwidgets._systems.shared.effects.ongoing import ONGOING, Ongoing, influences
from rmwidgets._systems.shared.equipping import LACKING
from rmwidgets._tables.readers.runequest_charts import Location, WeaponRow

VITAL = ("head", "chest", "abdomen")
CRAWL = 1
_CHARACTERISTIC_FOR = {
    **dict.fromkeys(("agility", "quickness"), "dexterity"),
    **dict.fromkeys(("memory", "reasoning"), "intelligence"),
    **dict.fromkeys(("empathy", "intuition", "selfdiscipline"), "power"),
    "presence": "charisma",
}
"""What an effect on one of Rolemaster's stats changes here."""


class Fighter:
    """A snapshot of a combatant. After changing the state, call `fighter` again for a new one."""

    def __init__(
        self,
        name: str,
        body: Body,
        wounds: Wounds,
        magic: Magic,
        effects: dict[str, Effect],
        intent: Intent,
        turn: Turn,
        severe: bool,
        ongoing: tuple[Ongoing, ...],
        lacking: dict[str, str],
    ) -> None:
        self.ongoing, self.lacking = ongoing, lacking
        self.influences = influences(ongoing, "runequest")
        self.name, self.body, self.sheet, self.charts = name, body, body.sheet, body.charts
        self.wounds, self.effects, self.intent, self.turn = wounds, effects, intent, turn
        self.magic_points = body.sheet.power - magic.spent
        self.heroic = self.under("heroic")
        hurt = [each for each in LOCATIONS if each in wounds.at] if wounds.at else []
        self.disabled: list[Location] = [each for each in hurt if wounds.at[each] >= body.points[each]]
        ruined = [each for each in self.disabled if severe and wounds.at[each] >= 2 * body.points[each]]
        self.alive = wounds.total < 2 * body.hit_points and not any(each in VITAL for each in ruined)
        self.unconscious = wounds.total >= body.hit_points or "head" in self.disabled
        self.incapacitated = bool(ruined) or any(each in VITAL for each in self.disabled)
        felled = (self.unconscious or self.incapacitated) and not self.heroic
        self.standing = self.alive and not (felled or self.under("sleep") or self.under("out"))

    def under(self, effect: str) -> bool:
        """Whether it has this named effect, or the flag of a condition."""
        named = bool(self.effects) and find(effect, self.effects) is not None
        return named or (bool(self.ongoing) and fold(effect) in self.influences.flags)

    def can_use(self, limb: Location) -> bool:
        return self.heroic or limb not in self.disabled

    @property
    def lame(self) -> bool:
        """Whether it cannot stand. A quadruped's arms are its forelegs, and it stands on any three legs."""
        limbs = [each for each in self.disabled if each not in VITAL and not self.heroic]
        return len(limbs) > 1 if self.sheet.quadruped else any(each.endswith("leg") for each in limbs)

    @property
    def prone(self) -> bool:
        return self.lame or self.under("prone")

    @property
    def move(self) -> int:
        if self.under("no moving"):
            return 0
        rate = total(
            (Modifier("MV", self.body.move), *self.influences.to("move"), *self.influences.to("pace"))
        )
        return max(0, min(CRAWL, rate) if self.prone else rate)

    @property
    def ready(self) -> bool:
        return self.standing and not (self.under("surprised") or self.under("helpless"))

    def chance(self, skill: Skill) -> Bonus:
        if not self.ongoing:
            return (*self.body.chance(skill), *self.effect_bonus)
        general = () if skill.name in self.body.all_weapons else self.influences.to("maneuvers")
        return (
            *self.body.chance(skill),
            *self.effect_bonus,
            *general,
            *self.influences.to("skill", skill.name),
        )

    @cached_property
    def effect_bonus(self) -> Bonus:
        """What its effects add to every skill."""
        felt = {name: each for name, each in self.effects.items() if not self.heroic or "fatigue" not in name}
        return adding(*((name, each.bonus) for name, each in felt.items())) + self.influences.to("actions")

    def armor(self, location: Location) -> Bonus:
        magical = ((name, each.armor) for name, each in self.effects.items())
        return adding(("armor", self.body.armor(location)), *magical) + self.influences.to("armor")

    # Weapons

    def why_unusable(self, weapon: WeaponRow) -> str:
        """Why it cannot use a weapon, if it cannot."""
        if weapon.weapon in self.lacking:
            return f"has no {self.lacking[weapon.weapon]} left" if weapon.kind == "missile" else "is gone"
        for state in ("broken", "dropped", "reloading") if self.effects else ():
            if self.under(f"{state} {weapon.weapon}"):
                return f"is {state}"
        if weapon.hands and weapon.kind != "shield" and self.under("disarmed"):
            return "is dropped"
        if not self.disabled or self.sheet.quadruped:
            return ""
        arms = self.can_use("left arm") + self.can_use("right arm")
        if weapon.kind == "shield":
            # The good arm takes over the weapon.
            return "" if arms == 2 else "needs a good arm"
        return "" if arms >= weapon.hands else "needs both arms" if arms else "needs a good arm"

    def off_hand(self, weapon: WeaponRow) -> bool:
        one_handed = weapon.hands == 1 and weapon.kind != "shield"
        return one_handed and not self.sheet.quadruped and not self.can_use("right arm")

    @cached_property
    def usable(self) -> list[WeaponRow]:
        """Its attacks that are fit for use, the declared one first."""
        arms = self.body.all_weapons.values() if self.sheet.attacks else ()
        weapons = [each for each in arms if not self.why_unusable(each)]
        return sorted(weapons, key=lambda each: each.weapon != self.intent.weapon)

    # The round's actions

    @property
    def action_split(self) -> tuple[int, int]:
        """How many blows and defenses its intent gives it."""
        actions = self.sheet.actions
        match self.intent.style:
            case "attack and defend":
                return max(1, actions - 1), 1
            case "all-out attack":
                return actions, 0
            case "attack only":
                return 1, 0
            case "all-out defense":
                return 0, actions
        return 0, 1

    @property
    def blows_left(self) -> int:
        return 0 if self.turn.passed else max(0, self.action_split[0] - self.turn.blows)

    @property
    def spell(self) -> str:
        """The spell that it means to cast, while it has the points."""
        name = self.intent.spell
        return name if name in self.sheet.spells and self.body.spell(name).points <= self.magic_points else ""


def fighter(state: State, name: str) -> Fighter:
    known = _cache(state)
    return known.get(name) or known.setdefault(name, _fighter(state, name))


@cached()
def _cache(_state: State) -> dict[str, Fighter]:
    return {}


def _fighter(state: State, name: str) -> Fighter:
    """Reuse the last `Fighter` while the combatant's values are the same objects, as most are."""
    fixed = (
        state[SHEETS, name],
        charts(state),
        state[EFFECTS, name],
        state[ONGOING, name],
        state.all(SPELLBOOK).get(name),
        state[LACKING, name],
    )
    changing = (state[WOUNDS, name], state[MAGIC, name], state[INTENTS, name], state[TURNS, name])
    return _build(name, by_identity(*fixed), by_identity(*changing), switches.SEVERE.on(state))


@lru_cache(maxsize=256)
def _build(name: str, fixed: Keyed[Any], changing: Keyed[Any], severe: bool) -> Fighter:
    wounds, magic, intent, turn = changing.value
    return Fighter(
        name,
        _body(fixed),
        wounds,
        magic,
        fixed.value[2],
        intent,
        turn,
        severe,
        fixed.value[3],
        fixed.value[5],
    )


def as_attacker(state: State, name: str) -> Fighter:
    """The combatant as it makes its next attack, ignoring any wound from a simultaneous blow."""
    me = fighter(state, name)
    if (before := me.turn.poised) is None:
        return me
    magic, severe = state[MAGIC, name], switches.SEVERE.on(state)
    return Fighter(
        name,
        me.body,
        before.wounds,
        magic,
        before.effects,
        me.intent,
        me.turn,
        severe,
        me.ongoing,
        me.lacking,
    )


@lru_cache(maxsize=256)
def _body(fixed: Keyed[Any]) -> Body:
    sheet, tables, effects, ongoing, spellbook, _ = fixed.value
    if spellbook:
        sheet = replace(sheet, spells=spellbook)
    raised: dict[str, int] = {}
    for effect in effects.values():
        for name, points in effect.raises.items():
            raised[name] = raised.get(name, getattr(sheet, name)) + points
    for (verb, stat), bonus in influences(ongoing, "runequest").modifiers.items():
        if verb == "stat":
            name = _CHARACTERISTIC_FOR.get(stat, stat)
            raised[name] = raised.get(name, getattr(sheet, name)) + total(bonus)
    return Body(replace(sheet, **{name: max(1, score) for name, score in raised.items()}), tables)


def standing(state: State, name: str) -> bool:
    return name in state.all(SHEETS) and fighter(state, name).standing
