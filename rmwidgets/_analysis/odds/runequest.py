"""The exact odds of RuneQuest's rolls, as a GM asks for them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from rmwidgets._analysis.odds import display
from rmwidgets._analysis.odds.display import Chances, OddsDisplay, library_of
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import total
from rmwidgets._core.names import match
from rmwidgets._core.state import State
from rmwidgets._core.validation import Number, Words, check
from rmwidgets._prep.combatant import Combatant
from rmwidgets._systems.runequest import odds, offense
from rmwidgets._systems.runequest.charts import OWN_CHARTS
from rmwidgets._systems.runequest.fighter import fighter
from rmwidgets._systems.runequest.formulas import Level, resistance_chance, tie_break_force
from rmwidgets._systems.runequest.offense import Blow
from rmwidgets._systems.runequest.state import SHEETS, Defense
from rmwidgets._systems.runequest.weapons import default_weapon
from rmwidgets._tables.tables import Tables

if TYPE_CHECKING:
    import pandas as pd


class _Roll(Struct):
    skill: Number
    against: Number | None


class _Blow(Struct):
    weapon: Words | None
    mod: Number
    defense: Defense | None


def skill_odds(skill: int, *, against: int | None = None) -> Chances:
    """The chance of each level of success. `against` another's skill: "wins", "loses" and "nobody wins"."""
    asked = check({"skill": skill, "against": against}, _Roll, "Odds")
    if asked.against is None:
        levels = {str(level): odds.levels(asked.skill).get(level, 0.0) for level in Level}
        successes = [str(each) for each in Level if each >= Level.SUCCESS]
        return Chances(f"Skill {asked.skill}%", levels, successes)
    tie = resistance_chance(tie_break_force(asked.skill), tie_break_force(asked.against))
    results = odds.contest(asked.skill, asked.against, tie)
    return Chances(f"Skill {asked.skill}% against {asked.against}%", results, ("wins",))


class BlowOdds(OddsDisplay):
    """What `attack_odds` returns.

    Attributes:
        p_fumble: The attack roll fumbles.
        p_hit: The blow lands, though a parry or armor may take all its damage.
        p_critical: It lands as a critical.
        p_down: The target is out of the fight, alive or dead.
        p_kill: The target is dead.
        mean_hits: The damage that gets through, with misses as 0.
    """

    def __init__(self, state: State, blow: Blow, skill: int, defense: Defense | None, title: str) -> None:
        self._state, self._blow, self._about = state, blow, title
        self._strikes = list(odds.strikes(state, blow, skill, defense, None))
        found = odds.summary(state, blow, self._strikes)
        self.p_fumble, self.p_hit, self.p_critical, self.p_down, self.p_kill, self.mean_hits = found

    def to_pandas(self) -> "pd.DataFrame":
        """The whole distribution: a row for each distinct outcome, with its chance in `p`."""
        import pandas as pd

        return pd.DataFrame(display.merged(self._outcomes()))

    def _outcomes(self) -> Iterator[tuple[dict[str, Any], float]]:
        for chance, level, location, absorbed in self._strikes:
            for damage, share in (odds.damages(self._blow, level) if location else {0: 1.0}).items():
                hits, foe = max(0, damage - absorbed), self._blow.target
                if location:
                    foe = odds.after_wound(self._state, foe, location, hits)
                row = {"level": str(level), "location": location or "", "hits": hits}
                yield row | {"down": not foe.standing, "dead": not foe.alive}, chance * share

    @property
    def _title(self) -> str:
        return self._about

    @property
    def _rows(self) -> list[dict[str, str]]:
        return display.in_a_row(self, "fumble", "hit", "critical", "down", "kill")


def attack_odds(
    attacker: Combatant,
    target: Combatant,
    weapon: str | None = None,
    *,
    mod: int = 0,
    defense: str | None = None,
    tables: Tables | None = None,
) -> BlowOdds:
    """The exact odds of one blow from the front, through the defense, the location, armor and damage.

    Args:
        attacker: A RuneQuest combatant or character.
        target: Another, unhurt.
        weapon: One of the attacker's attacks. By default the first that suits.
        mod: Added to its skill.
        defense: "parry", "dodge" or "none". By default the target's better.
        tables: Your own charts.
    """
    asked = check({"weapon": weapon, "mod": mod, "defense": defense}, _Blow, "Odds")
    state = State()
    state.put(OWN_CHARTS, "", library_of(tables).charts)
    # They are kept by role, since the two may have the same name.
    for role, who in (("The attacker", attacker), ("The target", target)):
        if not (isinstance(who, Combatant) and who._system == "runequest"):
            raise RulesError(f"{role} must be a Combatant with system='runequest', not {who!r:.60}.")
        state.put(SHEETS, role, who._sheet)
        fighter(state, role).body.check_gear()
    me, foe = fighter(state, "The attacker"), fighter(state, "The target")
    if asked.weapon:
        held = me.body.all_weapons[match(asked.weapon, me.body.all_weapons, f"attack of {attacker.name}")]
    elif usual := default_weapon(state, me, foe.name):
        held = usual
    else:
        raise RulesError(f"{attacker.name} has no attacks.")
    blow = offense.blow(state, me, foe, held)
    skill = total(offense.to_hit(blow)) + asked.mod
    title = f"{attacker.name}'s {held.weapon} at {skill}% against {target.name}"
    return BlowOdds(state, blow, skill, asked.defense, title)
