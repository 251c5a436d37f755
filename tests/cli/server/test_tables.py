"""A table, over real sockets."""

import random
import threading

import pytest
from serving import Phone, fetch, next_to_act, play, running, sit_down
from support import BOX, GAMES, game, thorough_beyond

from patamat.cli.server.tables.seating import Deal
from patamat.interpreter.play import bots, saves

GAMES_ONLY = [path.stem for path in sorted(GAMES.rglob("*.rules")) if path.parent.name not in ("variants", "parts")]
X_WINS = ["a1", "a2", "b1", "b2", "c1"]


def place(phones, cells):
    for cell in cells:
        assert next_to_act(phones).ask("move", move=f"place {cell}") is None
    for phone in phones:
        phone.catch_up()


def seats(phone, key):
    phone.catch_up()
    return [seat[key] for seat in phone.last["table"]["seats"]]


@pytest.mark.parametrize("name", thorough_beyond(BOX, GAMES_ONLY))
def test_every_shipped_game_is_played_over_sockets(tmp_path, name):
    with running(tmp_path, GAMES.rglob(f"{name}.rules")) as address:
        fetch(address, "shelf")
        phones = sit_down(address, name)
        is_over = play(phones, random.Random(1).choice, 20)
        assert is_over or next_to_act(phones) or phones[0].prompt["kind"] == "over"
        assert phones[0].version > 4
        assert not any("refused" in phone.last for phone in phones)


def test_a_finished_game_downloads_as_a_save_and_the_rematch_has_another_beginner(address):
    first, second = phones = sit_down(address, "tic-tac-toe")
    assert [first.ask("save", game=0), first.ask("rematch")] == ["not-now", "not-now"]
    place(phones, X_WINS)
    assert Phone(address, first.token).ask("rematch") == "not-now", "an onlooker may not"
    assert first.ask("undo") == "not-now"
    assert second.ask("rematch") is None
    assert (seats(first, "name"), seats(first, "places")) == (["Name of p2", "Name of p1"], [[2], [1]])
    assert first.ask("start") is None
    second.catch_up()
    assert second.prompt["kind"] == "choose"
    place(phones, X_WINS)
    assert seats(first, "places") == [[2, 1], [1, 2]]
    for number, winner in enumerate(["Name of p1", "Name of p2"]):
        assert second.ask("save", game=number) is None
        save = saves.loads(second.last["save"]["text"].encode())
        assert (save.state().places["p1"], save.names["p1"]) == (1, winner)


def test_a_move_sent_twice_is_played_once_and_only_by_its_seat(address):
    first, second = phones = sit_down(address, "pig")
    version = next_to_act(phones).version
    assert second.ask("move", move="stop") == "not-now"
    assert first.ask("move", move="fly") == "illegal"
    assert first.ask("move", move="stop") is None
    assert second.ask("move", move="stop") is None
    assert first.ask("move", move="stop", version=version) == "stale"
    assert first.version == version + 2


def test_a_code_leads_to_the_table_and_people_may_share_a_device(address):
    host = Phone(address, **fetch(address, "shelf/kvarteto/table", {"players": 3})[1])
    host.ask("invite")
    code = host.last["invite"]["code"]
    assert host.last["invite"]["link"] == f"{address}table#{host.token}"
    guest = Phone(address, **fetch(address, "join", {"code": f"{code[:4].lower()}-{code[4:]}"})[1])
    assert [guest.ask("sit", seat=seat, name=" <b>Eva\n\x1b") for seat in ("p1", "p2")] == [None, None]
    assert [host.ask("sit", seat="p1"), host.ask("give", seat="p1"), host.ask("start")] == [
        "seat-taken",
        *["not-now"] * 2,
    ]
    assert [guest.ask("give", seat="p3", robot="greedy"), guest.ask("lots")] == ["not-now", "not-now"]
    assert host.ask("give", seat="p3", robot="search:9999999") == "malformed"
    assert [host.ask("give", seat="p3", robot="greedy"), guest.ask("start"), host.ask("start")] == [
        None,
        "not-now",
        None,
    ]
    assert seats(host, "name") == ["<b>Eva", "<b>Eva", ""]
    assert next_to_act([guest]).prompt["kind"] == "pass"
    assert guest.last["update"]["view"]["seat"] is None
    assert guest.ask("ready") is None
    assert guest.last["update"]["view"]["seat"] == "p1"


