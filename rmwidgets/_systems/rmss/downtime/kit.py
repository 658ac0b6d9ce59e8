"""What the days between fights add to the RMSS ruleset."""

from typing import Any

from rmwidgets._core.past import AWARDED
from rmwidgets._core.ruleset import Campaign, named
from rmwidgets._core.state import Part
from rmwidgets._systems.clock import CLOCK
from rmwidgets._systems.rmss.downtime import (
    awards,
    decay,
    earning,
    meeting,
    resting,
    travel,
    treating,
    wounds,
)
from rmwidgets._systems.rmss.downtime.describing import options, sections

__all__ = ["ACTIONS", "CAMPAIGN", "PARTS", "SWITCHES", "options", "sections"]

SWITCHES = (wounds.NERVES,)
PARTS: tuple[Part[Any], ...] = (CLOCK, AWARDED, awards.EXPERIENCE, decay.LOSSES, travel.CHASE)
ACTIONS = named(
    resting.rest,
    treating.first_aid,
    treating.diagnose,
    decay.lose_stats,
    awards.award,
    awards.award_table,
    awards.experience,
    travel.travel,
    travel.pursue,
    meeting.encounter_roll,
    meeting.reaction,
)
CAMPAIGN = Campaign(sources=earning.SOURCES, earnings=earning.earnings, standing=awards.standing)
