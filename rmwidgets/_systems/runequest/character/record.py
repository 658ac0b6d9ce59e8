"""A full character's record, the totals that follow from it, and generated NPCs."""

from collections.abc import Mapping
from random import Random
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from rmwidgets._core import errors
from rmwidgets._core.dice import formula, nearest
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import Bonus, Modifier, total
from rmwidgets._core.names import find, match, unknown
from rmwidgets._core.state import Part
from rmwidgets._core.validation import Count, Name, Words, check, plain
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._systems.runequest import formulas
from rmwidgets._systems.runequest.body import Body
from rmwidgets._systems.runequest.charts import load_charts
from rmwidgets._systems.runequest.formulas import CHARACTERISTICS, PHYSICAL, Characteristic, short
from rmwidgets._systems.runequest.state import Numbers, Score, Sheet, check_dice, spelled_out
from rmwidgets._systems.shared.things import Thing, check_notation
from rmwidgets._tables.lists.reading import built_in

Amount = Annotated[float, Meta(ge=0, le=100_000)]
_FEW = Meta(max_length=500)
_NPC_SKILLS = 6
_POUNDS_PER_ENC = 2.2


class Record(Numbers, Struct, frozen=True, omit_defaults=True):
    """A full character, whose skills are bases. `dice` replace the species', and `original` were rolled.

    A bare number in `gear` is ENC. `hours` are the training hours put in towards the next roll of each skill.
    """

    species: Name = "human"
    dice: dict[Characteristic, Name] = {}
    original: dict[Characteristic, Score] = {}
    gear: Annotated[dict[Name, Amount | Thing], _FEW] = {}
    checks: tuple[Name, ...] = ()
    hours: dict[Name, Annotated[float, Meta(ge=0)]] = {}
    power_rolls: Count = 0
    spirits: Count = 0
    shaman: bool = False
    notes: Words = ""


RECORDS = Part("character", Record, travels=True, remembered=True)


def species() -> dict[str, dict[str, str]]:
    return {row["species"]: row for row in builtin_csv("runequest/species")}


def read(name: str, fields: Mapping[str, Any]) -> Record:
    """A record from typed fields. "STR" may stand for "strength", and an unknown species needs `dice`."""
    spelled = {formulas.find_characteristic(str(field)) or field: value for field, value in fields.items()}
    record = check(spelled_out(spelled, name, "gear"), Record, name)
    check_notation(name, {item: each for item, each in record.gear.items() if isinstance(each, Thing)})
    check_dice(name, record)
    with errors.at(name):
        for dice in record.dice.values():
            formula(dice)
        known = find(record.species, species())
        if not (known or record.dice):
            raise RulesError(f"{unknown(record.species, species(), 'species')} For another, give its dice.")
    return replace(record, species=known or record.species)


def dice_of(record: Record, characteristic: Characteristic) -> str:
    usual = species().get(record.species, species()["human"])
    return record.dice.get(characteristic) or usual[characteristic]


def maximum(record: Record, characteristic: Characteristic) -> int:
    return formulas.species_maximum(dice_of(record, characteristic))


def training_limit(record: Record, characteristic: Characteristic) -> int:
    """STR and CON also stop at the highest of the original STR, CON and SIZ."""
    if characteristic not in ("strength", "constitution"):
        return maximum(record, characteristic)
    build: tuple[Characteristic, ...] = ("strength", "constitution", "size")
    highest: int = max(record.original.get(each, getattr(record, each)) for each in build)
    return min(highest, maximum(record, characteristic))


def enc_of(item: str, entry: float | Thing) -> float:
    """A thing's weight is in pounds, its own or the price list's."""
    if not isinstance(entry, Thing):
        return entry
    row = built_in().item(item)
    pounds = (row and row.weight) or 0 if entry.weight is None else entry.weight
    return 0 if entry.dropped else round(pounds * entry.count / _POUNDS_PER_ENC, 2)


def numbers(record: Record) -> dict[str, Any]:
    own: dict[str, Any] = {field: getattr(record, field) for field in Numbers.__struct_fields__}
    own["enc"] += nearest(sum(enc_of(item, each) for item, each in record.gear.items()))
    line: dict[str, Any] = plain(Sheet(**own, bases=True, race=record.species))
    return line


