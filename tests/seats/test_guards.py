"""Nobody gets in where they do not belong, and the table plays on when someone tries."""

import json
import socket
from http.client import HTTPConnection

import pytest
import websocket
from support.campaign import SYSTEMS, fighter
from support.seats import LOOPBACK, Phone, closing_code, connect, seated, token

import rmwidgets as rm
from rmwidgets._core.requests import Request, arguments
from rmwidgets._core.steps import Mode
from rmwidgets._engine.authorizing import RIGHTS
from rmwidgets._engine.records import Command
from rmwidgets._seats import server

OF_THE_ENGINE = ("undo", "redo", "amend", "drop", "curtain", "resume", "save", "seats", "print?", "history?")


def untouched(game, table):
    return game._engine.history.revision == 1 and not table.requests


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_command_from_every_wrong_seat_is_refused(system):
    game, table, *phones = seated(system)
    display = Phone(table.screen)
    for do in (*game._engine.rules.actions, *OF_THE_ENGINE, "answer"):
        actor = RIGHTS[do].actor if do in RIGHTS else "name"
        for victim in ("Ada", "Orc 1", "party"):
            for phone in (*phones[1:], display):
                args = {actor: victim} if actor else {}
                assert phone.post(do=do, name=victim, args=args, ask=phones[0].state["own"][0]["name"])[
                    "error"
                ]
                if actor:
                    assert phone.send(do, **args), (do, victim)
        if do not in RIGHTS:
            assert phones[0].send(do, name="Ada") == "Only the GM may do that."
    assert untouched(game, table)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_seat_sets_no_option_that_is_the_gms(system):
    game, table, ada, *_ = seated(system)
    for do, action in game._engine.rules.actions.items():
        right = RIGHTS.get(do)
        for option in (*arguments(action).__struct_fields__, "secret", "Mod") if right else ():
            if option not in (right.actor, *right.options):
                args = {right.actor: "Ada"} if right.actor else {}
                assert ada.send(do, **args, **{option: 1}) == "Only the GM may set that."
    assert ada.send("declare", who=["Ada", "Orc 1"], parry=5) == "This seat acts only for Ada."
    assert untouched(game, table)


@pytest.mark.parametrize(
    "request_",
    [
        Request("wound", {"name": "Orc 1", "hits": 5}),
        Request("attack", {"attacker": "Brenna", "target": "Orc 1"}, override={"OB": 500}),
        Request("attack", {"attacker": "Brenna", "target": "Orc 1"}, secret=True),
        Request("undo"),
        Request("answer"),
        Request("next"),
    ],
)
def test_the_engine_itself_refuses_what_a_seat_may_not_do(game, request_):
    game.initiative(rolls={"Brenna": 2, "Orc 1": 20})
    with pytest.raises(rm.RulesError, match=r"Only the GM|not yours|not Brenna's turn"):
        game._engine.submit(Command(request_, sender="Brenna"), Mode.CONSOLE)


def test_a_hidden_foe_and_nobody_get_the_same_answer():
    game, _, ada, *_ = seated()
    game.add(fighter("Assassin"), hidden=True, near="0404")
    errors = {
        ada.send("attack", attacker="Ada", target=each) for each in ("Assassin", "Assasin", "Nobody", "foes")
    }
    assert errors == {"You can see nobody of that name."}


def get(table, path, **headers):
    connection = HTTPConnection(LOOPBACK, table._invited.port, timeout=20)
    connection.request("GET", path, headers=headers)
    return connection.getresponse()


def test_only_three_files_are_served_and_only_under_the_tables_own_name(folder):
    _, table, *_ = seated(path=folder)
    assert [get(table, each).status for each in ("/", "/seat.js", "/seat.css")] == [200] * 3
    assert "default-src 'none'" in get(table, "/").headers["Content-Security-Policy"]
    for path in (
        "/seat.html",
        "/../server.py",
        "/%2e%2e/server.py",
        "//etc/passwd",
        f"{folder}/journal.jsonl",
    ):
        assert get(table, path).status == 404
    assert get(table, "/", Host="rebound.example").status == 403


@pytest.mark.parametrize(
    "options", [{"origin": "http://evil.example"}, {"suppress_origin": True}, {"host": "rebound.example"}]
)
def test_a_socket_from_another_site_is_refused(options):
    _, table, *_ = seated()
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        connect(table.links["Ada"], **options)


@pytest.mark.parametrize(
    ("hello", "code"),
    [
        (json.dumps({"tokens": ["x" * 22, "", "é"]}), 4403),
        (json.dumps({"tokens": []}), 4403),
        (json.dumps({"tokens": ["x"] * 13}), 1007),
        (json.dumps({"id": "1", "do": "next", "name": "Ada"}), 1007),
        ('{"x":' + "[" * 4000 + "]" * 4000 + "}", 1007),
        ("x" * 9000, 1009),
    ],
    ids=["wrong", "none", "many", "no greeting", "deep", "large"],
)
def test_a_stranger_is_sent_nothing(hello, code):
    _, table, ada, *_ = seated()
    stranger = connect(table.links["Ada"])
    stranger.send(hello)
    frame = stranger.recv_frame()
    assert (frame.opcode, int.from_bytes(frame.data[:2])) == (websocket.ABNF.OPCODE_CLOSE, code)
    assert ada.ask


@pytest.mark.parametrize(
    ("message", "code"),
    [({"args": {"snap": "x" * 9000}}, 1009), ({"args": {"snap": {"a": 1}}}, 1007), ({"rolls": [100]}, 1007)],
)
def test_a_seat_that_sends_too_much_or_nonsense_is_dropped(message, code):
    game, table, ada, bo, _ = seated()
    ada.socket.send(json.dumps({"id": "1", "do": "declare", "name": "Ada"} | message))
    assert closing_code(ada.socket) == code
    assert bo.ask and untouched(game, table)


def test_a_flood_drops_that_seat_alone(monkeypatch):
    monkeypatch.setattr(server, "RATE", 0)
    monkeypatch.setattr(server, "BURST", 20)
    _, table, ada, bo, _ = seated()
    for _ in range(server.BURST + 1):
        ada.socket.send(json.dumps({"id": "1", "do": "ping"}))
    assert closing_code(ada.socket) == 4429
    again = connect(table.links["Ada"])
    again.send(json.dumps({"tokens": [token(table.links["Ada"])]}))
    assert (closing_code(again), bo.answer(9)) == (4429, "")


def test_strangers_cannot_fill_the_table_and_a_link_opens_only_so_many_pages():
    _, table, ada, bo, _ = seated()
    crowd = [
        socket.create_connection((LOOPBACK, table._invited.port)) for _ in range(server.MAX_CONNECTIONS + 5)
    ]
    pages = [Phone(table.links["Ada"]) for _ in range(server.MAX_PAGES)]
    assert (closing_code(ada.socket), crowd[0].recv(1)) == (4409, b"")
    assert bo.ask and all(each.ask for each in pages)
    for each in crowd:
        each.close()


def test_a_connection_that_gives_no_link_is_closed(monkeypatch):
    _, table, *_ = seated()
    monkeypatch.setattr(server, "PATIENCE", 0.01)
    assert closing_code(connect(table.screen)) == 1001
