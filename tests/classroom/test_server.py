"""The real server, over the real protocol, on loopback."""

import json
import socket
import sqlite3
from contextlib import closing, suppress

import pytest
from class_support import with_phones
from hypothesis import given
from hypothesis import strategies as st
from support import read_csv, slotlab

from slotlab.classroom.server.network import Address, likeliest_first, listen, public_address
from slotlab.classroom.server.options import RESTART
from slotlab.classroom.server.protocol import Pull, read_message
from slotlab.text.errors import InputError


def test_a_resent_pull_counts_once_and_a_kill_loses_none(serve, home):
    server = serve("--start")

    async def before(connect):
        phone = await connect(room=server.secret[:5].lower())
        token = (await phone.hear())["token"]
        for n in (1, 1, 2, 2, 1, 3):
            await phone.say("pull", heat=1, n=n, machine=n)
        await phone.until(n=3)
        server.kill()
        return token

    async def after(connect):
        view = await (await connect(token=token)).until(type="view")
        assert (view["n"], [machine["pulls"] for machine in view["machines"]]) == (3, [1, 1, 1, 0])
        assert (await (await connect(token=token[::-1])).hear())["reason"] == "unknown"

    token, url = with_phones(server.address, before), server.url
    server.resume()
    assert server.url == url
    with_phones(server.address, after)
    stored = b"".join(path.read_bytes() for path in home.glob("games.sqlite*"))
    assert token.encode() not in stored and b"127.0.0.1" not in stored


def test_a_pull_is_acknowledged_only_once_it_is_saved(serve, home):
    server = serve("--start")

    async def script(connect):
        phone = await connect(room=server.secret)
        await phone.until(n=0)
        with closing(sqlite3.connect(home / "games.sqlite", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            await phone.say("pull", heat=1, n=1, machine=1)
            with pytest.raises(TimeoutError):
                await phone.socket.receive(1.5)
        await phone.until(n=1)

    with_phones(server.address, script)


def test_guessing_the_code_is_slowed_but_the_qr_code_still_works(serve):
    server = serve()

    async def script(connect):
        answers = [(await (await connect(room=f"AA{n:03}")).hear())["text"] for n in range(80)]
        assert "not this room's code" in answers[0] and sum("Too many" in text for text in answers) > 20
        assert (await (await connect(room=server.secret)).hear())["type"] == "welcome"

    with_phones(server.address, script)


def test_bad_phones_are_cut_off_and_cost_the_others_nothing(serve):
    server = serve("--start")
    nonsense = [
        "",
        "[]",
        "{}",
        "[" * 1000,
        "x" * 5000,
        '{"type":"reveal"}',
        '{"type":"pull","heat":1,"n":1,"machine":true}',
    ]

    async def script(connect):
        good = await connect(room=server.secret)
        for text in nonsense:
            await (bad := await connect(room=server.secret)).socket.send_str(text)
            assert await bad.is_cut_off()
        await (seatless := await connect()).say("pull", heat=1, n=1, machine=1)
        assert await seatless.is_cut_off()
        flood = await connect(room=server.secret)
        with suppress(ConnectionError):
            for _ in range(3000):
                await flood.say("ping")
        assert await flood.is_cut_off()
        deaf = await connect(room=server.secret)
        for n in range(1, 101):
            for phone in (deaf, good):
                await phone.say("pull", heat=1, n=n, machine=1)
        assert (await good.until(n=100))["phase"] == "playing"

    with_phones(server.address, script)


def test_a_seat_has_one_phone_and_a_removed_student_stays_out(serve):
    server = serve()

    async def script(connect):
        first = await connect(room=server.secret)
        token = (await first.hear())["token"]
        second = await connect(token=token)
        await first.until(reason="elsewhere")
        await second.until(phase="lobby")
        server.order("remove 1")
        await second.until(reason="removed")
        assert (await (await connect(token=token)).hear())["reason"] == "removed"

    with_phones(server.address, script)


def test_a_server_that_hands_over_to_another_does_not_say_that_the_room_has_closed(serve):
    server = serve()

    async def script(connect):
        await (phone := await connect(room=server.secret)).until(type="view")
        server.order(RESTART)
        server.ask("students")
        server.process.terminate()
        assert await phone.hear() is None

    with_phones(server.address, script)


def test_rehearse_plays_a_marked_class_to_the_end(serve, tmp_path):
    server = serve("--start", "--pulls", "4", "--players", "ucb")
    assert slotlab("rehearse", server.url, "--students", 25).stdout == "25 simulated students made 100 pulls.\n"
    slotlab("export", "--output", tmp_path / "class.csv")
    rows = read_csv(tmp_path / "class.csv")
    assert (len(rows), len({row["student"] for row in rows}), {row["simulated"] for row in rows}) == (200, 25, {"yes"})
    for url, cause in ((f"{server.address}?room=AAAAA", "not this room's code"), ("nonsense", "not a join address")):
        refused = slotlab("rehearse", url, "--students", 3)
        assert refused.returncode == 2 and cause in refused.stderr and refused.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--pulls", "1001"], "1,000 in a class"), (["--resume"], "no class to resume"), (["--port", "1e9"], "65,535")],
)
def test_serve_refuses_by_name(arguments, cause):
    refused = slotlab("serve", "--host", "127.0.0.1", *arguments)
    assert refused.returncode == 2 and cause in refused.stderr


def test_a_busy_port_gives_way_unless_it_was_asked_for():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with listen("127.0.0.1", port, insist=False)[0] as next_free:
            assert next_free.getsockname()[1] > port
        with pytest.raises(InputError, match=f"Port {port} is in use"):
            listen("127.0.0.1", port, insist=True)


@pytest.mark.parametrize(
    "adapters",
    ["wlan0 eth0 docker0 tun0", "en0 en5 utun3", "Intel(R)-Wi-Fi-6 Realtek-Ethernet Hyper-V-Virtual-Ethernet"],
)
def test_wifi_is_offered_first(adapters):
    found = [Address(f"192.0.2.{n}", name) for n, name in enumerate(adapters.split())]
    ranked = likeliest_first([Address("127.0.0.1", "lo"), *reversed(found)])
    assert (ranked[:2], ranked[-1].adapter) == (found[:2], "lo")


def test_a_public_address_is_what_students_are_given(serve):
    assert serve("--public-url", "https://example.org/bandits").address == "https://example.org/bandits/"
    with pytest.raises(InputError, match="https://"):
        public_address("example.org")


ANY_JSON = st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=3)


@given(st.dictionaries(st.sampled_from(["heat", "n", "machine", "extra"]), ANY_JSON | st.integers()), st.text())
def test_only_well_formed_messages_are_read(fields, text):
    well_formed = fields.keys() == {"heat", "n", "machine"} and all(type(value) is int for value in fields.values())
    assert read_message(json.dumps({"type": "pull"} | fields)) == (Pull(**fields) if well_formed else None)
    assert read_message(text) is None


@given(st.integers(), st.integers(), st.integers())
def test_every_well_formed_pull_is_read(heat, n, machine):
    assert read_message(json.dumps({"n": n, "type": "pull", "machine": machine, "heat": heat})) == (heat, n, machine)
