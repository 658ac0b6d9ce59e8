"""What a player's seat may do. Whatever is not listed here is the GM's alone."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rmwidgets._core.errors import RulesError
from rmwidgets._core.requests import Request
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import State
from rmwidgets._engine.records import FROM_GM, Command
from rmwidgets._secrets import audience


class Right(NamedTuple):
    """`actor` is the argument that must name the sender, and `options` are the others that may be given.

    `when` says when it needs no word from the GM: in the sender's "turn"; for "orders", also before anyone
    has acted; when it is "calm"; or "never". It always needs one if any of its `rulings` makes a difference.
    """

    actor: str
    options: tuple[str, ...] = ()
    when: Literal["turn", "orders", "calm", "never"] = "turn"
    rulings: tuple[str, ...] = ()


_ORDERS = (
    *("action", "target", "weapon", "second_weapon", "spell", "cast", "style", "phase", "activity", "pace"),
    *("parry", "missile_parry", "shield", "defense", "reload", "snap", "normal", "deliberate"),
)
RIGHTS = {
    "declare": Right("who", _ORDERS, "orders"),
    "face": Right("name", ("by",), "orders"),
    "attack": Right("attacker", ("target", "weapon", "style"), rulings=("style",)),
    "cast": Right("caster", ("spell", "target")),
    "prepare": Right("caster"),
    "use": Right("name", ("item", "target")),
    "move": Right("name", ("to", "towards")),
    "swing": Right("by", ("door", "open")),
    "load": Right("name"),
    "hold": Right("name", ("target",)),
    "cancel": Right("name", ("instead",)),
    "next": Right(""),
    "answer": Right(""),
    "act": Right("name", ("what",), "never"),
    "maneuver": Right("who", ("skill",), "never"),
    "search": Right("by", when="never"),
    "listen": Right("by", when="never"),
    "pick_lock": Right("by", when="never"),
    "force_door": Right("by", when="never"),
    "buy": Right("name", ("skill", "stage", "by"), "calm", rulings=("stage", "by")),
    "level_up": Right("name", when="calm"),
    "improve": Right("name", ("what", "by"), "calm", rulings=("by",)),
}
NAMING = ("target", "towards", "shield")
"""The options that name a combatant."""


def actor_of(request: Request) -> str:
    """Who would be doing it, if it is something that a seat may do and one combatant does."""
    match request.args.get(RIGHTS[request.do].actor) if request.do in RIGHTS else None:
        case str(name) | [str(name)]:
            return name
    return ""


def has_a_seat(state: State, name: str) -> bool:
    member = state.all(ROSTER).get(name)
    return bool(member and member.player and not member.reserve)


def authorize(state: State, command: Command) -> None:
    """Refuse a command that its sender has no right to give."""
    if command.sender != FROM_GM and (refusal := next(_refusals(state, command), "")):
        raise RulesError(refusal)


def _refusals(state: State, command: Command) -> Iterator[str]:
    request, sender = command.request, command.sender
    if not has_a_seat(state, sender):
        yield f"{sender} is not at the table now."
    if request.do not in RIGHTS or request.override or request.secret is not None or len(command.rolls) > 1:
        yield "Only the GM may do that."
    right = RIGHTS[request.do]
    if right.actor and actor_of(request) != sender:
        yield f"This seat acts only for {sender}."
    if request.args.keys() - {right.actor, *right.options}:
        yield "Only the GM may set that."
    # Whole names only, and one answer for the hidden and for those who do not exist.
    known = ["", *audience.known(state).names]
    for given in (request.args[each] for each in NAMING if each in request.args):
        if any(each not in known for each in (given if isinstance(given, list | tuple) else [given])):
            yield "You can see nobody of that name."
