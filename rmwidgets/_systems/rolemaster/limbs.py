"""Where on the body a combatant is hurt, for the sheet's diagram."""

from collections.abc import Iterator
from typing import Any

from rmwidgets._core.forms import Limb
from rmwidgets._systems.rolemaster.fighter import BaseFighter

_LIMBS: dict[Any, tuple[str, ...]] = {
    "head": ("head", "neck"),
    "chest": ("chest", "back", "body"),
    "abdomen": ("abdomen",),
    "left arm": ("shield arm", "left arm", "shield hand", "left hand"),
    "right arm": ("weapon arm", "right arm", "arm", "hand", "weapon hand", "right hand"),
    "left leg": ("left leg", "left foot"),
    "right leg": ("right leg", "leg", "foot", "right foot"),
}
"""Criticals name no side for a leg, so its wounds are drawn on the right."""


def limbs(me: BaseFighter) -> Iterator[Limb]:
    sheet, health = me.sheet, me.health
    for place, locations in _LIMBS.items():
        wounds = [each for each in health.injuries if each.location.lower() in locations]
        lasting = [each for each in health.lasting if each.part in locations]
        if place == "head":
            armor = f"{sheet.headgear} helm" * bool(sheet.wears("helm"))
        elif place.endswith(("arm", "leg")):
            armor = "greaves" * bool(sheet.wears("leg greaves" if "leg" in place else "arm greaves"))
        else:
            armor = f"AT {sheet.at}"
        worst: Any = "disabled" if lasting or sum(each.penalty for each in wounds) < -50 else "hurt"
        words = ["useless" if each.useless else "lost" for each in lasting]
        words += [each.wound or "wound" for each in wounds]
        yield Limb(place, ", ".join(words), armor, worst if words else "whole")
