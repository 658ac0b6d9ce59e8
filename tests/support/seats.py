"""A seat without a browser: a real socket on loopback, which keeps all that it is sent."""

import json
from uuid import uuid4

import websocket

import rmwidgets as rm

from .campaign import fighter

LOOPBACK = "127.0.0.1"
PLAYERS = ("Ada", "Bo", "Cy")


def connect(link, **options):
    address = link.partition("/#")[0]
    options = {"origin": address, "timeout": 20, "http_no_proxy": ["*"]} | options
    url = f"{address.replace('http', 'ws')}/socket"
    # The client's own check of UTF-8 is in Python, and slower than all that the server does.
    return websocket.create_connection(url, skip_utf8_validation=True, **options)


def token(link):
    return link[-22:]


def closing_code(socket):
    """Read until the server closes the socket."""
    while (frame := socket.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
        pass
    return int.from_bytes(frame.data[:2])


class Phone:
    def __init__(self, *links):
        self.socket, self.frames, self.state = connect(links[0]), [], {}
        self.socket.send(json.dumps({"tokens": [token(each) for each in links]}))
        self.sync()
        self.name = next((each["name"] for each in self.state["own"]), "")

    def post(self, **message):
        message = {"id": uuid4().hex} | message
        self.socket.send(json.dumps(message))
        while True:
            frame = self.socket.recv()
            update = json.loads(frame) if isinstance(frame, str) else {}
            if "reply" in update:
                self.frames.append(frame.replace(message["id"], ""))
                return update["reply"]
            self.frames.append(frame)
            self.state |= update

    def sync(self):
        self.post(do="ping")
        return self

    def send(self, do, /, **args):
        """Returns the error, if there is one."""
        return self.post(do=do, name=self.name, args=args).get("error", "")

    def answer(self, typed=""):
        return self.post(do="answer", name=self.name, ask=self.ask["key"], typed=str(typed)).get("error", "")

    def sheet(self, page):
        self.send("look", page=page)
        return {each["title"]: each for each in self.state["sheet"]}

    @property
    def own(self):
        return next(each for each in self.sync().state["own"] if each["name"] == self.name)

    @property
    def ask(self):
        return self.own["ask"]

    @property
    def everything(self):
        return "\n".join(map(str, self.sync().frames))


def seated(system="rmss", path=None, party=None):
    """Three players against two orcs, each with a phone."""
    game, fight = rm.Game(path, system=system, seed=1), rm.Encounter("Ford")
    fight.add(party or [fighter(name, system) for name in PLAYERS], side="party", near="0505")
    fight.add(fighter("Orc", system) * 2, near="0605")
    game.start(fight)
    table = game.invite(LOOPBACK)
    return game, table, *(Phone(link) for link in table.links.values())


def catch_up(table):
    """What the server does a moment after each change."""
    with table._engine.lock:
        table._shared.commands.retry()
