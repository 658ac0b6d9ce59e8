"""The GM's list of seats, and what its buttons do."""

from typing import Any, Literal

import segno
from msgspec import Struct

from rmwidgets._core.errors import RulesError
from rmwidgets._core.forms import Form, choice, text, whom
from rmwidgets._core.validation import Words, check
from rmwidgets._engine.engine import Engine
from rmwidgets._maps.layers import stamp
from rmwidgets._seats import network
from rmwidgets._seats.links import SCREEN, Links
from rmwidgets._seats.table import Table
from rmwidgets._views.wire import Invitation, SeatRow, SeatsView

_MOVED = "The address is not the one of last time, so everyone must scan again."
_UNREACHED = (
    "If a phone cannot open its link, check that it is on the same Wi-Fi as this computer, and not a guest "
    "network, and that this computer's firewall lets Python take connections."
)
_LOCAL = "Only this computer can open these links."
_TUNNEL = "If a link does not open, check that your tunnel leads to {}, and passes WebSockets."


class _Click(Struct):
    what: Literal["invite", "close", "revoke", "allow", "refuse"]
    key: Words = ""
    host: Words = ""
    address: Words = ""


def view(engine: Engine) -> SeatsView:
    if (table := Table._of(engine)) is None:
        return SeatsView()
    rows = [
        SeatRow(name, table._is_connected(name), stamp(str(table._link(name)))[:6])
        for name in (*table._players(), SCREEN)
    ]
    requests = list(table._shared.commands.for_the_gm.values())
    return SeatsView(table._address, rows, requests, "" if any(r.connected for r in rows) else _advice(table))


def _advice(table: Table) -> str:
    invited = table._invited
    if invited.address:
        advice = _TUNNEL.format(network.inner_address(invited.host, invited.port))
    else:
        advice = _LOCAL if invited.host == network.LOOPBACK else _UNREACHED
    return f"{_MOVED} {advice}" if table._moved else advice


def invitations(engine: Engine) -> dict[str, Invitation]:
    """These must never be put in a trait, since a notebook may be saved with its widgets' state."""
    table = Table._of(engine)
    links = {name: str(table._link(name)) for name in (*table._players(), SCREEN)} if table else {}
    return {
        name: Invitation(link, segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True))
        for name, link in links.items()
    }


def forms(engine: Engine) -> dict[str, Form]:
    hosts, last = [*network.local_addresses(), network.LOOPBACK], Links(engine).invited
    host = choice("host", hosts, last.host if last and last.host in hosts else None, "listen on")
    address = text("address", last.address if last else "", "tunnel's address, if any")
    what = text("what", label="skill or dice", options=("d100", "open-ended", "alertness"))
    return {
        "invite": Form("Invite the players", "seats", {"what": "invite"}, (host, address)),
        "whisper": Form("Whisper", "whisper", {}, (text("text"),)),
        "ask": Form("Ask for a roll", "ask", {}, (what, whom("who", "party"))),
    }


def run(engine: Engine, args: dict[str, Any]) -> None:
    click, table = check(args, _Click, "Seats"), Table._of(engine)
    if click.what == "invite":
        if table is None:
            Table._opened(engine, click.host, 0, click.address)
    elif table is None:
        raise RulesError("Nobody is invited.")
    elif click.what == "close":
        table._shut()
    elif click.what == "revoke":
        table.revoke(click.key or None)
    else:
        requests = table._shared.commands.for_the_gm.items()
        name = next((name for name, each in requests if each.key == click.key), None)
        if name is None:
            raise RulesError("That request has been played, changed or withdrawn.")
        (table.allow if click.what == "allow" else table.refuse)(name)
