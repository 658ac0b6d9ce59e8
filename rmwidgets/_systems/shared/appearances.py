"""What the table calls a combatant and sees of it, and the pictures that the players are shown."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find
from rmwidgets._core.roster import PORTRAITS, ROSTER, SHOWN_PICTURE
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name, plain
from rmwidgets._secrets import audience
from rmwidgets._systems.shared.marching import MARCH

RENAMED = Part("renamed", str, travels=True, personal=False)
"""The present name of each of the party who has had another, so that prep may go on using the old one."""
_REFERENCES = {
    *("target", "foe", "shield", "others", "struck", "parried", "shielded", "barred", "caught", "against"),
    *("held", "by", "rides", "order"),
}
"""The fields, in any part of the state, that may hold a combatant's name."""

Portrait = Annotated[str, Meta(pattern=r"^(data:image/(png|jpeg);base64,[\w+/=]+)?$", max_length=200_000)]
Stored = Annotated[str, Meta(pattern=r"^(maps/[0-9a-f]{12}\.jpeg)?$")]


def portrait(play: Play, *, name: Name, picture: Portrait = "") -> None:
    play.state.put(PORTRAITS, name := play.name(name), picture)
    play.title = f"{name} has {'a new' if picture else 'no'} portrait"


def show_picture(play: Play, *, picture: Stored = "") -> None:
    if picture and play.withheld:
        raise RulesError("A picture cannot be shown in secret.")
    play.state.put(SHOWN_PICTURE, "", picture)
    play.title = "A picture is shown" if picture else "The picture is put away"


def present_name(state: State, name: str) -> str:
    earlier = not find(name, state.all(ROSTER)) and find(name, state.all(RENAMED))
    return state[RENAMED, earlier] if earlier else name


def rename(play: Play, *, name: Name, to: Name) -> None:
    """Earlier entries of the log keep the old name."""
    state, old, new = play.state, play.name(name), " ".join(to.split())
    if (taken := find(new, state.all(ROSTER))) and (taken != old or new == old):
        raise RulesError(f"There is a {taken} here already.")
    seen = old in audience.known(state).names
    if play.withheld and seen:
        raise RulesError(f"The players can see {old}, so they would see the new name. Hide it first.")
    fixed = (play.rules.sheets, play.rules.characters and play.rules.characters.part)
    for part in play.rules.parts:
        for key, value in sorted(state.all(part).items()):
            if part not in fixed and not part.read_by and (part.personal or part is MARCH):
                value = _with_name(value, part.kind, old, new)
                state.put(part, key, value)
            if part.personal and key == old:
                state.put(part, old, None)
                state.put(part, new, value)
    if state[ROSTER, new].ours:
        for earlier in (old, *(each for each, now in state.all(RENAMED).items() if now == old)):
            state.put(RENAMED, earlier, new)
    elif not seen:
        state.update(ROSTER, new, formerly=(*state[ROSTER, new].formerly[-9:], old))
    play.facts.renamed = {old: play.name(new)}
    play.title = f"{old} is now {new}"


def _with_name(value: Any, kind: Any, old: str, new: str) -> Any:
    def swapped(each: Any, refers: bool) -> Any:
        if isinstance(each, dict):
            return {key: swapped(inner, key in _REFERENCES) for key, inner in each.items()}
        if isinstance(each, list | tuple):
            return [swapped(inner, refers) for inner in each]
        return new if refers and each == old else each

    was = plain(value)
    return value if (now := swapped(was, refers=False)) == was else msgspec.convert(now, kind)
