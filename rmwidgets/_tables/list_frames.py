"""The lists as DataFrames, with the columns that `Tables` reads."""

from typing import TYPE_CHECKING

from msgspec.structs import asdict

from rmwidgets._core.lists import Lists, SpellList
from rmwidgets._core.money import coins
from rmwidgets._core.names import fold, match
from rmwidgets._tables.tables import Tables

if TYPE_CHECKING:
    import pandas as pd

_ITEM_COLUMNS = ("name", "kind", "form", "cost", "weight", "effects", "description")
_MAGIC_COLUMNS = ("hours", "spell", "charges", "daily", "adder", "multiplier")


def _lists(tables: Tables | None) -> Lists:
    return (tables or Tables())._library.lists


def spells(*, system: str = "rmss", tables: Tables | None = None) -> "pd.DataFrame":
    """The spell lists, a row for each spell. The built-in ones are model-written.

    Args:
        system: "rmss", "arms_law" or "runequest".
        tables: Your own lists, to be shown with the built-in ones.

    Example:
        >>> spells().set_index("name").effects["Blur"]
        'db +10'
    """
    import pandas as pd

    lists = _lists(tables)
    if match(system, ("rmss", "arms_law", "runequest"), "system") == "runequest":
        columns = ["name", "points", "duration", "range", "effects", "description"]
        rows = (asdict(row) | row.printed | {"points": row.level} for row in lists.runequest_spells.values())
        return pd.DataFrame(rows)[columns]
    found = []
    for row in (each for each in lists.all_spells if each.list):
        about = lists.spell_lists.get(fold(row.list), SpellList(row.list))
        kind = row.printed["type"].rstrip("*") + "*" * row.instant
        found.append(
            {"list": row.list, "level": row.level, "name": row.name, **row.printed, "type": kind}
            | {"table": row.table, "effects": row.effects, "description": row.description}
            | {"realm": "/".join(about.realms), "kind": about.kind, "profession": about.profession}
        )
    return pd.DataFrame(found)


def items(*, tables: Tables | None = None) -> "pd.DataFrame":
    """The price list, with herbs, potions, poisons and diseases. The built-in one is model-written.

    Args:
        tables: Your own lists, to be shown with the built-in ones.

    Example:
        >>> items().set_index("name").effects["bitterleaf"]
        'heal 2d10, stop bleed 1'
    """
    import pandas as pd

    rows = (
        asdict(row)
        | {"cost": "" if row.cost is None else coins(row.cost, largest="gp")}
        | {column: getattr(row, column) or "" for column in _MAGIC_COLUMNS}
        for row in _lists(tables).items.values()
    )
    return pd.DataFrame(rows)[[*_ITEM_COLUMNS, *_MAGIC_COLUMNS]]


def talents(*, tables: Tables | None = None) -> "pd.DataFrame":
    """The talents and flaws, with their cost in background options. The built-in ones are model-written.

    Args:
        tables: Your own lists, to be shown with the built-in ones.

    Example:
        >>> talents().set_index("name").effects["Hill Legs"]
        'move +10'
    """
    import pandas as pd

    return pd.DataFrame(map(asdict, _lists(tables).talents.values()))
