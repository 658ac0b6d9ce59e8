"""What a combatant's effects add to each of Rolemaster's sums. A stat's change works through the others."""

from functools import cache

from rmwidgets._core.clauses import Verb
from rmwidgets._core.modifiers import Bonus, Modifier
from rmwidgets._core.names import fold
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._systems.shared.effects.ongoing import Influences
from rmwidgets._tables.parsing.clause_notation import STATS

_STATS_IN: dict[tuple[Verb, str], str] = {
    ("ob", "melee"): "St/Ag/St",
    ("ob", "missile"): "Ag/St/Ag",
    ("db", ""): "Qu/Qu/Qu",
    ("initiative", ""): "Qu",
    ("rr", "essence"): "Em/Em/Em",
    ("rr", "channeling"): "In/In/In",
    ("rr", "mentalism"): "Pr/Pr/Pr",
    ("rr", "poison"): "Co/Co/Co",
    ("rr", "disease"): "Co/Co/Co",
    ("rr", "fear"): "SD/SD/SD",
}
"""The stats whose bonuses are in each sum, each as often as it counts."""
_SAME_AS = {"Ag": "dexterity", "Re": "intelligence", "In": "power", "Pr": "charisma"}
"""The RuneQuest characteristics that stand for stats."""


@cache
def _stats_in_skills() -> dict[tuple[Verb, str], str]:
    stats = {row["category"]: row["stats"] for row in builtin_csv("characters/categories")}
    return {("skill", fold(row["skill"])): stats[row["category"]] for row in builtin_csv("characters/skills")}


def boosts(influences: Influences, verb: Verb, *only: str) -> Bonus:
    """The modifiers to a sum in general and in the cases named, each on a line of its own."""
    if not influences.modifiers:
        return ()
    table = _stats_in_skills() if verb == "skill" else _STATS_IN
    stats = next(
        (table[verb, case].split("/") for case in ("", *map(fold, only)) if (verb, case) in table), []
    )
    through_stats = (
        Modifier(f"{each.label} ({stat})", each.value * stats.count(stat))
        for stat in dict.fromkeys(stats)
        for each in influences.to("stat", STATS.get(stat, "none"), _SAME_AS.get(stat, ""))
    )
    return (*influences.to(verb, *only), *through_stats)
