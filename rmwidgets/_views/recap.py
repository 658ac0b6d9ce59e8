"""The story of a game for its players. It is built from what they may know, never by hiding the rest."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count, groupby, pairwise
from typing import NamedTuple

from rmwidgets._core import roster
from rmwidgets._core.forms import Status
from rmwidgets._core.past_entries import Moment
from rmwidgets._core.roster import ROSTER, WITHDRAWN
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._maps import light, map_state
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.layers import LABELS
from rmwidgets._maps.scene import TOKENS, scene
from rmwidgets._secrets import audience
from rmwidgets._secrets.audience import Known
from rmwidgets._secrets.spoilers import unseen_foes_in
from rmwidgets._views import map_pictures, narration, stat_blocks
from rmwidgets._views.map_pictures import MapPicture
from rmwidgets._views.narration import Passage

BEST = 3
MAX_PICTURES = 60
PICTURE_WIDTH = 640
_WALK = "Exploring"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


@dataclass
class Round:
    """A round of a fight, or with `calm` for its heading, a stretch of exploring or of travel."""

    number: int
    calm: str | None = None
    passages: list[Passage] = field(default_factory=list)
    map_picture: MapPicture | None = None
    picture: str = ""

    @property
    def title(self) -> str:
        return f"Round {self.number}" if self.calm is None else self.calm

    @property
    def paragraphs(self) -> list[list[Passage]]:
        """Sentences run on, up to a critical's words. A note stands alone, and the misses are one."""
        misses = [each for each in self.passages if each.kind == "miss"]
        paragraphs: list[list[Passage]] = []
        for each in self.passages:
            if each.kind == "miss" and each is not misses[0]:
                continue
            last = paragraphs[-1][-1] if paragraphs else None
            if not last or "note" in (each.kind, last.kind) or _quotes_in(paragraphs[-1]):
                paragraphs.append([])
            paragraphs[-1].append(_all_misses(misses) if each.kind == "miss" else each)
        return paragraphs


def _quotes_in(paragraph: Sequence[Passage]) -> bool:
    return any(quote.text for each in paragraph for quote in each.quotes)


def _in_brief(names: Sequence[str]) -> str:
    """As in "Pike, Orc 1–6 and Troll"."""
    return narration.listed(stat_blocks.numbered_runs(names, least=3))


def _all_misses(misses: Sequence[Passage]) -> Passage:
    if len(misses) == 1:
        return misses[0]
    names = sorted(
        {each.actor for each in misses}, key=lambda name: (name.rstrip("0123456789"), len(name), name)
    )
    return Passage("miss", f"{_in_brief(names)} attack{'s' * (len(names) == 1)} in vain.")


class Chapter(NamedTuple):
    """One encounter. `party` and `foes` give the final condition of each combatant in sight."""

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
        """A chapter's heading. A lone chapter has none if it would repeat the title."""
        if len(self.chapters) > 1:
            return chapter.title or "An encounter"
        return "" if chapter.title == self.title else chapter.title


def story(
    rules: Ruleset,
    title: str,
    past: Sequence[Moment],
    picture: Callable[[str], bytes | None],
    curtained: str | None,
) -> Story:
    """The story of some moments. With no `title`, it takes that of its only chapter.

    `curtained` names an encounter that is behind the curtain, of which only the party is mentioned.
    """
    narrator = _Narrator(rules, curtained)
    told = [narrator.chapter(list(run)) for _, run in groupby(past, lambda moment: moment.scene)]
    chapters = [chapter for chapter in told if chapter.rounds]
    _illustrate([each for chapter in chapters for each in chapter.rounds if each.map_picture], picture)
    party = narrator.party
    earned: Counter[str] = Counter()
    for moment in past:
        earned.update({} if moment.card.withheld else moment.card.facts.experience)
        earned.update({new: earned.pop(old, 0) for old, new in moment.card.facts.renamed.items()})
    return Story(
        title or (chapters[0].title if len(chapters) == 1 else "") or "The story so far",
        narration.listed(party) if party else "",
        _highlights(chapters),
        chapters,
        [(name, earned[name]) for name in party if earned[name]],
    )


