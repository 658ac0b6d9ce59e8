"""This computer's addresses, and listening on one of them. Nothing here sends a packet."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from tornado.netutil import bind_sockets

from rmwidgets._core.errors import RulesError

LOOPBACK = "127.0.0.1"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vmware", "virtualbox", "hyper-v", "bridge")


def local_addresses() -> list[str]:
    """This computer's addresses on private networks. That of a home's Wi-Fi is likeliest to be first."""
    found = (
        IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4 and not adapter.nice_name.lower().startswith(_VIRTUAL)
    )
    private = (
        str(each) for each in found if each.is_private and not (each.is_loopback or each.is_link_local)
    )
    return sorted(private, key=lambda each: not each.startswith("192.168."))


def host_to_use(host: str | None, address: str) -> str:
    """A tunnel ends on this computer, so with only an `address`, nothing else need reach the table."""
    if not host:
        if host := LOOPBACK if address else next(iter(local_addresses()), ""):
            return host
        raise RulesError("This computer is on no local network. Join the Wi-Fi, or give host= its address.")
    with suppress(ValueError):
        if not (given := ip_address(LOOPBACK if host == "localhost" else host.strip())).is_unspecified:
            return str(given)
    raise RulesError(f"A host is one address of this computer's, such as '192.168.1.20', not {host!r:.60}.")


def outer_address(address: str | None) -> str:
    """The address that the GM gave, as a browser will spell it."""
    if not address:
        return ""
    with suppress(ValueError):
        parts = urlsplit(address.strip())
        usual = {"http": 80, "https": 443}.get(parts.scheme)
        if usual and parts.hostname and not (parts.query or parts.fragment or parts.username):
            place = parts.netloc.lower().removesuffix(f":{usual}" * (parts.port == usual))
            return f"{parts.scheme}://{place}{parts.path.rstrip('/')}"
    raise RulesError(f"An address is like 'https://table.example', not {address!r:.60}.")


def inner_address(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}" + f":{port}" * (port != 80)


def listen(host: str, port: int, last_port: int) -> list[socket.socket]:
    """With no `port`, the last one is used again if it is free, so that the links stay the same."""
    with suppress(OSError):
        if last_port and not port:
            return bind_sockets(last_port, host)
    try:
        return bind_sockets(port, host)
    except OSError as error:
        raise RulesError(
            f"Cannot listen on {host}{f', port {port}' * bool(port)}: {error.strerror}."
        ) from None
