"""What a server refuses. None of it may disturb anybody else."""

import asyncio
import json
import re

import pytest
from serving import PATIENCE, Phone, fetch, play, sit_down, socket_to
from support import ROOT, write
from websockets.exceptions import ConnectionClosed, InvalidStatus

from patamat.cli.presentation.phrases.catalogue import phrases
from patamat.cli.server.limits import Limits
from patamat.cli.server.listening import likeliest_address
from patamat.cli.server.tables.hall import Outbox
from patamat.cli.server.tables.seating import new_token


def all_said(socket, *sent):
    for text in sent:
        socket.send(text)
    said = []
    with pytest.raises(ConnectionClosed):
        while True:
            said.append(json.loads(socket.recv(PATIENCE)))
    return said


def refusal(reason):
    return {"type": "refused", "reason": reason}


def hello(table):
    return json.dumps({"type": "hello", "table": table})


def test_a_socket_is_served_nothing_until_it_has_shown_a_token(serve):
    with serve(greeting_seconds=1) as address:
        sit_down(address, "tic-tac-toe")
        for sent in ([], [hello(new_token())], [hello("\ud800")], [hello(["x"])], ['{"type": "log"}']):
            assert all_said(socket_to(address), *sent) == [refusal("no-table")]


def test_other_origins_and_hosts_are_refused(address):
    assert fetch(address, "", Host="other.invalid")[0] == 403
    for origin in ("http://other.invalid", "null", "http://127.0.0.1:1"):
        assert fetch(address, "shelf/pig/table", {}, Origin=origin)[0] == 403
        with pytest.raises(InvalidStatus, match="403"):
            socket_to(address, origin=origin)
    assert fetch(address, "shelf/pig/table", {}, Origin=address.rstrip("/"))[0] == 200


def test_behind_a_proxy_its_address_is_accepted_and_given_out(serve):
    with serve(url="https://games.invalid/box/") as address:
        _, tokens = fetch(address, "shelf/tic-tac-toe/table", {}, Host="games.invalid", Origin="https://games.invalid")
        host = Phone(address, **tokens)
        host.ask("invite")
        assert host.last["invite"]["link"] == f"https://games.invalid/box/table#{host.token}"


def test_bad_messages_get_a_refusal_and_the_game_goes_on(address):
    first, second = phones = sit_down(address, "tic-tac-toe")
    second.catch_up()
    heard = len(second.wire)
    odd = [None, [], {}, [[]], 1.5, True, "\ud800"]
    texts = ["", "{", "[]", "[" * 5000, b"\xff", '{"type": []}', '{"type": "dance"}']
    for kind, key in (("move", "move"), ("move", "version"), ("sit", "seat"), ("give", "seat"), ("save", "game")):
        texts += [json.dumps({"type": kind, "version": first.version, key: value}) for value in odd]
    for text in texts:
        first.socket.send(text)
        assert first.receive()["reason"] in ("malformed", "illegal", "stale"), text
    second.catch_up()
    assert len(second.wire) == heard
    onlooker = Phone(address, first.token)
    all_said(onlooker.socket, " " * (Limits.message_bytes + 1))
    assert onlooker.socket.close_code == 1009
    assert play(phones, min, 10)


def test_a_flood_is_refused(serve):
    with serve(messages_a_second=5) as address:
        phone = Phone(address, **fetch(address, "shelf/tic-tac-toe/table", {})[1])
        for _ in range(60):
            phone.send("ping")
        assert phone.until("refused") == refusal("too-fast")


def test_tables_connections_and_guesses_are_counted(serve):
    with serve(tables=2, connections=3, connections_at_a_table=2, wrong_codes_a_minute=2) as address:
        answers = [fetch(address, "shelf/tic-tac-toe/table", {})[1] for _ in range(3)]
        assert answers[2] == refusal("too-many-tables")
        one, other = (answer["table"] for answer in answers[:2])
        phones = [Phone(address, one), Phone(address, one)]
        assert all_said(socket_to(address), hello(one)) == [refusal("table-full")]
        phones.append(Phone(address, other))
        assert all_said(socket_to(address)) == [refusal("server-full")]
        assert [fetch(address, "join", {"code": "AAAAAAAA"})[0] for _ in range(3)] == [404, 404, 429]
        assert fetch(address, "join", " " * 10_000) == (413, refusal("too-large"))


def test_an_idle_table_leaves_memory_and_much_later_the_store(serve):
    with serve(idle_seconds=1) as address:
        phone = Phone(address, **fetch(address, "shelf/tic-tac-toe/table", {})[1])
        phone.send("sit", seat="p1", name="Eva")
        assert all_said(phone.socket)[-1] == refusal("idle")
        assert phone.again().last["table"]["seats"][0]["name"] == "Eva"
    with serve(kept_seconds=0) as address:
        fetch(address, "shelf")
        assert all_said(socket_to(address), hello(phone.token)) == [refusal("no-table")]


def test_a_game_that_never_ends_is_stopped(serve, tmp_path):
    rules = """
        patamat: 1
        seats: 1
        dice: {die: {faces: 1..2}}
        turn: {throw: roll die, more: repeat from throw}
    """
    with serve([write(tmp_path, rules)], moves_in_a_game=50) as address:
        (phone,) = sit_down(address, "game")
        phone.send("roll", version=phone.version)
        assert phone.until("table")["stage"] == "too-long"


def test_a_device_that_reads_nothing_is_dropped_and_not_waited_for():
    async def fill():
        outbox = Outbox(3)
        for _ in range(5):
            outbox.put("update")
        return outbox.messages.qsize(), outbox.closed.result()

    assert asyncio.run(fill()) == (3, "too-slow")


def test_each_refusal_has_its_sentence():
    sources = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "cli" / "server").rglob("*.py"))
    reasons = set(re.findall(r'(?:Refusal|close)\("([a-z-]+)"\)', sources))
    assert {"busy", "idle"} < reasons <= set(phrases("en")["refusals"])


def test_the_printed_address_is_the_one_of_the_home_network():
    assert likeliest_address(["127.0.0.1", "172.17.0.1", "10.8.0.2", "192.168.1.20"]) == "192.168.1.20"
    assert likeliest_address(["127.0.0.1"]) == "127.0.0.1"
