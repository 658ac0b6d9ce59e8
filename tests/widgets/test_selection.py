"""What the browser is shown while a selection passes from one widget to those linked to it."""

import json

import pytest
import traitlets

import rmwidgets as rm


@pytest.mark.parametrize("message", [{"selected": "Orc 1", "target": None}, {"selected": "Orc 1"}])
def test_the_next_selected_is_never_offered_the_last_ones_target(game, monkeypatch, message):
    tracker, roller = rm.InitiativeTracker(game), rm.CriticalRoller(game)
    for trait in ("selected", "target"):
        traitlets.link((tracker, trait), (roller, trait))
    tracker.set_state({"selected": "Brenna", "target": "Orc 2"})
    assert (roller.selected, roller.target) == ("Brenna", "Orc 2")

    sent = []
    monkeypatch.setattr(roller.comm, "send", lambda data, **_: sent.append(data["state"]))
    tracker.set_state(message)
    offered = [
        (view["subject"], field["value"])
        for view in (json.loads(state["_view"]) for state in sent if "_view" in state)
        for form in view["actions"]
        if form["do"] == "attack"
        for field in form["fields"]
        if field["name"] == "target"
    ]
    assert offered == [("Orc 1", "Brenna")]
