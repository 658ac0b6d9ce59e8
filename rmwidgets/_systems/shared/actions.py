"""The list of actions and parts that every system has."""

from typing import Any

from rmwidgets._core.names import match
from rmwidgets._core.roster import PORTRAITS, ROSTER, SHOWN_PICTURE, WITHDRAWN
from rmwidgets._core.ruleset import named
from rmwidgets._core.state import SWITCHES, Part
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name
from rmwidgets._maps import layers, scene
from rmwidgets._maps.bodies import HEIGHTS
from rmwidgets._maps.light import HEX_FEET, SENSES
from rmwidgets._systems.shared import (
    addressing,
    appearances,
    arrivals,
    character_merging,
    characters,
    fight_end,
    heights,
    map_drawing,
    marching,
    notes,
    recruits,
    riding,
    table_rulings,
    tokens,
)
from rmwidgets._systems.shared.effects.ongoing import ONGOING, VEILED
from rmwidgets._systems.shared.equipping import LACKING
from rmwidgets._systems.shared.exploring import morale, searching, stances, triggers, walking
from rmwidgets._systems.shared.gear import supplies, trading
from rmwidgets._systems.shared.gear.using import use
from rmwidgets._systems.shared.hazards import hazard
from rmwidgets._systems.shared.road import journeys, meetings
from rmwidgets._systems.shared.rolling import roll


def switch(play: Play, *, settings: dict[Name, bool]) -> None:
    known = {each.name: each for each in play.rules.switches}
    chosen = {match(name, known, "switch"): on for name, on in settings.items()}
    changed = {name: on for name, on in chosen.items() if on != known[name].on(play.state)}
    for name, on in chosen.items():
        play.state.put(SWITCHES, name, on)
    play.title = "Switches"
    play.outcome = ", ".join(f"{name} {'on' if on else 'off'}" for name, on in changed.items()) or "unchanged"


def use_tables(play: Play, *, files: tuple[str, ...]) -> None:
    play.state.put(scene.TABLE_FILES, "", files)
    play.title, play.outcome = "Tables", ", ".join(file.rpartition("/")[2] for file in files) or "built-in"


PARTS: tuple[Part[Any], ...] = (
    ROSTER,
    scene.TOKENS,
    PORTRAITS,
    characters.AS_PREPPED,
    character_merging.LINES_AS_PREPPED,
    character_merging.EARLIER_RECORDS,
    character_merging.DEPARTED,
    notes.UNSHOWN,
    arrivals.LAST_FOG,
    arrivals.RETIRED,
    table_rulings.SETTLED,
    scene.SCENE,
    SWITCHES,
    scene.TABLE_FILES,
    scene.SHELF,
    layers.BOARD,
    *layers.LAYERS.values(),
    ONGOING,
    VEILED,
    LACKING,
    supplies.SPENT,
    trading.UNSHARED,
    WITHDRAWN,
    HEIGHTS,
    HEX_FEET,
    SENSES,
    arrivals.WAY_BACK,
    arrivals.LEFT_AT,
    appearances.RENAMED,
    SHOWN_PICTURE,
    addressing.WHISPERS,
    fight_end.PREPARING,
    marching.MARCH,
    recruits.WANDERERS,
    stances.TESTED,
    triggers.ENTERED,
    triggers.IN_VIEW,
    walking.SIGHTED,
    journeys.JOURNEY,
    meetings.MEETING,
)
DEALINGS = ("give", "purchase", "sell", "split", "identify")
"""The actions with gear and money that the recap tells of as their cards do."""
ACTIONS = map_drawing.ACTIONS | named(
    addressing.ask,
    addressing.whisper,
    arrivals.add,
    arrivals.start,
    arrivals.reinforce,
    arrivals.remove,
    arrivals.arm,
    appearances.portrait,
    appearances.rename,
    appearances.show_picture,
    characters.revise,
    tokens.face,
    tokens.march,
    notes.note,
    notes.show,
    characters.restore,
    roll,
    switch,
    use_tables,
    hazard,
    use,
    supplies.gather,
    trading.give,
    trading.purchase,
    trading.sell,
    trading.find,
    trading.loot,
    trading.split,
    trading.identify,
    heights.elevate,
    marching.marching_order,
    riding.mount,
    riding.dismount,
    morale.morale,
    stances.stance,
    searching.search,
    searching.listen,
    searching.pick_lock,
    searching.force_door,
    searching.disarm,
    journeys.travel,
)