def _illustrate(rounds: list[Round], picture: Callable[[str], bytes | None]) -> None:
    """Draw the rounds' pictures. A long story has fewer, evenly spaced back from the last round."""
    for each in rounds[:: -math.ceil(len(rounds) / MAX_PICTURES) or 1]:
        assert each.map_picture
        each.picture = each.map_picture.drawn(picture(each.map_picture.plan.board.picture), PICTURE_WIDTH)


def _highlights(chapters: Sequence[Chapter]) -> list[Highlight]:
    weighed = []
    for chapter in chapters:
        for each in chapter.rounds:
            when = f"{chapter.title}, round" if chapter.title and len(chapters) > 1 else "Round"
            for _, deed, quotes, _ in each.passages:
                for text, name, weight in filter(lambda quote: any(quote.weight), quotes):
                    caption = " · ".join(filter(None, (text and deed, name, f"{when} {each.number}")))
                    weighed.append((weight, Highlight(text or deed, caption)))
    # The same words are quoted once, where they did most.
    best: dict[str, Highlight] = {}
    for _, highlight in sorted(weighed, key=lambda pair: pair[0], reverse=True):
        best.setdefault(highlight.words, highlight)
    return list(best.values())[:BEST]


def _is_left_behind(last: Moment, name: str) -> bool:
    return name in last.after.all(ROSTER) and bool(last.after[ROSTER, name].stance)


def _headings(past: Sequence[Moment]) -> list[str]:
    """A heading for each entry that is outside any fight. A walk begins a stretch, and a blow ends it."""

    rooms = count(1)

    def sets(moment: Moment) -> str | None:
        facts = moment.card.facts
        if scene(moment.after).grid.overland:
            return "On the road"
        if facts.walked and not moment.card.withheld:
            return _room_heading(moment, next(rooms)) if facts.room else _WALK
        fought = (
            facts.weapon
            or (facts.spell and facts.blows)
            or facts.stances.keys() & moment.after.all(WITHDRAWN).keys()
        )
        return "" if fought and not moment.card.secret else None

    changes = list(map(sets, past))
    heading = next((each for each in changes if each is not None), "")
    headings = []
    for each in changes:
        if each is not None and not (each == _WALK and heading):
            heading = each
        headings.append(heading)
    return headings


def _room_heading(moment: Moment, number: int) -> str:
    """A room's name is the GM's own, so it is only counted, unless the players can read it on the map."""
    state = moment.after
    for label in state.all(LABELS).values():
        if label.text == moment.card.facts.room and not label.secret:
            place = scene(state).grid.hex_at(label.at)
            if map_state.board(state).fog == "off" or place in light.sight(state).hexes:
                return label.text
    return f"The {_ORDINALS[number - 1]} room" if number <= len(_ORDINALS) else f"Room {number}"


def _condition(status: Status, *, ours: bool) -> str:
    if not status.conscious:
        return "down" if status.alive else "dead"
    if status.health == status.full_health:
        harmed = any(each.tone == "harm" and each.public is None for each in status.badges)
        return "wounded" if harmed else "unhurt"
    return f"{status.health} of {status.full_health} left" if ours else "wounded"


