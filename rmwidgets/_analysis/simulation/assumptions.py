"""What a simulation assumes and leaves out, in words."""

from collections.abc import Iterator

from rmwidgets._analysis.simulation import aid
from rmwidgets._analysis.simulation.setup import MAX_ROUNDS, Setup
from rmwidgets._core import roster
from rmwidgets._core.cards import list_briefly
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.tactics import Tactics
from rmwidgets._maps.layers import TRAPS
from rmwidgets._maps.scene import TOKENS


def tactics_in_words(setup: Setup) -> Iterator[str]:
    """A line for each side, or for each part of one that has tactics of its own."""
    members = setup.state.all(ROSTER)
    dark = aid.is_in_the_dark(setup.state, setup.party, setup.names)
    torch = dark and aid.torch(setup.state, setup.tables._library, setup.party)
    lighting = "make a light" if torch else "fight in the dark, with nothing to light"
    for side in setup.sides:
        bands: dict[Tactics, list[str]] = {}
        for name in setup.names:
            if members[name].side == side:
                bands.setdefault(setup.tactics[name], []).append(name)
        for tactics, names in bands.items():
            tested = (tactics.morale or setup.state.switches.get("morale")) and names[0] not in setup.party
            steadfast = "flee or give in if their morale breaks" if tested else "never flee"
            helps = tactics.cast and not setup.helpers.isdisjoint(names)
            heals = tactics.heal and (helps or not setup.herbalists.isdisjoint(names))
            guards = tactics.guard and any(members[name].side == side for name in setup.casters)
            words = [
                *[lighting] * (dark and names[0] in setup.party),
                f"go for the {tactics.target} foe",
                setup.rules.auto_player.guarding(tactics),
                *["close in" if tactics.close else "stand their ground"] * bool(setup.state.all(TOKENS)),
                *["cast no spells"] * (not tactics.cast),
                *["heal"] * heals,
                *["protect themselves by spells"] * (helps and tactics.buff),
                *["guard their casters"] * guards,
                f"flee under {tactics.flee:.0%} of their hits" if tactics.flee else steadfast,
            ]
            yield f"{side if len(bands) == 1 else ', '.join(names)}: {'; '.join(words)}"


def left_out(setup: Setup) -> Iterator[str]:
    """What the simulation does not model, a line for each."""
    state = setup.state
    absent = [name for name in roster.everyone_in(state) if name not in setup.tactics]
    if aside := [name for name in absent if state[ROSTER, name].stance]:
        yield f"the dormant and the neutral ({list_briefly(aside)})"
    if state.all(TRAPS):
        yield "traps"
    if groups := dict.fromkeys(state[ROSTER, name].group for name in absent if name not in aside):
        yield f"the reserves ({', '.join(groups)}); reserves=3 brings them in at round 3"
    if unplaced := [name for name in setup.names if name not in state.all(TOKENS)]:
        who = "everyone" if len(unplaced) == len(setup.names) else ", ".join(unplaced)
        yield f"distance, flanks and cover for {who}, with no place on a map"
    yield "alertness rolls, first aid, blows at the fallen or the fleeing, and any doubtful effect"
    yield from setup.rules.auto_player.left_out
    yield f"bleeding once the fight is over, and rounds after the {MAX_ROUNDS}th"
