"""What full characters add to the RuneQuest ruleset."""

from rmwidgets._core.ruleset import Characters, Page, named
from rmwidgets._systems.runequest import forms
from rmwidgets._systems.runequest.character import improvement, pages, record

PARTS = (record.RECORDS,)
ACTIONS = named(improvement.improve, improvement.roll_stats)
CHARACTERS = Characters(
    part=record.RECORDS,
    pages=(
        Page("Combat", forms.fight_sections),
        Page("Character", pages.character),
        Page("Skills", pages.skills),
        Page("Gear", pages.gear),
        Page("Improve", pages.improve, printed=False),
    ),
    read=record.read,
    npc=record.npc,
    numbers=record.numbers,
    totals=record.totals,
    explain=record.explain,
    objections=record.objections,
)
