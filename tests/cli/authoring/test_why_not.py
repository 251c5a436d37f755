"""`why_not` names the line that refuses a move, and keeps secrets."""

import random

import pytest
from support import game, write

import patamat
from patamat.cli.reports.authoring.explaining import played, refused
from patamat.interpreter.explain.refusals import why_not, why_passed_over

RACE = """
    patamat: 1
    seats: {2: [red, green]}
    board: {track: t1..t9}
    pieces:
      pawn: {plural: pawns, per: player, copies: 3, begins: {red: [t1, t3, t8], green: [t4, t5, t6]}}
    dice:
      die: {faces: 1..6}
    turn:
      throw: roll die
      play: choose from moves
      after-six: choose from bonus if die is 6
    moves:
      advance:
        text: Go forward.
        reads: move <origin>
        pick piece: my pawns
        pick target: walk from origin along track by die
      rest:
        reads: rest <die>
        if:
          tired: {is: die is at most 2, text: {cs: Jen po malém hodu., en: Only after a low throw.}}
    menus:
      bonus:
        cheer: {}
    rules:
      blocked:
        text: Not onto your own.
        forbid: any of my pawns on target
        covers: advance
      eager:
        prefer: any opposing pawns on target
        covers: advance
    """


def after(loaded, *moves):
    state = loaded.start()
    for move in moves:
        state.play(move)
    return state


@pytest.fixture(scope="module", params=["wasm", "python"])
def race(request, tmp_path_factory):
    return patamat.load(write(tmp_path_factory.mktemp("why"), RACE), engine=request.param)


@pytest.mark.parametrize(
    ("roll", "move", "reason", "name", "line", "offered", "text"),
    [
        (2, "move t1", "forbid", "blocked", 28, (), "Not onto your own."),
        (1, "move t1", "prefer", "eager", 31, (), None),
        (2, "move t2", "pick", "pick piece", 16, ("t1", "t3", "t8"), "Go forward."),
        (2, "move t8", "pick", "pick target", 17, (), "Go forward."),
        (3, "rest 3", "if", "tired", 21, (), "Only after a low throw."),
        (2, "rest 1", "pick", "reads", 19, ("2",), None),
    ],
)
def test_the_refusing_line_is_named(race, roll, move, reason, name, line, offered, text):
    refusal = why_not(after(race, f"roll {roll}"), move)
    assert (refusal.reason, refusal.origin.name, refusal.span.line) == (reason, name, line)
    assert (tuple(sorted(refusal.offered)), refusal.text()) == (offered, text)


def test_the_text_is_in_the_language_asked_for(race):
    assert why_not(after(race, "roll 3"), "rest 3").text("cs") == "Jen po malém hodu."


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ([], "move t1", "chance"),
        (["roll 1"], "cheer", "not-now"),
        (["roll 1"], "move t10", "unknown"),
        (["roll 1"], "move", "unknown"),
        (["roll 1"], "", "unknown"),
        (["roll 1"], "roll 1", "unknown"),
    ],
)
def test_refusals_that_no_line_makes(race, moves, move, reason):
    assert why_not(after(race, *moves), move).reason == reason


def test_a_legal_move_has_no_refusal_and_asking_changes_nothing(race):
    state = after(race, "roll 1")
    before = state.view("red"), state.history("red"), state.moves()
    assert why_not(state, "  move   t3 ") is None
    assert why_not(state, "move t1")
    assert (state.view("red"), state.history("red"), state.moves()) == before


def test_a_finished_game():
    state = after(game("tic-tac-toe"), *(f"place {cell}" for cell in ["a1", "a2", "b1", "b2", "c1"]))
    assert why_not(state, "place c3").reason == "over"


def test_a_replaced_sentence_is_found_in_the_house_rule(tmp_path):
    write(tmp_path, RACE)
    house = write(
        tmp_path, "patamat: 1\nextends: game.rules\nreplace:\n  forbid of blocked: origin is t1\n", "house.rules"
    )
    span = why_not(after(patamat.load(house), "roll 4"), "move t1").span
    assert (span.source.path, span.line, span.text) == (str(house), 4, "origin is t1")


def test_a_house_rule_can_give_a_line_its_text(tmp_path):
    write(tmp_path, RACE)
    text = "patamat: 1\nextends: game.rules\nmoves:\n  advance:\n    pick target: {text: No overshooting.}\n"
    refusal = why_not(after(patamat.load(write(tmp_path, text, "house.rules")), "roll 2"), "move t8")
    assert (refusal.text(), refusal.span.line) == ("No overshooting.", 17)


