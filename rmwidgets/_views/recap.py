"""The story of a game for its players. It is built from what they may know, never by hiding the rest."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from rmwidgets._core import survey
from rmwidgets._core.board import SEEN
from rmwidgets._core.forms import Status
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.scene import FIGURES, TOKENS, present, seated
from rmwidgets._core.state import State
from rmwidgets._views import moments, telling
from rmwidgets._views.moments import Moment, Outlook
from rmwidgets._views.telling import Audience, Passage

BEST = 3
MAX_PICTURES = 60
PICTURE_WIDTH = 640


@dataclass
class Round:
    number: int
    passages: list[Passage] = field(default_factory=list)
    outlook: Outlook | None = None
    picture: str = ""


class Chapter(NamedTuple):
    """`party` and `foes` say how each one in sight ended."""

    title: str
    rounds: list[Round]
    party: list[tuple[str, str]]
    foes: list[tuple[str, str]]


class Highlight(NamedTuple):
    words: str
    caption: str


class Story(NamedTuple):
    title: str
    party: str
    best: list[Highlight]
    chapters: list[Chapter]
    experience: list[tuple[str, int]]

    def heading(self, chapter: Chapter) -> str:
        """A lone chapter needs none, unless it has something to add to the title."""
        if len(self.chapters) > 1:
            return chapter.title or "An encounter"
        return "" if chapter.title == self.title else chapter.title


def story(
    rules: Ruleset, title: str, past: Sequence[Moment], picture: Callable[[str], bytes | None]
) -> Story:
    """With no `title`, it takes that of its only chapter."""
    narrator = _Narrator(rules)
    told = [narrator.chapter(list(run)) for _, run in groupby(past, lambda moment: moment.scene)]
    chapters = [chapter for chapter in told if chapter.rounds]
    _illustrate([each for chapter in chapters for each in chapter.rounds if each.outlook], picture)
    party = dict.fromkeys(name for moment in past for name in _ours(moment))
    earned: Counter[str] = Counter()
    for moment in past:
        earned.update(moment.card.facts.get("experience", {}))
    return Story(
        title or (chapters[0].title if len(chapters) == 1 else "") or "The story so far",
        telling.listed(party) if party else "",
        _best(chapters),
        chapters,
        [(name, earned[name]) for name in party if earned[name]],
    )


def _ours(moment: Moment) -> list[str]:
    return [name for name in moment.card.who if (each := moment.after.all(FIGURES).get(name)) and each.ours]


def _in_view(state: State) -> list[str]:
    """Those whom the players' screen would show."""
    figures, tokens, fog = state.all(FIGURES), state.all(TOKENS), survey.board(state).fog
    lit = survey.in_sight(state) if fog == "sight" else survey.marked(state.all(SEEN))
    seen = figures if fog == "off" else {name for name, token in tokens.items() if token.hex in lit}
    return [
        name for name in present(state) if figures[name].ours or (name in seen and not figures[name].hidden)
    ]


def _illustrate(rounds: list[Round], picture: Callable[[str], bytes | None]) -> None:
    """A long story has its pictures spread out, counting back from the last."""
    for each in rounds[:: -math.ceil(len(rounds) / MAX_PICTURES) or 1]:
        assert each.outlook
        each.picture = each.outlook.drawn(picture(each.outlook.plan.board.picture), PICTURE_WIDTH)


def _best(chapters: Sequence[Chapter]) -> list[Highlight]:
    weighed = []
    for chapter in chapters:
        for each in chapter.rounds:
            when = f"{chapter.title}, round" if chapter.title and len(chapters) > 1 else "Round"
            for _, deed, quotes in each.passages:
                for text, name, weight in filter(lambda quote: any(quote.weight), quotes):
                    caption = " · ".join(filter(None, (text and deed, name, f"{when} {each.number}")))
                    weighed.append((weight, Highlight(text or deed, caption)))
    # The same words are quoted once, where they did most.
    best: dict[str, Highlight] = {}
    for _, highlight in sorted(weighed, key=lambda pair: pair[0], reverse=True):
        best.setdefault(highlight.words, highlight)
    return list(best.values())[:BEST]


def _condition(status: Status, *, ours: bool) -> str:
    if not status.conscious:
        return "down" if status.alive else "dead"
    if status.health == status.full_health:
        return "unhurt"
    return f"{status.health} of {status.full_health} left" if ours else "wounded"


class _Narrator:
    """Tells scenes in turn. A foe is named once something happens in sight of it, not when it is set up."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._cast: set[str] = set()
        self._met: set[str] = set()
        self._pictured: Outlook | None = None

    def chapter(self, past: list[Moment]) -> Chapter:
        # Whoever never showed in an earlier scene stays a stranger.
        self._cast -= self._met
        self._cast.update(past[0].after.all(FIGURES), *(moment.card.who for moment in past))
        self._met, self._pictured = set(), None
        rounds = [self._round(list(run)) for _, run in groupby(past, lambda moment: moment.round)]
        last, audience = past[-1], self._audience(past[-1])
        unmet = audience._replace(strangers=set(audience.strangers) - self._met)
        ends = [
            (name, _condition(self._rules.status(last.after, name), ours=name in audience.ours))
            for name in audience.known
        ]
        return Chapter(
            last.scene if unmet.may_hear(last.scene) else "",
            [each for each in rounds if each.passages or each.outlook],
            [end for end in ends if end[0] in audience.ours],
            [end for end in ends if end[0] not in audience.ours],
        )

    def _round(self, past: list[Moment]) -> Round:
        told, last = Round(past[0].round), past[-1]
        for moment in past:
            if telling.worth_telling(moment):
                audience = self._audience(moment)
                passages = list(telling.tell(moment, audience))
                if passages and moment.action != "note":
                    told.passages += self._arrivals(audience)
                told.passages += passages
        told.passages += self._arrivals(self._audience(last))
        if last.after.all(TOKENS):
            outlook = moments.for_players(moments.frozen(self._rules, last.after, last.card))
            if outlook != self._pictured:
                told.outlook = self._pictured = outlook
        return told

    def _audience(self, moment: Moment) -> Audience:
        state, figures = moment.after, moment.after.all(FIGURES)
        known = _in_view(state)
        ours = [name for name in seated(state) if figures[name].ours]
        # One who was met may be spoken of when it is gone, but not while it lurks.
        lurking = {name for name, figure in figures.items() if figure.hidden}
        strangers = (self._cast - self._met | lurking) - {*known, *ours}
        unheard_of = telling.kinds(strangers) - telling.kinds({*known, *ours, *self._met})
        return Audience(ours, known, strangers | unheard_of)

    def _arrivals(self, audience: Audience) -> list[Passage]:
        new = [name for name in audience.known if name not in self._met and name not in audience.ours]
        self._met.update(audience.known)
        return [Passage("arrival", f"{telling.listed(new)} appear{'s' * (len(new) == 1)}.")] if new else []
