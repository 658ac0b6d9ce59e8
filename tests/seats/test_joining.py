"""Inviting, links, revoking and closing."""

import json
import os
import shutil
import stat
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest
from IPython.lib.pretty import pretty
from support.campaign import click, fighter, kept_anywhere
from support.seats import LOOPBACK, Phone, closing_code, connect, seated, token

import rmwidgets as rm
from rmwidgets._seats import network
from rmwidgets._seats.table import Table
from rmwidgets._views.displays import widget_for


def test_nothing_listens_until_the_gm_invites_or_after_the_table_is_closed(game):
    widget_for(game)
    assert Table._of(game._engine) is None
    table = game.invite(LOOPBACK)
    phone = Phone(link := table.links["Brenna"])
    assert (list(table.links), table.connected, phone.name) == (["Brenna"], ["Brenna"], "Brenna")
    assert game.invite() is game.invite(LOOPBACK) is table
    game.close()
    with pytest.raises(ConnectionRefusedError):
        connect(link)


def test_links_last_from_week_to_week_and_a_copy_of_the_game_has_others(folder):
    game, table, *_ = seated(path=folder)
    links = {**table.links, "": table.screen}
    game.close()
    shutil.copytree(folder, "copy")
    table = rm.Game(folder).invite(LOOPBACK)
    assert {**table.links, "": table.screen} == links
    assert (
        len({token(each) for each in (*links.values(), *rm.Game("copy").invite(LOOPBACK).links.values())})
        == 7
    )


def test_a_link_is_in_no_file_of_the_game_no_output_and_no_widgets_state(folder):
    game, table, ada, *_ = seated(path=folder)
    ada.send("declare", who="Ada", target="Orc 1")
    widgets = [widget_for(table), *widget_for(game).children]
    game.recap().save("recap.html")
    shown = [repr(table), table._repr_html_(), pretty(table.links), pretty(table.screen), repr(table.links)]
    shown += [str(each.get_state()) for each in widgets]
    for secret in map(token, (*table.links.values(), table.screen)):
        assert secret not in "".join(shown)
        assert not kept_anywhere(secret)
    kept = Path(os.environ["JUPYTER_DATA_DIR"], "rmwidgets", "seats")
    assert stat.S_IMODE(kept.stat().st_mode) == 0o700


def test_a_revoked_link_is_shut_out_at_once_and_the_others_play_on():
    _, table, ada, bo, _ = seated()
    old = table.links["Ada"]
    table.revoke("ada")
    assert closing_code(ada.socket) == 4403
    again = connect(old)
    again.send(json.dumps({"tokens": [token(old)]}))
    assert closing_code(again) == 4403
    assert (Phone(table.links["Ada"]).name, bo.own["name"]) == ("Ada", "Bo")


def test_one_phone_holds_several_characters_and_the_display_none():
    game, table, *_ = seated()
    both, display = Phone(table.links["Bo"], table.links["Cy"]), Phone(table.screen)
    assert [each["name"] for each in both.state["own"]] == ["Bo", "Cy"]
    for both.name in ("Bo", "Cy"):
        both.answer(10)
    assert game.waiting == "Initiative for Ada"
    assert (display.state["role"], display.state["own"], len(display.state["party"]["order"])) == (
        "screen",
        [],
        5,
    )
    for display.name in ("", "Ada"):
        assert display.send("next") == "This seat does not hold that character."


def test_a_link_follows_its_character_through_a_new_name_and_the_next_encounter():
    game, table, ada, *_ = seated()
    link = table.links["Ada"]
    game.rename("Ada", "Adelheid")
    game.start(rm.Encounter("Cellar"))
    game.add(fighter("Dee"), side="party")
    assert (table.links["Adelheid"], ada.sync().state["own"][0]["name"]) == (link, "Adelheid")
    assert Phone(table.links["Dee"]).name == "Dee"
    game.remove("Adelheid")
    game.add(fighter("Adelheid"), side="cult", hidden=True)
    assert ada.sync().state["own"] == []


def test_the_console_invites_lists_and_advises(game):
    tracker = rm.InitiativeTracker(game)
    click(tracker, "seats", what="invite", host=LOOPBACK, address="HTTPS://Table.example:443/")
    table, listed = game.invite(), json.loads(tracker._seats)
    assert table.links["Brenna"].startswith("https://table.example/#")
    assert [(row["name"], row["connected"]) for row in listed["rows"]] == [("Brenna", False), ("", False)]
    inner = f"http://{LOOPBACK}:{table._invited.port}"
    assert f"check that your tunnel leads to {inner}" in listed["advice"]
    connect(f"{inner}/#", origin="https://table.example", host="table.example").close()
    click(tracker, "seats", what="close")
    assert json.loads(tracker._seats)["address"] == ""


def test_the_default_host_is_the_home_network_and_never_a_public_address(monkeypatch):
    def have(**adapters):
        found = [SimpleNamespace(nice_name=n, ips=[ifaddr.IP(ip, 24, n)]) for n, ip in adapters.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    have(lo=LOOPBACK, docker0="192.168.64.1", tun0="10.8.0.2", wlan0="192.168.1.20")
    assert network.host_to_use(None, "") == "192.168.1.20"
    assert network.host_to_use(None, "https://table.example") == LOOPBACK
    have(lo=LOOPBACK, eth0="93.184.215.14")
    with pytest.raises(rm.RulesError, match="no local network"):
        network.host_to_use(None, "")
    with pytest.raises(rm.RulesError, match="one address of this computer's"):
        network.host_to_use("0.0.0.0", "")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"port": 70000}, "A port is"),
        ({"address": "table.example"}, "An address is"),
        ({"address": 5}, "as text"),
    ],
)
def test_a_bad_invitation_is_explained(game, options, message):
    with pytest.raises(rm.RulesError, match=message):
        game.invite(LOOPBACK, **options)


def test_a_port_that_is_taken_is_explained(game):
    port = rm.Game().invite(LOOPBACK)._invited.port
    with pytest.raises(rm.RulesError, match=f"Cannot listen on {LOOPBACK}, port {port}"):
        game.invite(LOOPBACK, port)
