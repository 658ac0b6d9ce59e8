"""Whether foes stand, flee or give in. No rule book has this, so it is one rule for every system."""

from collections.abc import Iterator, Sequence

from rmwidgets._core import roster
from rmwidgets._core.dice import D100
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.names import find
from rmwidgets._core.roster import ROSTER, WITHDRAWN
from rmwidgets._core.ruleset import Ruleset, Switch
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name, Number
from rmwidgets._maps import bodies
from rmwidgets._systems.shared.effects.subject import subject
from rmwidgets._systems.shared.exploring import stances
from rmwidgets._systems.shared.exploring.stances import TESTED, Taken

MORALE = Switch(
    "morale", False, "Shaken foes test their morale at the end of the round; off, it is only offered"
)
FEARLESS = 100
_LEADER_DOWN, _BADLY_HURT, _OUTNUMBERED = -20, -20, -10


def _sides(rules: Ruleset, state: State) -> dict[str, dict[str, tuple[int, int] | None]]:
    """All who have been in this fight, by side, each with its hits left and in all if it is still in it."""
    members, hits_left = state.all(ROSTER), rules.auto_player.hits_left
    sides: dict[str, dict[str, tuple[int, int] | None]] = {}
    for name in roster.in_play(state):
        sides.setdefault(members[name].side, {})[name] = hits_left(state, name)
    for name in state.all(WITHDRAWN):
        sides.setdefault(members[name].side, {})[name] = None
    return sides


def _is_badly_hurt(hits: tuple[int, int]) -> bool:
    return 3 * hits[0] <= hits[1]


def _strains(rules: Ruleset, state: State) -> Iterator[tuple[str, int]]:
    """For each who stands: its side's losses once they come to half, and one more if it is badly hurt."""
    for side in _sides(rules, state).values():
        lost = sum(hits is None for hits in side.values())
        for name, hits in side.items():
            if hits:
                yield name, lost * (2 * lost >= len(side)) + _is_badly_hurt(hits)


def due(rules: Ruleset, state: State) -> list[str]:
    """The foes who are worse off than when they were last tested."""
    return [
        name
        for name, strain in _strains(rules, state)
        if strain
        and strain > state[TESTED, name]
        and not (state[ROSTER, name].ours or state[ROSTER, name].hidden)
        if (sheet := state[rules.sheets, name]).morale < FEARLESS and not find("fear", sheet.immune)
    ]


def morale(play: Play, *, who: tuple[Name, ...] = (), mod: Number = 0) -> None:
    """With nobody named, it tests those for whom it is due."""
    state = play.state
    named = roster.called(state, who) if who else due(play.rules, state)
    if not (
        names := [name for name in named if name in roster.in_play(state) and play.rules.stands(state, name)]
    ):
        raise RulesError(
            "None of them is standing and in the fight."
            if who
            else "No test of morale is due. Say who is to make one."
        )
    play.title, play.outcome = "Morale", test(play, names, mod)


def test(play: Play, names: Sequence[str], mod: int | None = None) -> str:
    """Everyone rolls against how things stood before the first. Returns the outcome in words."""
    state = play.state
    strains, chances = dict(_strains(play.rules, state)), {name: _chance(play, name) for name in names}
    breaking: dict[Taken, list[str]] = {"fled": [], "surrendered": []}
    for name, bonus in chances.items():
        state.put(TESTED, play.name(name), strains[name])
        if subject(play, name).is_immune("fear"):
            play.say("note", f"{name} knows no fear.")
            continue
        chance = total(play.sum(bonus, mod, name))
        roll = play.roll(f"morale {name}", D100, f"Morale of {name}", quiet=True).total
        play.say("roll", f"{roll} against {chance}%: {'holds' if roll <= chance else 'breaks'}", name)
        if roll > chance:
            breaking["surrendered" if _is_cornered(play, name) else "fled"].append(name)
    for to, broken in breaking.items():
        if broken:
            stances.take(play, broken, to)
    return "; ".join(stances.in_words(broken, to) for to, broken in breaking.items() if broken) or "it holds"


def _chance(play: Play, name: str) -> Bonus:
    state, sides = play.state, _sides(play.rules, play.state)
    own = sides.pop(state[ROSTER, name].side)
    ranks = sorted((subject(play, each).level, each) for each in own)
    led = len(ranks) > 1 and ranks[-1][0] > ranks[-2][0]
    friends = sum(map(bool, own.values()))
    foes = sum(bool(hits) for side in sides.values() for hits in side.values())
    hits = own[name]
    return (
        Modifier("morale", state[play.rules.sheets, name].morale),
        *adding(
            ("leader lost", _LEADER_DOWN * (led and not own[ranks[-1][1]])),
            ("badly hurt", _BADLY_HURT * bool(hits and _is_badly_hurt(hits))),
            ("outnumbered", _OUTNUMBERED * (foes >= 2 * friends)),
        ),
        *subject(play, name).influences.to("rr", "fear"),
    )


def _is_cornered(play: Play, name: str) -> bool:
    """One who cannot run gives in, and so does a person with a foe at arm's length. A beast bolts."""
    state, me = play.state, subject(play, name)
    if me.is_stunned or me.under("no moving") or me.under("prone"):
        return True
    foes = (each for each in bodies.foes(state, name) if play.rules.stands(state, each))
    return me.has_hands and any(bodies.hexes_between(state, name, each) in (0, 1) for each in foes)
