"""The GM's edits to a stat line or a character's record."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, fold
from rmwidgets._core.state import Part
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name, Number, check, plain
from rmwidgets._systems.runequest.character.record import RECORDS, Record
from rmwidgets._systems.runequest.fighter import fighter
from rmwidgets._systems.runequest.formulas import find_characteristic
from rmwidgets._systems.runequest.harm import reporting
from rmwidgets._systems.runequest.skill_rolls import earn_check, earn_power_roll
from rmwidgets._systems.runequest.state import LOCATIONS, MAGIC, SHEETS, WOUNDS, Wounds
from rmwidgets._systems.shared import arrivals, characters


class _Magic(Struct):
    mp: Number


def _sets_armor_by_location(paths: dict[str, Any]) -> bool:
    return any(fold(path).startswith("armor.") for path in paths)


def _spread_armor(play: Play, part: Part[Any], name: str, paths: dict[str, Any]) -> None:
    """Armor that is the same all over is written out by location before one location is changed."""
    worn = play.state[part, name].armor
    if not isinstance(worn, dict) and _sets_armor_by_location(paths):
        play.state.update(part, name, armor=dict.fromkeys(LOCATIONS, worn))


def _expand_paths(paths: dict[str, Any]) -> dict[str, Any]:
    spelled = {find_characteristic(path) or path: value for path, value in paths.items()}
    if isinstance(spelled.get("armor"), int | str) and _sets_armor_by_location(paths):
        spelled["armor"] = dict.fromkeys(LOCATIONS, spelled["armor"])
    return spelled


def revise(play: Play, *, name: Name, fields: dict[str, Any]) -> None:
    name = play.name(name)
    characters.record(play, name)
    for part in (RECORDS, SHEETS):
        _spread_armor(play, part, name, fields)
    characters.revise(play, name=name, fields=_expand_paths(fields))
    fighter(play.state, name).body.check_gear()


def edit(play: Play, *, name: Name, numbers: dict[str, Any]) -> None:
    """Set numbers of the sheet, the damage in any location, `general` damage or `mp`."""
    state, name, numbers = play.state, play.name(name), _expand_paths(numbers)
    recorded = Record.__struct_fields__ if name in state.all(RECORDS) else ()
    if own := {path: value for path, value in numbers.items() if find(path.split(".")[0], recorded)}:
        revise(play, name=name, fields=own)
        numbers = {path: value for path, value in numbers.items() if path not in own}
        if not numbers:
            return
    me = fighter(state, name)
    _spread_armor(play, SHEETS, name, numbers)
    now = {"general": me.wounds.general} | {each: me.wounds.at.get(each, 0) for each in LOCATIONS}
    with reporting(play, name):
        changed = arrivals.edit(play, name, numbers, now | {"mp": me.magic_points})
        if "mp" in changed:
            left = check({"mp": changed.pop("mp") or 0}, _Magic, name).mp
            state.update(MAGIC, name, spent=fighter(state, name).sheet.power - left)
        damage = now | changed
        edited = {"general": damage.pop("general") or 0, "at": {each: n for each, n in damage.items() if n}}
        state.put(WOUNDS, name, replace(check(edited, Wounds, name), mending=me.wounds.mending))
    fighter(state, name).body.check_gear()


def enter(
    play: Play,
    *,
    name: Name,
    under: Literal["attacks", "skills", "spells", "gear", "checks"],
    entry: dict[str, Any],
) -> None:
    """Add to a list on the sheet. A skill that is not given starts at its base."""
    figures = {field: value for field, value in entry.items() if value not in (None, "")}
    label = str(figures.pop("name", "")).strip()
    if not label:
        raise RulesError("Give it a name.")
    if under == "checks":
        _grant_check(play, play.name(name), label)
        return
    # Whatever the form does not ask for stays as it was.
    listed = plain(play.state[SHEETS, play.name(name)]).get(under, {})
    if isinstance(before := listed.get(find(label, listed)), dict):
        figures = before | figures
    value: Any = figures
    if under == "gear":
        value = figures.get("enc", 0)
    elif under != "spells":
        known = fighter(play.state, play.name(name)).body.find_skill(label)
        figures.setdefault("skill", known.base if known else 0)
        value = figures["skill"] if len(figures) == 1 else figures
    edit(play, name=name, numbers={f"{under}.{label}": value})


def _grant_check(play: Play, name: str, what: str) -> None:
    characters.record(play, name)
    play.title, play.outcome = f"{name}'s checks", what
    if find_characteristic(what) == "power":
        earn_power_roll(play, name)
    else:
        earn_check(play, name, fighter(play.state, name).body.skill(what), ruled=True)
