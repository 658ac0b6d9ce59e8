"""The GM's notes, and showing them to the players."""

from collections.abc import Sequence

from msgspec import Struct

from rmwidgets._core.cards import list_briefly
from rmwidgets._core.errors import RulesError
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Words
from rmwidgets._maps.layers import stamp
from rmwidgets._secrets import spoilers


class Note(Struct, frozen=True, omit_defaults=True):
    """A note written in prep, which enters the log when its encounter begins."""

    text: Words
    secret: bool = False

    @property
    def label(self) -> str:
        return "Secret note" if self.secret else "Note"


UNSHOWN = Part("unshown note", tuple[int, str], personal=False, read_by=("start", "show"))
"""The notes that the players have not been shown, each with a sort key that puts prep's notes first."""

_AFTER_PREP = 1_000_000


def unshown(state: State) -> list[str]:
    return [text for _, text in sorted(state.all(UNSHOWN).values())]


def log_prep_notes(play: Play, notes: Sequence[Note]) -> None:
    told = [note.text for note in notes if not (note.secret or play.request.secret)]
    for place, note in enumerate(notes):
        play.say("text", note.text, note.label)
        play.secret |= note.secret
        if note.text not in told:
            play.state.put(UNSHOWN, stamp(note.text), (place, note.text))
    play.facts.told = told


def gives_away(play: Play, text: str, remedy: str = "amend it with secret=False") -> bool:
    """Whether the GM's words name a foe whom the players have not seen. If so, the card says so."""
    if not play.narrated or play.request.secret is not None:
        return False
    if strangers := play.once(f"strangers {stamp(text)}", lambda: spoilers.unseen_foes_in(play.state, text)):
        play.warn(
            f"The players have not seen {list_briefly(strangers)}, so this is kept from them. "
            f"To tell them all the same, {remedy}."
        )
    return bool(strangers)


def is_secret_roll(play: Play, skill: str) -> bool:
    return spoilers.is_noticing(skill) or gives_away(play, skill)


def note(play: Play, *, text: Words, secret: bool | None = None) -> None:
    """Log a note. By default it is secret if it names a foe that the players have not seen."""
    if secret is None:
        secret = gives_away(play, text, "press Show in the console, or use game.show()")
    play.title, play.outcome, play.secret = "Secret note" if secret else "Note", text, secret
    play.facts.told = [text] * (not secret)
    if secret:
        keep_to_show(play.state, text)


def keep_to_show(state: State, text: str) -> None:
    if text.strip():
        state.put(UNSHOWN, stamp(text), (_AFTER_PREP, text))


def show(play: Play, *, words: Words = "") -> None:
    """Put a note on the players' screen and in their recap. A few of its `words` say which."""
    waiting = unshown(play.state)
    containing = [each for each in waiting if words.casefold() in each.casefold()]
    fitting = [words] if words in waiting else containing
    if not waiting:
        raise RulesError("This encounter has no note that the players have not been shown.")
    if len(fitting) != 1:
        listed = "; ".join(f"{each:.40}" for each in (fitting or waiting)[:10])
        count = f"{len(fitting)} notes fit" if fitting else "No note fits"
        raise RulesError(f"{count} {words!r:.60}. Give words from one of these: {listed}")
    play.title, play.outcome = "Shown", fitting[0]
    if not play.withheld:
        play.state.put(UNSHOWN, stamp(fitting[0]), None)
        play.facts.told = fitting