def test_a_dropped_phone_comes_back_and_the_host_can_seat_a_robot_meanwhile(address):
    host, guest = phones = sit_down(address, "tic-tac-toe")
    place(phones, ["a1"])
    guest = guest.again()
    assert guest.prompt["kind"] == "choose"
    assert host.ask("give", seat="p2", robot="greedy") == "not-now"
    guest.socket.close()
    host.until("table", lambda table: not table["seats"][1]["is_present"])
    assert Phone(address, host.token).ask("sit", seat="p2") == "seat-taken"
    assert host.ask("give", seat="p2", robot="greedy") is None
    assert len(next_to_act([host]).prompt["choices"]) == 7
    guest = guest.again()
    assert guest.ask("sit", seat="p2", name="Back") is None
    assert guest.last["update"]["view"]["seat"] == "p2"


def test_undo_needs_the_others_consent(address):
    first, second = phones = sit_down(address, "tic-tac-toe")
    place(phones, ["a1"])
    assert first.ask("undo") is None
    assert first.last["table"]["undo"] == {"seat": "p1", "turns": 1, "waiting": ["p2"]}
    assert Phone(address, first.token).ask("agree", yes=True) == "not-now"
    assert second.ask("agree", yes=False) is None
    assert first.ask("undo") == "not-now", "it has been refused once"
    place(phones, ["a2", "a3"])
    assert [first.ask("undo"), first.ask("agree", yes=True)] == [None, None]
    assert first.prompt["kind"] == "wait"
    assert second.ask("agree", yes=True) is None
    assert len(next_to_act(phones).prompt["choices"]) == 7


def test_games_that_a_seat_cannot_tell_apart_send_it_the_same_messages(address, monkeypatch):
    def wires(swapped, avoided):
        def chance(_, state, count):
            return min(state.moves(), key=lambda move: swapped.get(card := move.split()[-1], card)[::-1])

        monkeypatch.setattr(Deal, "chance", chance)
        phones = sit_down(address, "kvarteto", players=3)
        next_to_act(phones)
        phones.append(Phone(address, phones[0].token))
        for phone in phones:
            phone.catch_up()
        hands = [
            [item["card"] for item in phone.last["update"]["view"]["zones"][f"hand of p{seat}"]]
            for seat, phone in enumerate(phones[:3], 1)
        ]
        rng = random.Random(2)
        play(phones, lambda moves: rng.choice([it for it in moves if not it.split()[-1].startswith(avoided)]), 12)
        for phone in phones:
            assert [phone.ask("log"), phone.ask("save", game=0)] == [None, "not-now"]
        return [phone.wire for phone in phones], hands

    _, hands = wires({}, "-")
    one, other = next((a, b) for a in hands[1] for b in hands[2] if a[:-1] == b[:-1])
    first, _ = wires({}, one[:-1])
    second, changed = wires({one: other, other: one}, one[:-1])
    assert changed[0] == hands[0] and changed[1] != hands[1]
    assert [a == b for a, b in zip(first, second, strict=True)] == [True, False, False, True]
    assert len(first[0]) > 15


def test_chance_is_fair_and_differs_from_table_to_table():
    state = saves.Save(game("pig"), 0, {}, ["roll"]).state()
    deal = Deal(key="00" * 32)
    rolls = [deal.chance(state, count) for count in range(6000)]
    assert all(900 < rolls.count(move) < 1100 for move in state.moves())
    assert len({tuple(Deal().chance(state, count) for count in range(30)) for _ in range(5)}) == 5


def test_a_thinking_robot_holds_up_no_other_table(address, monkeypatch):
    is_thinking, may_go_on, think = threading.Event(), threading.Event(), bots._think

    def think_long_once(runner):
        if not is_thinking.is_set():
            is_thinking.set()
            may_go_on.wait(120)
        think(runner)

    monkeypatch.setattr(bots, "_think", think_long_once)
    (slow,), (quick,) = (sit_down(address, "tic-tac-toe", robots=["search:easy"]) for _ in range(2))
    place([slow], ["a1"])
    assert is_thinking.wait(120)
    assert play([quick], min, 9)
    assert slow.prompt["kind"] == "wait"
    assert slow.ask("undo") is None
    may_go_on.set()
    place([slow], ["b2"])
    assert len(next_to_act([slow]).prompt["choices"]) == 7
