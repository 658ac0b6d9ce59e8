"""What follows an attack roll, whether of a weapon or a spell: the cell, its harm, or a fumble."""

from msgspec.structs import replace

from rmwidgets._core.cards import plural
from rmwidgets._core.dice import Roll
from rmwidgets._core.effects import Cell, Critical, Effects, Weapon
from rmwidgets._core.modifiers import Bonus, as_additions, total
from rmwidgets._core.roster import ROSTER, reveal
from rmwidgets._core.steps import Play
from rmwidgets._systems.rolemaster import attack_tables, criticals, harm
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.sheet import Attack


def read(
    play: Play,
    key: str,
    table: str,
    roll: Roll,
    ob: Bonus,
    db: Bonus,
    at: int | str,
    typed: str = "",
    fumble: int | None = None,
) -> Cell:
    """Add up an attack and find its cell, unless the GM has `typed` one."""
    modified = roll.total + total(ob) - total(db)
    if not play.told:
        return attack_tables.read_attack(play, key, table, roll.natural, modified, at, fumble)[1]
    weapon = attack_tables.weapon_of(attack_tables.library(play), table)
    against = [replace(step, value=-step.value, was=step.was and -step.was) for step in db]
    play.facts.setdefault("modifiers", [*as_additions(ob), *against])
    if typed:
        counted, cell = modified, attack_tables.typed_cell(typed, weapon, at)
        play.warn(f"The GM reads the result as {cell}.")
    else:
        counted, cell = attack_tables.read_attack(play, key, table, roll.natural, modified, at, fumble)
    if counted == modified:
        arithmetic = f"{roll} {total(ob):+} {-total(db):+} = {modified}"
    else:
        arithmetic = f"{counted} unmodified"
    play.say("roll", f"{arithmetic}: {cell}", f"{weapon.name} table ({cell.source or 'none'})")
    for fact, value in (("total", counted), ("cell", str(cell)), ("source", cell.source)):
        play.facts.setdefault(fact, value)
    return cell


def land(
    play: Play, key: str, me: BaseFighter, foe: BaseFighter, cell: Cell, attack: Attack, *, spell: bool
) -> str:
    """Deal a cell's hits and criticals. Returns what happened, in a few words."""
    before, was_conscious, cell = foe.health, foe.conscious, foe.through_armor(play, cell)
    if cell.hits:
        play.say("effect", f"{foe.name}: {plural(cell.hits, 'hit')}")
    dealt = criticals.dealt_by(play, key, cell, me.name, foe.name, attack, spell=spell, holy=me.HOLY_TWICE)
    if cell.hits:
        harm.inflict(play, foe, Effects(hits=cell.hits))
    for result in dealt:
        harm.suffer(play, foe, result, me, key)
    hits = foe.health.taken - before.taken
    foe.dent_armor(play, hits, cell)
    if hits and not spell and play.state[ROSTER, me.name].ours:
        reveal(play.state, foe.name)
    play.facts.setdefault("criticals", []).extend(dealt)
    if not play.told:
        return ""
    play.facts["hits"] = play.facts.get("hits", 0) + hits
    play.facts.setdefault("blows", []).append({"target": foe.name, "cell": str(cell), "hits": hits})

    words = [plural(hits, "hit")] if hits else []
    words += map(_in_short, dealt)
    if foe.health.dead and not before.dead:
        words.append("dead")
    elif was_conscious and not foe.conscious:
        words.append("down")
    return ", ".join(words) or "miss"


def _in_short(critical: Critical) -> str:
    lettered = len(critical.column) == 1
    return f"{critical.column} {critical.table}" if lettered else f"{critical.table} critical"


def fumble(play: Play, me: BaseFighter, weapon: Weapon, column: str, mod: int = 0) -> Effects:
    """A fumble or a spell's failure, which lands on whoever made it."""
    play.outcome = play.outcome or ("spell failure" if weapon.kind in attack_tables.SPELL_KINDS else "fumble")
    result = criticals.mishap(play, weapon, me.name, column, mod)
    harm.suffer(play, me, result, me, "fumble")
    return result.effects


def fumble_column(me: BaseFighter, weapon: Weapon, *, thrown: bool) -> str:
    if weapon.kind in ("natural", "missile", *attack_tables.SPELL_KINDS):
        return weapon.fumble_column
    return "thrown" if thrown else "mounted" if me.under("mounted") else weapon.fumble_column
