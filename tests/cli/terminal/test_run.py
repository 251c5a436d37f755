"""`run` with nobody at the keyboard, `perft` and `games`."""

import json
import os
import re

import pytest
from support import BOX, CLASSICS, SHIPPED, cli, game, write

import patamat
from patamat.cli.presentation.narration.narrator import Narrator
from patamat.cli.presentation.narration.vocabulary import vocabulary_of
from patamat.cli.presentation.phrases.catalogue import LANGUAGES, choose_language
from patamat.cli.terminal.transcript import play_unattended
from patamat.interpreter.play.referee import Referee
from patamat.interpreter.play.saves import Save
from patamat.interpreter.simulation.perft import perft


def test_the_same_seed_gives_the_same_legal_game():
    one, again, other = (json.loads(cli("run", "pretahovana", "--seed", seed, "--json").stdout) for seed in (5, 5, 6))
    assert one == again
    assert one["moves"] != other["moves"]
    state = game("pretahovana").start()
    for move in one["moves"]:
        state.play(move)
    assert state.places == one["places"] is not None


def test_a_game_is_told_with_its_rules_and_its_result(run):
    moves = "roll 6, enter, roll 1, move t1, roll 6, enter, roll 1, move t21"
    moves += ", roll 6, move t2, roll 6, move t8, roll 6, move t14, roll 2, move t20"
    told = run("run", "clovece", "--seed", 1, "--moves", moves).stdout
    assert "  red moves from 20 to 22.\n  red captures green's pawn, which must start again.\n" in told
    assert re.search(r"Result\n  1\. \w+\n  2\. \w+\n$", told)


@pytest.mark.parametrize("name", BOX + CLASSICS)
def test_bots_finish_every_game_for_each_number_of_players(name):
    for players in game(name)._checked.world.player_counts:
        loaded = game(name, players)
        referee = Referee(Save(loaded, players, dict.fromkeys(loaded.players, "greedy")))
        play_unattended(referee, 20_000, None)
        assert referee.state.over
    for language in LANGUAGES:
        lines = list(Narrator(vocabulary_of(loaded._checked, language)).tell(referee.events(None)))
        assert lines
        assert not [line for line in lines if re.search("None|[{}]", line.text)]


def test_an_onlooker_is_not_told_the_hands(run):
    told = run("run", "kvarteto", "--seed", 1).stdout
    before_the_first_question = told[: told.index("to play")]
    assert "11 cards go from" in before_the_first_question
    assert not re.search("[1-8][A-D]", before_the_first_question)


def test_the_move_limit_is_reported_as_unfinished(run):
    done = run("run", "uklid", "--seat", "red=random", "--seat", "green=random", "--max-moves", 200, "--json")
    record = json.loads(done.stdout)
    assert (done.returncode, len(record["moves"]), record["places"], record["unfinished"]) == (0, 200, None, True)
    assert "--max-moves" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["run"], 2, "name a game"),
        (["run", "nowhere.rules"], 1, "nowhere.rules"),
        (["run", "pig", "--players", 9], 2, "2 players"),
        (["run", "pig", "--seat", "red=human"], 2, "`p1` and `p2`"),
        (["run", "pig", "--seat", "p1=genius"], 2, "`genius`"),
        (["run", "pig", "--seat", "p1=search:0"], 2, "a level is"),
        (["run", "pig", "--seed", 2**53], 2, "--seed"),
        (["run", "pig", "--lang", "de"], 2, "cs or en"),
        (["run", "pig", "--moves", "roll, roll 7"], 2, "at move 2"),
        (["run", "pig", "--web", "--json"], 2, "--web"),
        (["run", "pig", "--resume", "a.json"], 2, "--resume"),
        (["run", "pig", "--save", "no/such/folder.json"], 1, "no/such/folder.json"),
        (["replay", "nowhere.json"], 1, "nowhere.json"),
        (["perft", "pig", 0], 2, "DEPTH"),
    ],
)
def test_a_wrong_call_gets_one_clear_message(run, arguments, status, said):
    done = run(*arguments)
    assert done.returncode == status
    assert said in done.stderr
    assert "Traceback" not in done.stderr


def test_a_fault_in_play_comes_after_the_moves_that_led_to_it(run, tmp_path):
    rules = """
        patamat: 1
        seats: 2
        dice: {die: {faces: 0..1}}
        variables: {share: {begins: 0}}
        turn:
          throw: roll die
          divide: set share to 6 / die
    """
    done = run("run", write(tmp_path, rules), "--moves", "roll 1, roll 0")
    assert done.returncode == 1
    assert "player 1 rolls 1" in done.stdout
    assert "game.rules:7:" in done.stderr


def test_perft_counts_the_known_sequences(run):
    counts = json.loads(run("perft", "tic-tac-toe", 10, "--json").stdout)["counts"]
    assert counts == [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872, 0]


@pytest.mark.parametrize("engine", ["wasm", "python"])
def test_perft_agrees_with_playing_move_by_move(engine):
    states, counts = [game("pretahovana").start()], []
    for _ in range(4):
        states = [(state.copy(), move) for state in states for move in state.moves()]
        states = [state.play(move) or state for state, move in states]
        counts.append(len(states))
    assert perft(patamat.load("pretahovana")._checked, 4, engine) == counts


@pytest.mark.parametrize(("language", "words"), [("en", "adults.*any drink"), ("cs", "dospělé.*jakýkoli nápoj")])
def test_the_list_has_every_game_and_warns_of_the_drinking_one(run, language, words):
    listing = run("games", "--lang", language).stdout
    assert set(re.findall(r"^  (\S+)", listing, re.MULTILINE)) == set(SHIPPED)
    assert re.search(words, " ".join(re.search(r"napij-se .*?\n  \S", listing, re.DOTALL)[0].split()))


@pytest.mark.parametrize(
    ("locale", "language"),
    [
        ({"LANG": "cs_CZ.UTF-8"}, "cs"),
        ({"LANG": "cs_CZ.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "csb_PL"}, "en"),
        ({"LANGUAGE": "sk:cs:en"}, "cs"),
    ],
)
def test_the_locale_chooses_the_language(monkeypatch, locale, language):
    monkeypatch.setattr(os, "environ", locale)
    assert choose_language() == language
