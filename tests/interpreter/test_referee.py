"""The referee, as a front end uses it."""

import json

import pytest
from support import ROOT, game, write

import patamat
from patamat.interpreter.play.referee import Device, Referee
from patamat.interpreter.play.saves import Save

SECRETS = str(ROOT / "tests" / "cli" / "web" / "secrets.rules")


def refereed(name, moves=(), seed=1, **details):
    loaded = game(name)
    return played_on(Referee(Save(loaded, seed, dict.fromkeys(loaded.players, "human"), moves), **details))


def played_on(referee):
    while referee.moves_by_itself:
        referee.play(referee.automatic_move())
    return referee


def ask(device, kind, **details):
    return device.request({"type": kind, "version": device.update()["version"], **details})


def refused(reason):
    return {"type": "refused", "reason": reason}


def test_a_move_is_played_once_and_only_for_the_devices_own_seat():
    referee = refereed("tic-tac-toe")
    first, second, onlooker = Device(referee, ["p1"]), Device(referee, ["p2"]), Device(referee)
    assert [each.update()["prompt"]["kind"] for each in (first, second, onlooker)] == ["choose", "wait", "wait"]
    request = {"type": "move", "version": referee.version, "move": "place a1"}
    replies = [each.request(request) for each in (second, onlooker, first, first)]
    assert replies == [refused("not-now"), refused("not-now"), None, refused("stale")]
    assert ask(second, "move", move="place a1") == refused("illegal")
    assert ask(first, "undo") == refused("not-now"), "the other person was not asked"
    assert referee.moves == ["place a1"]


@pytest.mark.parametrize("junk", [None, [], "move", {}, {"type": []}, {"type": "move", "version": 0, "move": {}}])
def test_any_json_is_refused_and_changes_nothing(junk):
    referee = refereed("tic-tac-toe")
    assert Device(referee, ["p1"]).request(junk)["type"] == "refused"
    assert referee.version == 0


def test_a_person_throws_once_for_dice_that_follow_each_other():
    referee = refereed("clovece", chance=lambda state, before: f"roll {before + 1}")
    device = Device(referee, referee.humans)
    assert (device.update()["prompt"], referee.moves) == ({"kind": "roll", "seat": "red"}, [])
    ask(device, "roll")
    assert (played_on(referee).moves, referee.awaited) == (["roll 1", "roll 2", "roll 3"], "green")
    assert not device.update()["can_undo"]


def test_undo_goes_back_to_a_choice_and_the_screen_starts_afresh():
    referee = refereed("clovece", ["roll 6", "enter", "roll 2"])
    device = Device(referee, referee.humans)
    assert ask(device, "undo") is None
    update = device.update()
    assert (referee.moves, update["prompt"]["choices"][0]["lands"]["to"]) == (["roll 6"], "t1")
    assert [event["move"] for event in update["recap"] + update["events"] if "move" in event] == ["roll 6"]


def test_a_shared_device_shows_no_hand_until_it_has_been_passed():
    referee = refereed("domino")
    device, seat = Device(referee, referee.humans), referee.awaited
    hand = [json.dumps(tile["card"]) for tile in referee.view(seat)["zones"][f"hand of {seat}"]]
    before = json.dumps([device.update(), ask(device, "log"), ask(device, "hint")])
    ask(device, "ready")
    after = json.dumps(device.update())
    assert [(tile in before, tile in after) for tile in hand] == [(False, True)] * len(hand)


def test_a_landing_gives_no_hidden_card_away():
    def marked(referee):
        choices = Device(referee, ["p1"]).update()["prompt"]["choices"]
        return next(choice["lands"] and choice["lands"]["to"] for choice in choices if choice["move"] == "trust")

    rows = []
    for seed in range(12):
        referee = refereed(SECRETS, seed=seed)
        blind = marked(referee)
        for move in ("peek", "bet 1"):
            referee.play(move)
        knowing = marked(referee)
        referee.play("trust")
        rows.append((blind, knowing, next(it["to"] for it in referee.events("p1", referee.steps - 1) if "to" in it)))
    assert set(rows) == {(None, "a3", "a3"), (None, "c1", "c1")}


def test_saving_a_long_game_of_bots_writes_in_proportion_to_its_length(tmp_path):
    rules = "patamat: 1\nseats: 1\ndice: {die: {faces: 1..2}}\nturn: {throw: roll die}\n"
    referee, lengths = Referee(Save(patamat.load(write(tmp_path, rules)), 1, {"p1": "random"})), []
    referee.store = lambda save: lengths.append(len(save.moves))
    for _ in range(2000):
        referee.play(referee.automatic_move())
        referee.keep()
    assert lengths[-1] > 2000 * 15 / 16
    referee.keep(at_once=True)
    assert lengths[-1] == 2000
    assert sum(lengths) < 20 * 2000
