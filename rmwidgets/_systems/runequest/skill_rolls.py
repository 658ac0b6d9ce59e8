"""Rolling d100 against a chance, and the experience checks that a success earns."""

from collections.abc import Callable
from typing import NamedTuple

from rmwidgets._core.dice import D100
from rmwidgets._core.modifiers import Bonus, Modifier, as_additions, total
from rmwidgets._core.names import find
from rmwidgets._core.steps import Play
from rmwidgets._systems.runequest import formulas, odds, switches
from rmwidgets._systems.runequest.body import Skill
from rmwidgets._systems.runequest.character.record import RECORDS
from rmwidgets._systems.runequest.charts import charts
from rmwidgets._systems.runequest.formulas import STUDIED, Level, level_of
from rmwidgets._systems.shared.rolling import steady_sum


class SkillRoll(NamedTuple):
    roll: int
    level: Level
    chance: int

    @property
    def passed(self) -> bool:
        return self.level >= Level.SUCCESS


def skill_roll(
    play: Play,
    key: str,
    chance: Bonus,
    label: str,
    who: str,
    mod: int | None = None,
    odds_for: Callable[[int], dict[str, float]] = odds.of_skill_roll,
) -> SkillRoll:
    """Roll against a chance and show it on the card. `odds_for` gives the odds to show beforehand."""
    chance = steady_sum(play, key, chance, mod, label if play.has_sum else "")
    percent = total(chance)
    roll = play.roll(key, D100, label, who, odds=lambda: odds_for(percent)).total
    level = level_of(roll, percent)
    play.say("roll", f"{roll} against {percent}%: {level}", label)
    play.facts.add_table_roll(roll, as_additions(chance), str(level))
    return SkillRoll(roll, level, percent)


def resistance_terms(play: Play, active: tuple[str, int], passive: tuple[str, int]) -> Bonus:
    """The chance that one labelled force overcomes another."""
    label = f"{active[0]} {active[1]} against {passive[0]} {passive[1]}"
    if switches.RATIO.on(play.state):
        return (Modifier(f"{label}:", formulas.resistance_chance(active[1], passive[1], ratio=True)),)
    per_point = charts(play.state).customs["resistance per point"]
    return Modifier("even", 50), Modifier(label, per_point * (active[1] - passive[1]))


def earn_check(play: Play, name: str, skill: Skill, *, ruled: bool | None = None) -> None:
    """Give a full character an experience check. `ruled` is the GM's word on whether this use counts."""
    record = play.state.all(RECORDS).get(name)
    if record is None or find(skill.name, record.checks):
        return
    learns = skill.category not in STUDIED or switches.INSIGHT.on(play.state)
    if ruled or (ruled is None and learns and switches.CHECKS.on(play.state)):
        play.state.update(RECORDS, name, checks=(*record.checks, skill.name))
        play.say("note", f"{name} earns a check in {skill.name}.")


def earn_power_roll(play: Play, name: str) -> None:
    if record := play.state.all(RECORDS).get(name):
        play.state.update(RECORDS, name, power_rolls=record.power_rolls + 1)
        play.say("note", f"{name} earns a POW gain roll.")


def labeled_for(name: str, bonus: Bonus) -> Bonus:
    """The bonus with a name before each label, so that the GM can override either side of an opposed roll."""
    return tuple(Modifier(f"{name}'s {each.label}", each.value, each.op) for each in bonus)
