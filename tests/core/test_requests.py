"""The requests that code makes, as opposed to those that the GM types."""

import pytest

from rmwidgets._core import requests
from rmwidgets._core.table_results import Critical
from rmwidgets._core.validation import check
from rmwidgets._systems.registry import SYSTEMS

MADE = {
    "declare": requests.declare("Ann", {}),
    "attack": requests.attack("Ann", "Orc", "club"),
    "prepare": requests.prepare("Ann"),
    "cast": requests.cast("Ann", "Sleep", "Orc"),
    "move": requests.move("Ann", (1, 2)),
    "approach": requests.approach("Ann", "Orc"),
    "open_door": requests.open_door("1", "Ann"),
    "act": requests.act("Ann", "stand"),
    "load": requests.load("Ann"),
    "maneuver": requests.maneuver("Ann", "Riding", mod=5),
    "orient": requests.orient("Ann", "medium"),
    "resist": requests.resist("Ann", 3, "fear"),
    "heal": requests.heal("Ann", hits=1, exhaustion=2, pp=3),
    "effect": requests.effect(("Ann",), "prone", 1),
    "rest": requests.rest(1, "active"),
    "edit": requests.edit("Ann", {"db": 5}),
    "settle": requests.settle("Ann", Critical(), about="a cut", known="", entry="1", by="Orc"),
    "reinforce": requests.reinforce("second wave"),
    "remove": requests.remove(("Ann",)),
}


def test_every_maker_is_tried():
    makers = {
        name
        for name, each in vars(requests).items()
        if getattr(each, "__annotations__", {}).get("return") is requests.Request and name[0] != "_"
    }
    assert makers == set(MADE)


@pytest.mark.parametrize("name", MADE)
def test_a_request_fits_the_action_of_each_rolemaster_system_that_has_it(name):
    made = MADE[name]
    # Only Arms Law moves towards a foe.
    systems = ("arms_law",) if name == "approach" else ("rmss", "arms_law")
    actions = [action for system in systems if (action := SYSTEMS[system].actions.get(made.do))]
    assert actions
    for action in actions:
        assert check(made.args, requests.arguments(action), made.do)
