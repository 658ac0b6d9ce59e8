"""What follows an attack roll, whether of a weapon or a spell: the cell, its harm, or a fumble."""

from msgspec.structs import replace

from rmwidgets._core.cards import plural
from rmwidgets._core.dice import Roll
from rmwidgets._core.facts import Landing
from rmwidgets._core.modifiers import Bonus, Modifier, as_additions, total
from rmwidgets._core.roster import reveal
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Cell, Critical, Effects, Weapon
from rmwidgets._systems.rolemaster import attack_tables, criticals, harm
from rmwidgets._systems.rolemaster.defense import hit_modifiers
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.sheet import Attack


def read_cell(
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
    """Add up an attack roll and find its cell, unless the GM has `typed` one."""
    modified = roll.total + total(ob) - total(db)
    counted, cell = attack_tables.attack_cell(play.tables, table, roll.natural, modified, at, fumble)
    if not (play.narrated or cell.doubt):
        return cell
    weapon = attack_tables.weapon_of(play.tables, table)
    against = (replace(step, value=-step.value, was=step.was and -step.was) for step in db)
    modifiers = (*as_additions(ob), *against)
    if typed:
        counted, cell = modified, attack_tables.typed_cell(typed, weapon, at)
        play.warn(f"The GM reads the result as {cell}.")
    elif cell.doubt:
        play.facts.add_roll(counted, modifiers)
        cell = attack_tables.ask_for_cell(play, key, table, counted, at, cell)
    if counted == modified:
        arithmetic = f"{roll} {total(ob):+} {-total(db):+} = {modified}"
    else:
        arithmetic = f"{counted} unmodified"
    play.say("roll", f"{arithmetic}: {cell}", f"{weapon.name} table ({cell.source or 'none'})")
    play.facts.add_table_roll(counted, modifiers, str(cell), cell.source)
    return cell


def apply_cell(
    play: Play, key: str, me: BaseFighter | None, foe: BaseFighter, cell: Cell, attack: Attack, family: str
) -> tuple[str, list[Critical]]:
    """Deal a cell's hits and criticals. Returns a summary, which is blank for a miss, and the criticals.

    A hazard has no attacker. `family` is "melee", "missile" or "spell".
    """
    before, was_conscious, cell, spell = (
        foe.health,
        foe.conscious,
        foe.through_armor(play, cell),
        family == "spell",
    )
    if cell.hits and (more := hit_modifiers(me, foe, family)):
        cell = replace(cell, hits=max(0, total(play.sum((Modifier("hits", cell.hits), *more), label="Hits"))))
    if cell.hits:
        play.say("effect", f"{foe.name}: {plural(cell.hits, 'hit')}")
    dealt = criticals.roll_for_cell(
        play, key, cell, me.name if me else "", foe.name, attack, spell=spell, holy=foe.HOLY_CRITICAL
    )
    if cell.hits:
        harm.apply_effects(play, foe, Effects(hits=cell.hits))
    for result in dealt:
        harm.apply_result(play, foe, result, me, key)
    hits = foe.health.taken - before.taken
    foe.dent_armor(play, hits, cell)
    if hits and not spell and me and me.member.ours:
        reveal(play.state, foe.name)
    if not play.narrated:
        return "", dealt
    play.facts.criticals += dealt
    play.facts.add_hits(hits)
    play.facts.blows.append(Landing(foe.name, str(cell), hits, cell.severity))

    words = [plural(hits, "hit")] if hits else []
    words += map(_critical_label, dealt)
    if foe.health.dead and not before.dead:
        words.append("dead")
    elif was_conscious and not foe.conscious:
        words.append("down")
    return ", ".join(words), dealt


def _critical_label(critical: Critical) -> str:
    lettered = len(critical.column) == 1
    return f"{critical.column} {critical.table}" if lettered else f"{critical.table} critical"


def fumble(play: Play, me: BaseFighter, weapon: Weapon, column: str, mod: int = 0) -> Effects:
    """Roll a fumble or a spell failure, and apply it to whoever made it."""
    play.outcome = play.outcome or ("spell failure" if weapon.is_spell else "fumble")
    result = criticals.roll_fumble(play, weapon, me.name, column, mod)
    harm.apply_result(play, me, result, me, "fumble")
    return result.effects


def fumble_weapon(play: Play, me: BaseFighter, weapon: Weapon, *, thrown: bool) -> None:
    """Roll a weapon's fumble. A hand weapon has other columns when it is thrown or used from a mount."""
    column = weapon.fumble_column
    if weapon.is_held and weapon.kind != "missile":
        column = "thrown" if thrown else "mounted" if me.under("mounted") else column
    fumble(play, me, weapon, column)