@pytest.mark.parametrize("name", ["clovece-german", "kvarteto", "pexeso", "rady", "uklid", "reversi"])
def test_every_refusal_in_random_play_is_explained_to_the_player(name):
    loaded, chooser = game(name), random.Random(1)
    state, spellings, reasons = loaded.start(), loaded._compiled.spellings, set()
    for _ in range(90):
        if state.over:
            break
        for number in chooser.sample(range(spellings.decisions), 2) if state.actor != "chance" else ():
            move = spellings.text(number)
            refusal = why_not(state, move)
            assert (refusal is None) == (move in state.moves())
            reasons.add(refusal and refusal.reason)
        state.play(chooser.choice(state.moves()))
    assert "pick" in reasons
    assert "untold" not in reasons


GUESSING = """
    patamat: 1
    seats: 2
    board: {row: c1..c3}
    zones:
      deck: {seen-by: nobody}
      hand: {per: player, seen-by: owner}
    pieces:
      spy: {plural: spies, per: player, seen-by: owner, begins: {p1: c1, p2: c2}}
    cards:
      tile: {plural: tiles, begins: deck, every: {name: [ace, king, queen]}}
    variables:
      plan: {per: player, seen-by: owner, begins: 1}
    setup:
      scheme: set my plan to 1 as players
      mix: shuffle deck
      share: deal 1 from deck to hand of players
    turn:
      play:
        - let peeked be first of tiles in deck
        - choose from moves
    moves:
      wait: {do: add 1 to my plan}
      try:
        reads: try <guess>
        pick guess: PICK
        if: CONDITION
    """


@pytest.mark.parametrize(
    ("pick", "condition", "told"),
    [
        ("tiles in my hand", "true", True),
        ("tiles", "guess is in my hand", True),
        ("tiles", "my plan is 2", True),
        ("tiles", "count of tiles in hand of others is 2", True),
        ("tiles", "my spy is on c3", True),
        ("tiles in deck", "true", False),
        ("tiles in hand of others", "false", False),
        ("tiles", "guess is in deck", False),
        ("tiles", "any (tiles in deck) where it is guess", False),
        ("tiles", "count of (tiles except guess) in deck is 0", False),
        ("tiles", "guess is peeked", False),
        ("tiles", "plan of first of others is 2", False),
        ("tiles", "c2 is free", False),
        ("tiles", "count of spies on c2 is 0", False),
        ("tiles", "{hidden: guess is not in deck, open: my plan is 2}", False),
    ],
)
def test_a_player_is_told_no_secret(tmp_path, pick, condition, told):
    loaded = patamat.load(
        write(tmp_path, GUESSING.replace("PICK", pick).replace("CONDITION", condition)), engine="python"
    )
    state = after(loaded, "shuffle ace", "shuffle king", "shuffle queen")
    assert why_not(state, "try king", reveal=True).reason in ("pick", "if")
    assert (why_not(state, "try king").reason != "untold") == told


@pytest.mark.parametrize("engine", ["wasm", "python"])
def test_a_player_who_was_stuck_is_told_what_refused_the_move(tmp_path, engine):
    text = RACE.replace("play: choose from moves", "play: choose from moves while me is not stuck")
    text = (
        text.replace("[t1, t3, t8]", "[t7, t8, t9]")
        .replace("at most 2", "6")
        .replace("throw: ", "ask: choose from bonus\n      throw: ")
    )
    text = text.replace("cheer: {}", "cheer: {if: me is stuck}\n        nod: {if: any players}")
    loaded = patamat.load(write(tmp_path, text), engine=engine)
    refusal = why_passed_over(after(loaded, "nod", "roll 1"), "move t7")
    assert (refusal.reason, refusal.origin.name) == ("forbid", "blocked")
    assert why_not(after(loaded), "move t7").reason == "not-now"  # `stuck` was asked in the search of another menu


def test_what_a_rule_runs_instead_of_is_not_listed_as_run(tmp_path):
    more = "      cheered: {after: advance, do: play again}\n      calm: {instead: cheered, do: miss a turn}\n"
    state = after(patamat.load(write(tmp_path, RACE.rstrip(" ") + more)), "roll 1")
    told = "\n".join(played(state, "move t3", "en"))
    assert "rule calm" in told and "instead of `cheered`" in told and "rule cheered" not in told


def test_a_pick_that_rests_on_a_walk_names_its_conditions(tmp_path):
    text = RACE.replace("walk from origin along track by die", "landing")
    text += (
        "define: {landing: creep from origin by die}\n    walks: {creep: {along: track, if: {clear: there is free}}}"
    )
    state = after(patamat.load(write(tmp_path, text)), "roll 1")
    told = "\n".join(refused(state, "move t3", why_not(state, "move t3"), "en"))
    assert "the walk `creep`" in told and "clear: there is free" in told