def _body(record: Record) -> Body:
    return Body(check(numbers(record), Sheet, "character"), load_charts())


def attributes(body: Body) -> dict[str, Bonus]:
    """The totals that are not skills, each with its arithmetic."""
    sheet = body.sheet

    def one(label: str, value: int, *, given: object = None) -> Bonus:
        return (Modifier(f"{label}:" if given is None else "as set:", value),)

    legs = 3 if sheet.quadruped else 5
    return {
        "hits": one(
            f"(CON {sheet.constitution} + SIZ {sheet.size}) / 2", body.hit_points, given=sheet.hit_points
        ),
        "MP": (Modifier("POW", sheet.power),),
        "MV": one(f"(SIZ {sheet.size} + DEX {sheet.dexterity}) / {legs}", body.move, given=sheet.move),
        "DEX SR": one(f"DEX {sheet.dexterity}", body.dex_rank),
        "melee SR": (Modifier("DEX SR", body.dex_rank), Modifier("SIZ SR", body.melee_rank - body.dex_rank)),
        "ENC": (Modifier("carried", sheet.enc),),
        "lift": (Modifier("STR", sheet.strength),),
        "bound spirits": one(f"CHA {sheet.charisma} / 2", formulas.bound_spirits(sheet.charisma)),
    } | {each: one(formulas.modifier_in_words(each), value) for each, value in body.modifiers.items()}


def totals(record: Record) -> dict[str, int]:
    body = _body(record)
    found = {short(each): score for each, score in body.scores.items()}
    found |= {label: total(bonus) for label, bonus in attributes(body).items()}
    return found | {name: total(body.chance(body.skill(name))) for name in body.skill_names()}


def explain(record: Record, name: str) -> tuple[str, Bonus, int]:
    body = _body(record)
    known = attributes(body)
    if characteristic := formulas.find_characteristic(name):
        label = short(characteristic)
        bonus: Bonus = (Modifier(label, body.scores[characteristic]),)
    elif label := find({"hp": "hits", "move": "MV"}.get(name.lower(), name), known) or "":
        bonus = known[label]
    elif skill := body.find_skill(name):
        label, bonus = skill.name, body.chance(skill)
    else:
        raise unknown(name, [*known, *CHARACTERISTICS, *body.skill_names()], "total")
    return label, bonus, total(bonus)


def objections(record: Record) -> list[str]:
    found = []
    for each in CHARACTERISTICS:
        score, limit = getattr(record, each), maximum(record, each)
        if each in PHYSICAL and score > 2 * record.original.get(each, score):
            found.append(f"{short(each)} {score} is more than twice the original {record.original[each]}.")
        elif each in PHYSICAL and score > limit:
            found.append(f"{short(each)} {score} is above the species maximum of {limit}, which takes magic.")
    if record.spirits > (limit := formulas.bound_spirits(record.charisma)) and not record.shaman:
        found.append(f"CHA {record.charisma} binds at most {limit} spirits, not {record.spirits}.")
    return found


class _NpcOptions(Struct):
    species: Name = "human"
    skill: Count = 50
    weapon: Name = "broadsword"
    shield: Words = ""
    armor: Count | Words = "stiff leather"


def npc(name: str, options: Mapping[str, Any], random: Random) -> Record:
    """Rolled characteristics, a weapon at that `skill`, and a few other skills not far below it."""
    asked, charts = check(options, _NpcOptions, name), load_charts()
    record = Record(species=match(asked.species, species(), "species"))
    scores = {}
    for each in CHARACTERISTICS:
        dice = formula(dice_of(record, each))
        scores[each] = max(1, dice.constant + sum(sign * die.throw(random) for sign, die in dice.dice))
    usual = [
        row for row in charts.skills.values() if row.base and row.category != "magic" and row.skill != "dodge"
    ]
    skills = {
        row.skill: max(row.base, asked.skill - random.randint(0, 25))
        for row in random.sample(usual, _NPC_SKILLS)
    }
    fields = asdict(record) | {str(each): score for each, score in scores.items()}
    fields |= {"original": scores, "armor": asked.armor, "shield": asked.shield, "skills": skills}
    fields |= {"attacks": {asked.weapon: asked.skill}, "parry": asked.skill if asked.shield else None}
    return read(name, fields | {"dodge": max(charts.skills["dodge"].base, asked.skill - 20)})
