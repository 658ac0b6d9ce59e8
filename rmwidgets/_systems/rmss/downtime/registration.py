"""What the days between fights add to the RMSS ruleset."""

from typing import Any

from rmwidgets._core.past_entries import AWARDED
from rmwidgets._core.ruleset import Campaign, named
from rmwidgets._core.state import Part
from rmwidgets._maps.game_time import CLOCK
from rmwidgets._systems.rmss import resting
from rmwidgets._systems.rmss.downtime import (
    awards,
    experience,
    first_aid,
    random_encounters,
    recovery,
    stat_loss,
    travel,
)
from rmwidgets._systems.rmss.downtime.forms import options, sections

__all__ = ["ACTIONS", "CAMPAIGN", "PARTS", "SWITCHES", "options", "sections"]

SWITCHES = (recovery.NERVES,)
PARTS: tuple[Part[Any], ...] = (CLOCK, AWARDED, awards.EXPERIENCE, stat_loss.LOSSES, travel.CHASE)
ACTIONS = named(
    resting.rest,
    first_aid.first_aid,
    first_aid.diagnose,
    stat_loss.lose_stats,
    awards.award,
    awards.award_table,
    awards.experience,
    travel.travel,
    travel.pursue,
    random_encounters.encounter_roll,
    random_encounters.reaction,
)
CAMPAIGN = Campaign(sources=experience.SOURCES, earnings=experience.earnings, standing=awards.standing)
