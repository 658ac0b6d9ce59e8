"""What full characters add to the RMSS ruleset."""

from rmwidgets._core.ruleset import Characters, Page, named
from rmwidgets._systems.rmss.character import (
    actions,
    develop_page,
    house_rules,
    npc_generator,
    objections,
    pages,
    parsing,
    rolling,
    stat_line,
)
from rmwidgets._systems.rmss.character.record import RECORDS

PARTS = (RECORDS,)
ACTIONS = named(
    actions.develop,
    actions.buy,
    actions.carry,
    actions.acquire,
    actions.put_down,
    actions.enter,
    actions.withstand,
    actions.convert_stat,
    actions.revise,
    rolling.roll_stats,
    rolling.level_up,
)
CHARACTERS = Characters(
    part=RECORDS,
    pages=(
        Page("Combat", pages.combat),
        Page("Skills", pages.skills),
        Page("Stats", pages.stats),
        Page("Gear", pages.gear),
        Page("Develop", develop_page.develop, printed=False),
    ),
    read=parsing.read,
    npc=npc_generator.npc,
    numbers=stat_line.numbers,
    totals=stat_line.main_totals,
    explain=stat_line.explain,
    objections=objections.objections,
    files={"house": house_rules.read},
)
