"""What a blow or a contest comes to, given its dice. Play and the odds both ask here."""

from rmwidgets._core.dice import nearest
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._systems.runequest.fighter import Fighter
from rmwidgets._systems.runequest.formulas import Level
from rmwidgets._systems.runequest.offense import Answer
from rmwidgets._tables.readers.runequest_charts import Location


def allowed(answers: dict[str, Answer]) -> list[str]:
    """The answers that the rules allow, the better first."""
    return [name for name, each in answers.items() if not each.objection]


def declared(target: Fighter, options: list[str]) -> str | None:
    """The answer that its intent names, if that is open to it."""
    return target.intent.defense if target.intent.defense in (*options, "none") else None


def damage(level: Level, rolled: int, bonus: int, share: int) -> Bonus:
    """A special doubles the weapon's damage. Of the damage `bonus`, `share` percent counts."""
    counted = total((Modifier("", bonus), Modifier("", share, "scale")))
    return (
        Modifier("full damage" if level is Level.CRITICAL else "damage", rolled),
        *adding(
            ("special", rolled * (level is Level.SPECIAL)),
            ("bonus" if share == 100 else "half bonus", counted),
        ),
    )


def absorbed(target: Fighter, level: Level, location: Location, blocked: int) -> Bonus:
    """What a parry and armor take from a blow. A critical ignores armor."""
    armor = () if level is Level.CRITICAL else target.armor(location)
    return adding(("parried", -blocked), *((each.label, -each.value) for each in armor))


def standing(level: Level, roll: int) -> tuple[int, ...]:
    """In a contest the higher wins, and equals are a dead heat. A failure has none, and cannot win."""
    return (level, roll) if level >= Level.SUCCESS else ()


def tie_force(chance: int) -> int:
    """What a skill is worth in the resistance roll that settles a dead heat."""
    return max(0, nearest(chance / 10))
