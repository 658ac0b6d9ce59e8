"""How a ruleset describes sheets, choices and the order of play: as data that any widget can draw."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rmwidgets._core.modifiers import Bonus

NUMBERS = "numbers"
"""The argument into which a stat line's editor puts its fields."""


class Field(Struct, frozen=True, omit_defaults=True):
    """One input. A "who" offers the combatants; a "whom" also offers sides and groups.

    A `lookup` is a question that fetches more options when the list is opened, since they are many.
    `notes` has a few words to show beside each option, such as its price.
    """

    name: str
    label: str
    kind: Literal["number", "slider", "text", "lines", "toggle", "choice", "who", "whom", "shown"]
    value: str | int | bool | None = None
    options: tuple[str, ...] = ()
    top: int = 0
    key: str = ""
    hint: str = ""
    lookup: str = ""
    notes: tuple[str, ...] = ()


def number(name: str, value: int | None = None, label: str = "") -> Field:
    return Field(name, label or name.replace("_", " "), "number", value)


def text(name: str, value: str = "", label: str = "", options: Iterable[str] = ()) -> Field:
    return Field(name, label or name.replace("_", " "), "text", value, tuple(options))


def toggle(name: str, value: bool = False, label: str = "") -> Field:
    return Field(name, label or name.replace("_", " "), "toggle", value)


def choice(name: str, options: Iterable[str], value: str | None = None, label: str = "") -> Field:
    offered = tuple(options)
    chosen = value if value is not None else next(iter(offered), "")
    return Field(name, label or name.replace("_", " "), "choice", chosen, offered)


def noted(field: Field, notes: Mapping[str, str]) -> Field:
    return replace(field, notes=tuple(notes.get(each, "") for each in field.options))


def who(name: str, value: str = "", label: str = "") -> Field:
    return Field(name, label or name, "who", value)


def whom(name: str, value: str = "", label: str = "") -> Field:
    return Field(name, label or name, "whom", value)


def shown(label: str, value: object) -> Field:
    return Field(label, label, "shown", str(value))


class Form(Struct, frozen=True, omit_defaults=True):
    """Fields that fill in the arguments of an action, beside the fixed `args`.

    `key` is its shortcut. With `into`, the fields go together into the argument of that name.
    """

    title: str
    do: str
    args: dict[str, Any] = {}
    fields: tuple[Field, ...] = ()
    more: tuple[Field, ...] = ()
    key: str = ""
    into: str = ""


def for_one(form: Form, name: str) -> Form | None:
    """The form as an action of one combatant's, so that it does not ask who. None if it is not about them."""
    if name in form.args.values():
        return form
    who = next((each for each in form.fields if each.kind in ("who", "whom") and each.value == name), None)
    if who is None:
        return None
    others = tuple(each for each in form.fields if each is not who)
    return replace(form, args=form.args | {who.name: name}, fields=others)


def reviser(name: str, fields: Iterable[Field], more: Iterable[Field] = ()) -> Form:
    """A form over a full character's record."""
    return Form("", "revise", {"name": name}, tuple(fields), tuple(more), into="fields")


def editor(name: str, fields: Iterable[Field], more: Iterable[Field] = ()) -> Form:
    """A form over a combatant's numbers."""
    return Form("", "edit", {"name": name}, tuple(fields), tuple(more), into=NUMBERS)


class Badge(Struct, frozen=True, omit_defaults=True):
    """A condition, in words. `mark` stands for it where there is no room.

    If the players may not know all of it, `public` is what they may, which can be nothing.
    """

    text: str
    mark: str
    tone: Literal["harm", "daze", "boon", "plain"] = "plain"
    public: str | None = None


class Status(Struct, frozen=True):
    """A combatant at a glance. `attention` says why its orders need a look."""

    health: int
    full_health: int
    conscious: bool
    alive: bool
    order: str = ""
    plan: str = ""
    target: str = ""
    badges: tuple[Badge, ...] = ()
    attention: str = ""
    size: int = 1
    peril: str = ""
    """What will kill it if nobody sees to it, as in "bleeds 3 a round"."""


SlotStatus = Literal["due", "done", "lost", "held"]


class Slot(Struct, frozen=True):
    """Those who act together. A "lost" slot is one that they are in no state to use."""

    names: tuple[str, ...]
    standing: SlotStatus = "due"


class Phase(Struct, frozen=True):
    label: str
    slots: tuple[Slot, ...]


class Schedule(Struct, frozen=True):
    """The round's phases. Until it has `begun`, nobody's turn has come."""

    phases: tuple[Phase, ...]
    ranking: tuple[str, ...]
    begun: bool = True

    def due(self) -> list[tuple[str, Slot]]:
        """The slots still to play, each with its phase."""
        slots = [(phase.label, slot) for phase in self.phases for slot in phase.slots]
        return [(label, slot) for label, slot in slots if self.begun and slot.standing == "due"]


class Situation(Struct, frozen=True, omit_defaults=True):
    """What is going on outside the order of play, and the `steps` that it invites.

    With no `mode` there is neither a fight nor anything to explore. `text` is to be read aloud.
    """

    mode: Literal["", "fighting", "exploring", "travelling"] = ""
    headline: str = ""
    detail: str = ""
    text: str = ""
    secret: str = ""
    steps: tuple[Form, ...] = ()


class Item(Struct, frozen=True, omit_defaults=True):
    """A row of a sheet, such as an attack or a wound, with the buttons that act on it.

    Clicking its `value` shows the `terms` that add up to it. A `minor` row shows only to a search.
    What is `secret` is for the GM's eyes, and is not printed.
    """

    label: str
    detail: str = ""
    forms: tuple[Form, ...] = ()
    value: str = ""
    terms: Bonus = ()
    minor: bool = False
    secret: str = ""


class Limb(Struct, frozen=True, omit_defaults=True):
    """A part of the body on a sheet's diagram."""

    place: Literal["head", "chest", "abdomen", "left arm", "right arm", "left leg", "right leg"]
    text: str = ""
    armor: str = ""
    harm: Literal["whole", "hurt", "disabled"] = "whole"


class Section(Struct, frozen=True, omit_defaults=True):
    """A part of a sheet. Each field of its `form` is saved as soon as it changes.

    `add` opens from a link beside the title, and `actions` from buttons. `note` stands beside the title, as
    "12 of 80 DP left" does. A section with a `search` gets a box, so labelled, that filters its items.
    A step of making a character says what is left `to_do`, which is blank once it is done.
    """

    title: str
    form: Form | None = None
    items: tuple[Item, ...] = ()
    add: Form | None = None
    actions: tuple[Form, ...] = ()
    note: str = ""
    search: str = ""
    body: tuple[Limb, ...] = ()
    to_do: str | None = None
