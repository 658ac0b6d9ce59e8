"""Why the rules do not allow an action.

An action turns objections into warnings, and goes on as the GM's ruling. Enter and the simulator read
the same objections by their kind, and do whatever lifts them first.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

ObjectionKind = Literal[
    "unable",  # It is in no state to act.
    "turn",  # This is not its moment.
    "time",  # Too little of the round is left.
    "down",
    "disarmed",
    "undrawn",
    "weapon",  # This one will not do, though another might.
    "unloaded",
    "power",
    "target",  # It is bound to another foe, or this is no foe at all.
    "place",  # The target is out of reach, range or sight from here.
    "switch",
]


class Objection(NamedTuple):
    kind: ObjectionKind
    text: str


def kinds(objections: Iterable[Objection]) -> set[ObjectionKind]:
    return {each.kind for each in objections}
