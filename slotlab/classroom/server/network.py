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
_VPN = r"^(tun|tap|utun|wg|zt|ppp|ipsec)|vpn|tunnel|wireguard|wintun|tailscale|zerotier|anyconnect|pangp|fortinet"
_VIRTUAL = r"^(docker|br-|bridge1|veth|virbr|vmnet|vbox|lx[cd]|cni)|virtual|vmware"
_LIKELY = (r"^wl|wi-?fi|wireless|wlan", r"^en0$", r"^(en|eth)|ethernet")  # most likely first


class Address(NamedTuple):
    """One IPv4 address of this computer, and its network adapter."""

    ip: str
    adapter: str  # as the system's settings name it
    driver: str = ""  # on Windows, only this tells a hotspot or a VPN

    @property
    def rank(self) -> int:
        """Lower is likelier to be where the phones are. Whoever has started a hotspot means to use it."""
        ip = ipaddress.ip_address(self.ip)
        if ip.is_loopback or ip.is_link_local:
            return 9 if ip.is_loopback else 8
        if self._is_hotspot():
            return -1
        if self._is(_VPN) or self._is(_VIRTUAL):
            return 7
        return next((rank for rank, pattern in enumerate(_LIKELY) if self._is(pattern)), len(_LIKELY))

    @property
    def label(self) -> str:
        """The network, in words that its owner knows."""
        if self.ip == LOOPBACK:
            return tr("this computer only")
        if self._is_hotspot():
            return tr("this computer's hotspot")
        return tr("VPN: {name}", name=self.adapter[:19]) if self._is(_VPN) else self.adapter[:24]

    def _is_hotspot(self) -> bool:
        windows = self._is("wi-fi direct virtual|hosted network virtual") and not self.ip.startswith("169.254.")
        mac = self._is("^bridge1") and self.ip in ("192.168.2.1", "192.168.3.1")  # virtual machines have bridges too
        linux = self._is("^wl") and self.ip == "10.42.0.1"
        return windows or mac or linux

    def _is(self, pattern: str) -> bool:
        return any(re.search(pattern, name, re.IGNORECASE) for name in (self.adapter, self.driver))


def addresses() -> list[Address]:
    """Likeliest first."""
    return likeliest_first(
        Address(str(ip.ip), ip.nice_name, card.nice_name)
        for card in ifaddr.get_adapters()
        for ip in card.ips
        if ip.is_IPv4
    )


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
