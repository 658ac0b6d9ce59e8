"""The words for wounds, and for the parts of a body that can be lost."""

from collections.abc import Iterable

WOUND_SEVERITIES = ("light", "medium", "severe")
WOUND_KINDS = (
    *("cut", "puncture", "bruise", "burn", "frostbite", "muscle", "tendon"),
    *("joint", "sprain", "bone", "concussion", "organ", "nerve"),
)
SIDES = {"weapon": "right", "shield": "left", "right": "right", "left": "left"}
PAIRED = {"arm": "arm", "hand": "arm", "leg": "leg", "foot": "leg", "eye": "eye", "ear": "ear"}
"""Parts that come in pairs, each with the limb or organ that its loss makes useless."""
PLURALS = {"feet" if part == "foot" else f"{part}s": part for part in PAIRED}
ORGANS = ("lung", "kidney", "liver", "spleen", "tongue", "voice", "organ")
MINOR_PARTS = ("ear", "nose", "fingers", "finger", "toes", "toe")
"""Losing one of these is permanent, but does not make a wound severe."""


def unsided(part: str) -> str:
    """A part without its side: "left arm" becomes "arm"."""
    return part.rpartition(" ")[2]


def named_part(location: str) -> str:
    """The body part that a wound's location names, or "" for a location such as "chest"."""
    side, _, part = location.lower().rpartition(" ")
    known = side in ("", *SIDES) if part in PAIRED else not side and part in ORGANS
    return location.lower() if known else ""


def any_major(parts: Iterable[str]) -> bool:
    """Whether these parts include a limb, an eye or an organ."""
    return any(unsided(part) not in MINOR_PARTS for part in parts)


def count_lost(parts: Iterable[str], whole: str) -> int:
    """How many of a pair, such as the arms, are lost. Each part without a side counts as another one."""
    sides = [part.rpartition(" ")[0] for part in parts if PAIRED.get(unsided(part), part) == whole]
    return min(2, len({SIDES[side] for side in sides if side}) + sides.count(""))