class _Narrator:
    """Narrates encounters in turn. A foe is introduced when something first happens in sight of it."""

    def __init__(self, rules: Ruleset, curtained: str | None) -> None:
        self._rules, self._curtained = rules, curtained
        self.party: dict[str, None] = {}
        self._met: set[str] = set()
        self._ends: dict[str, str] = {}
        self._last_picture: MapPicture | None = None
        self._last_places: dict[str, Hex] = {}

    def chapter(self, past: list[Moment]) -> Chapter:
        self._met, self._last_picture, self._last_places, self._ends = set(), None, {}, {}
        stretches = groupby(zip(_headings(past), past, strict=True), lambda each: each[0] or each[1].round)
        rounds = [
            self._round([moment for _, moment in run], key if isinstance(key, str) else None)
            for key, run in stretches
        ]
        rounds = [each for each in rounds if each.passages or each.map_picture]
        numbered = [each for each in rounds if each.calm is None]
        for earlier, later in pairwise(numbered):
            if later.number == earlier.number:
                later.calm = ""
        if len(rounds) == 1 and not any(each.actor for each in rounds[0].passages):
            rounds[0].calm = rounds[0].calm or ""  # Where nobody fought, there were no rounds to speak of.
        last, known = past[-1], self._known(past[-1])
        self._note_ends(last, known)
        ends = [
            (name, end)
            for name, end in self._ends.items()
            if name in known.names or _is_left_behind(last, name)
        ]
        # An encounter's name is the GM's own label for it, and may give away who lay in wait.
        spoilers = unseen_foes_in(last.after, last.scene, met=self._met)
        return Chapter(
            "" if spoilers else last.scene,
            rounds,
            [end for end in ends if end[0] in known.ours],
            [end for end in ends if end[0] not in known.ours],
        )

    def _round(self, past: list[Moment], calm: str | None) -> Round:
        told, last = Round(past[0].round, calm), past[-1]
        for moment in (each for each in past if narration.worth_telling(each, self._rules.roles)):
            if "fled" in moment.card.facts.stances.values():
                earlier = moment._replace(after=moment.before)
                self._note_ends(earlier, known := self._known(earlier))
                told.passages += self._arrivals(known)
            known = self._known(moment)
            for old, new in moment.card.facts.renamed.items():
                told.passages += self._rename(old, new, known)
            passages = list(narration.narrate(moment, known, self._rules))
            arrivals = self._arrivals(known) if passages and moment.action not in ("note", "show") else []
            # A door is forced before those behind it are seen.
            told.passages += passages + arrivals if moment.card.facts.discovered else arrivals + passages
        known = self._known(last)
        self.party |= dict.fromkeys(name for name in known.ours if name in roster.adventurers(last.after))
        self._note_ends(last, known)
        told.passages += self._arrivals(known)
        if last.after.all(TOKENS) and last.scene != self._curtained:
            map_picture = map_pictures.for_players(map_pictures.past_snapshot(self._rules, last))
            places = {
                name: token.hex for name, token in last.after.all(TOKENS).items() if name in known.names
            }
            if map_picture != self._last_picture and (told.passages or places != self._last_places):
                told.map_picture = self._last_picture = map_picture
            self._last_places = places
        return told

    def _rename(self, old: str, new: str, known: Known) -> list[Passage]:
        self._ends.pop(old, None)
        self.party.pop(old, None)
        if old not in self._met or new not in known.names:
            return []
        self._met.add(new)
        return [Passage("arrival", f"{old} is now known as {new}.")]

    def _note_ends(self, moment: Moment, known: Known) -> None:
        """Keep how each was when it was last seen."""
        state = moment.after
        for name in known.names:
            status = self._rules.status(state, name)
            captive = state[ROSTER, name].stance == "surrendered" and status.conscious
            self._ends[name] = "surrendered" if captive else _condition(status, ours=name in known.ours)
        self._ends |= {
            name: "fled"
            for name in self._ends
            if name in state.all(ROSTER) and state[ROSTER, name].stance == "fled"
        }

    def _known(self, moment: Moment) -> Known:
        return audience.known(moment.after, curtained=moment.scene == self._curtained)

    def _arrivals(self, known: Known) -> list[Passage]:
        new = [name for name in known.names if name not in self._met and name not in known.ours]
        self._met.update(known.names)
        return [Passage("arrival", f"{_in_brief(new)} appear{'s' * (len(new) == 1)}.")] if new else []
