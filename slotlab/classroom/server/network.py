"""This computer's addresses, and the sockets that a class listens on."""

import errno
import ipaddress
import re
import socket
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from slotlab.text.errors import InputError, quoted
from slotlab.text.messages import tr

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
USUAL_PORT = 8765
BACKLOG = 2048  # a whole room may connect in the same second
_VIRTUAL = r"^(docker|br-|veth|virbr|vmnet|vbox|tun|tap|utun|wg|zt|ppp|lx[cd]|cni)|virtual|vmware|vpn|tailscale"
_LIKELY = (r"^wl|wi-?fi|wireless|wlan", r"^en0$", r"^(en|eth)|ethernet")  # most likely first


class Address(NamedTuple):
    """One IPv4 address of this computer, and its network adapter."""

    ip: str
    adapter: str

    @property
    def rank(self) -> int:
        """Lower is likelier to be where the phones are."""
        ip, name = ipaddress.ip_address(self.ip), self.adapter.lower()
        if ip.is_loopback or ip.is_link_local:
            return 9 if ip.is_loopback else 8
        if re.search(_VIRTUAL, name):
            return 7
        return next((rank for rank, pattern in enumerate(_LIKELY) if re.search(pattern, name)), len(_LIKELY))


def addresses() -> list[Address]:
    """Likeliest first."""
    adapters = ifaddr.get_adapters()
    return likeliest_first(Address(str(ip.ip), card.nice_name) for card in adapters for ip in card.ips if ip.is_IPv4)


def likeliest_first(found: Iterable[Address]) -> list[Address]:
    return sorted(found, key=lambda address: address.rank) or [Address(LOOPBACK, "lo")]


def public_address(typed: str) -> str:
    """Where a proxy or a tunnel shows the page. It ends in a slash, because the page's own links are relative."""
    if not re.fullmatch(r"https?://[^\s/?#\[\]]+(/[^\s?#]*)?", url := typed.strip(), re.IGNORECASE) or len(url) > 200:
        raise InputError(
            tr("The public address must look like https://example.org/class/, not {text}.", text=quoted(typed))
        )
    return url if urlsplit(url).path.endswith("/") else f"{url}/"


def listen(host: str, port: int, insist: bool) -> list[socket.socket]:
    """On the host, and on loopback for a tunnel. A busy port gives way to the next, unless we `insist`."""
    for candidate in range(port, port + 1 if insist else min(port + 50, 65536)):
        try:
            with ExitStack() as stack:
                sockets = [stack.enter_context(socket.create_server((host, candidate), backlog=BACKLOG))]
                bound, number = sockets[0].getsockname()
                if bound not in (LOOPBACK, EVERYWHERE):
                    sockets.append(stack.enter_context(socket.create_server((LOOPBACK, number), backlog=BACKLOG)))
                stack.pop_all()
                return sockets
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                known = ", ".join(address.ip for address in addresses())
                raise InputError(
                    tr(
                        "Cannot listen on {host}, port {port}. This computer is {addresses}.",
                        host=quoted(host),
                        port=candidate,
                        addresses=known,
                    )
                ) from None
    raise InputError(
        tr("Port {port} is in use. Close the program that has it, or choose another with --port.", port=port)
    )


def allow_connections(wanted: int) -> int:
    """Raises the limit on open files, which is 256 on macOS. Returns how many connections fit under it."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    spare = BACKLOG if hard == resource.RLIM_INFINITY or hard >= wanted + BACKLOG else 64
    files = wanted + spare if hard == resource.RLIM_INFINITY else min(wanted + spare, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, files), hard))
    return files - spare
