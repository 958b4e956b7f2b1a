"""Each system's network adapters, as ifaddr would report them."""

import ifaddr
import pytest

from slotlab.classroom.server.network import addresses

HOTSPOT = "this computer's hotspot"
# The address, the adapter, its driver, and the label. Likeliest first.
WINDOWS = [
    ("192.168.137.1", "Local Area Connection* 10", "Microsoft Wi-Fi Direct Virtual Adapter #2", HOTSPOT),
    ("192.0.2.1", "WLAN", "Intel(R) Wi-Fi 6 AX201 160MHz", "WLAN"),
    ("192.0.2.2", "Dock", "Realtek USB Ethernet", "Dock"),
    ("192.0.2.3", "campus-wifi", "WireGuard Tunnel", "VPN: campus-wifi"),
    ("169.254.1.1", "Local Area Connection* 9", "Microsoft Wi-Fi Direct Virtual Adapter", "Local Area Connection* 9"),
    ("127.0.0.1", "Loopback Pseudo-Interface 1", "Software Loopback Interface 1", "this computer only"),
]
MAC = [
    ("192.168.2.1", "bridge100", "bridge100", HOTSPOT),
    ("192.0.2.1", "en0", "en0", "en0"),
    ("192.0.2.2", "utun3", "utun3", "VPN: utun3"),
]
MAC_WITH_A_VIRTUAL_MACHINE = [("192.0.2.1", "en0", "en0", "en0"), ("192.168.64.1", *["bridge100"] * 3)]
LINUX = [("10.42.0.1", "wlan1", "wlan1", HOTSPOT), ("192.0.2.1", "wlan0", "wlan0", "wlan0")]


@pytest.mark.parametrize("rows", [WINDOWS, MAC, MAC_WITH_A_VIRTUAL_MACHINE, LINUX])
def test_the_hotspot_comes_first_and_a_vpn_after_every_real_network(rows, monkeypatch):
    cards = [ifaddr.Adapter(name, driver, [ifaddr.IP(ip, 24, name)]) for ip, name, driver, _ in reversed(rows)]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: cards)
    assert [(address.ip, address.label) for address in addresses()] == [(ip, label) for ip, *_, label in rows]
