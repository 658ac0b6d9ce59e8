"""`Result`: what a command returns, and the card that it shows in its cell."""

from typing import Any, NoReturn

from IPython.display import display

from rmwidgets import _cells
from rmwidgets._core.cards import Card
from rmwidgets._core.modifiers import Modifier
from rmwidgets._core.table_results import Critical
from rmwidgets._core.validation import unknown_attribute
from rmwidgets._views import static_html

CARDS_PER_CELL = 30


class Result:
    """The outcome of a command. A number that the command did not produce is None."""

    def __init__(self, card: Card, entry: int | None, status: str, remark: str = "") -> None:
        self._card = card
        self._entry = entry
        self._status = status
        self._remark = remark
        self._shown_in: _cells.CellRun | None = None

    @property
    def entry(self) -> int | None:
        """Its number in the log, for `amend` and `undo`."""
        return self._entry

    @property
    def status(self) -> str:
        """One of "applied", "waiting", "recorded", "undone", "changed" and "not applied"."""
        return self._status

    @property
    def outcome(self) -> str:
        """How it went, in a few words."""
        return self._card.outcome

    @property
    def total(self) -> int | None:
        """The roll with its modifiers, before any table's cap."""
        return self._card.facts.total

    @property
    def cell(self) -> str | None:
        """What the attack table gave: "18ES", "7", "-" or "F"."""
        return self._card.facts.cell

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        """What was added to the roll, in order. Each has a `label` and a `value`; DB counts against."""
        return self._card.facts.modifiers

    @property
    def criticals(self) -> tuple[Critical, ...]:
        """The criticals dealt, as `Tables.critical` gives them."""
        return tuple(self._card.facts.criticals)

    @property
    def totals(self) -> dict[str, int]:
        """Each combatant's total, where several rolled."""
        return dict(self._card.facts.totals)

    @property
    def passed(self) -> tuple[str, ...]:
        """Those who succeeded, resisted or won."""
        return tuple(self._card.facts.passed)

    @property
    def rulings(self) -> tuple[str, ...]:
        """The rules that were broken and the numbers that were overridden."""
        return tuple(self._card.rulings)

    def __getattr__(self, attribute: str) -> NoReturn:
        raise unknown_attribute(attribute, dir(Result))

    def __repr__(self) -> str:
        return static_html.card_text(self._card, self._remark)

    def _repr_html_(self) -> str:
        faded = self._status in ("undone", "not applied")
        return static_html.card_html(self._card, self._entry, self._remark, faded=faded)

    def _show(self, cell: _cells.CellRun) -> None:
        """Display the card at once, so that every command of a cell shows one, up to a limit."""
        count = cell.count(Result)
        if count <= CARDS_PER_CELL:
            self._ipython_display_()
            self._shown_in = cell
        elif count == CARDS_PER_CELL + 1:
            Result(Card("More commands follow", "see game.log"), None, "applied")._ipython_display_()

    def _ipython_display_(self, **_: Any) -> None:
        if self._shown_in is None or self._shown_in is not _cells.current():
            display({"text/plain": repr(self), "text/html": self._repr_html_()}, raw=True)
