"""People at the keyboard."""

import json
import re

import pexpect
import pytest
from rich.cells import cell_len
from support import BOX, CLASSICS, GAMES, ONE_SCORE, cli, game, played_at_random, write

import patamat
from patamat.cli.terminal.keyboard import completions
from patamat.cli.terminal.menu import Menu
from patamat.cli.terminal.panel import flowed
from patamat.dsl.read.nodes import prose
from patamat.interpreter.play import saves
from patamat.interpreter.play.game import chance_move


def test_pretahovana_is_played_to_its_end_on_a_real_terminal(spawn, tmp_path):
    path = tmp_path / "save.json"
    child, answers = spawn("run", "games/pretahovana.rules", "--seed", 2, "--save", path), 0
    while child.expect_exact(["red> ", pexpect.EOF]) == 0:
        assert re.search("\x1b\\[[0-9;]*48;", child.before), "the board has no colours"
        child.sendline("1")
        answers += 1
    child.close()
    save = saves.read(path)
    assert (child.exitstatus, save.seats, save.state().over) == (0, {"red": "human", "green": "search"}, True)
    assert answers > 0
    assert f"1. {min(save.state().places, key=save.state().places.get)}" in child.before


def test_tab_completes_a_move_and_no_colour_is_respected(spawn, tmp_path, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    child = spawn("run", "clovece", "--moves", "roll 6", "--save", tmp_path / "save.json")
    child.expect_exact("red> ")
    assert not re.search("\x1b\\[[0-9;]*[34]8;", child.before)
    child.send("en\t\n")
    child.expect_exact("red> ")
    assert saves.read(tmp_path / "save.json").moves[:2] == ["roll 6", "enter"]


@pytest.mark.parametrize("name", BOX)
def test_every_box_game_fits_80_by_24(sit, name):
    loaded = game(name, min(4, max(game(name)._checked.world.player_counts)))
    for language in ("en", "cs"):
        prompts = sit(loaded, ["1"] * 14, language=language).prompts
        assert prompts
        for screen in prompts:
            lines = screen[: screen.rindex("> \n")].split("\n")
            assert len(lines) <= 24, screen
            assert max(cell_len(line.rstrip()) for line in lines) <= 80, screen


@pytest.mark.parametrize("name", CLASSICS + [path.stem for path in sorted(GAMES.glob("examples/*.rules"))])
def test_every_other_game_can_be_played_by_number(sit, name):
    events = sit(game(name), ["1", "2", "3", *["1"] * 5], humans=game(name).players).referee.events(None)
    has_decisions = game(name)._compiled.spellings.decisions
    assert any(event["event"] == ("move" if has_decisions else "roll") for event in events)


def test_help_and_rules_are_shown_a_page_at_a_time(sit):
    screens = sit(game("clovece"), ["help", "", "rules", "stop", "quit"]).screens
    assert re.search(r"undo +take the last move back", screens[1])
    assert "The aim" in screens[3] and "Special cases" not in screens[3]
    assert len(screens[3].splitlines()) == 24
    assert "red> " in screens[4]


@pytest.mark.parametrize(("columns", "lines"), [(10, 3), (40, 15), (200, 70)])
def test_any_size_of_terminal_will_do(sit, monkeypatch, columns, lines):
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setenv("LINES", str(lines))
    for name in ("uklid", "napij-se"):
        assert len(sit(game(name), ["1"] * 4).prompts) == 5


def test_a_long_name_does_not_spill_out_of_the_panel():
    parts = [[("red", "")], [(" finds: ", ""), ("a golden teapot", "")], [("x" * 30, "")]]
    assert [line.plain.rstrip() for line in flowed(parts, 20)] == [
        "red  finds:",
        "    a golden teapot",
        f"    {'x' * 15}…",
    ]


def test_pieces_are_told_apart_without_colour(sit):
    board = sit(game("tic-tac-toe"), ["a1", "b1"], humans=["p1", "p2"]).prompts[-1]
    first, second = re.search(r"^1 +(\S+) +(\S+)", board, re.MULTILINE).groups()
    assert len({first, second, "·"}) == 3


def test_a_move_is_picked_by_number_by_spelling_or_as_it_is_shown(sit):
    for typed in ("1", "", "move t1", "MOVE  T1", "táhnout t1", "tahnout t1", "táhnout z pole 1"):
        shown = sit(game("clovece"), [typed], moves=["roll 6", "enter", "roll 2"], language="cs")
        assert shown.referee.moves[3] == "move t1", typed


@pytest.mark.parametrize("name", ["uklid", "hex", "kvarteto"])
def test_a_long_list_is_narrowed_and_reaches_every_move(name):
    state = next(state for state in played_at_random(game(name), 1, 200) if state.actor != "chance")

    def reached(menu, steps_left):
        assert len(menu.entries) <= 40
        assert steps_left
        for moves in (menu.by_key(entry.key) for entry in menu.entries):
            yield from moves if len(moves) == 1 else reached(Menu(moves, str), steps_left - 1)

    assert len(state.moves()) > 40
    assert sorted(reached(Menu(state.moves(), str), 3)) == sorted(state.moves())


def test_a_move_that_is_a_number_keeps_it_as_its_key():
    assert Menu(["take 1", "take 3"], str).by_key("3") == ("take 3",)


def test_completion_goes_a_word_at_a_time():
    offered = ["turn a1 ne", "turn a1 se", "turn b1 ne", "táhnout c1", "help"]
    assert completions("t", offered) == ["turn ", "táhnout "]
    assert completions("turn ", offered) == ["turn a1 ", "turn b1 "]
    assert completions("tahnout c", offered) == ["táhnout c1"]


@pytest.mark.parametrize(("language", "typed"), [("en", "enter"), ("cs", "nasadit")])
def test_an_illegal_move_gets_the_rule_that_forbids_it(sit, language, typed):
    shown = sit(game("clovece"), [typed], moves=["roll 6", "enter", "roll 6"], language=language)
    rule = game("clovece")._checked.rules.root.get("rules").get("own-piece-blocks")
    assert prose(rule, "text", language) in " ".join(shown.prompts[1].split())
    assert len(shown.referee.moves) == 3


def test_a_question_is_asked_and_what_must_be_seen_waits_for_enter(spawn, tmp_path):
    rules = """
        patamat: 1
        seats: 1
        variables: {sips: {begins: 0}}
        turn: {play: choose from moves}
        moves: {sip: {do: add 1 to sips}}
        look:
          tells: {sip: {stays: true, en: Drink up!}}
          asks: {moves: "Is <sips> enough?"}
    """
    child = spawn("run", write(tmp_path, rules))
    child.expect_exact("player 1> ")
    assert "Is 0 enough?" in child.before
    child.sendline("sip")
    child.expect_exact("Press Enter to go on.")
    assert "Drink up!" in child.before
    assert "Is 1 enough?" not in child.before
    child.sendline("")
    child.expect_exact("Is 1 enough?")


def test_undo_does_not_roll_anew(sit):
    straight = sit(game("pretahovana"), ["1", "1"], seed=4).referee.moves
    assert sit(game("pretahovana"), ["undo", "1", "1", "undo", "undo", "1", "1"], seed=4).referee.moves == straight
    assert sit(game("pretahovana"), ["1", "1", "undo", "undo"], seed=4).referee.moves == straight[:1]


def test_the_hint_finds_a_win(sit):
    loaded = game("tic-tac-toe")
    verb = loaded.start().moves()[0].split()[0]
    shown = sit(loaded, ["hint"], moves=[f"{verb} {cell}" for cell in ("a1", "a2", "b1", "b2")])
    assert re.search("Try this: .* c1", shown.prompts[1])


def test_save_keeps_the_game_from_then_on(sit, tmp_path):
    essay, path = write(tmp_path, "my essay", "essay"), tmp_path / "my game.json"
    shown = sit(game("pig"), [f"save {essay}", f"save {path}", "1", "1", "quit", "1"])
    assert essay.read_text() == "my essay"
    assert saves.read(path).moves == shown.referee.moves != []
    assert f'--resume "{path}"' in shown.screens[-1]


def test_a_game_with_no_choices_waits_for_each_roll(sit):
    events = sit(game("vylet"), ["", "hint", ""]).referee.events(None)
    assert [event["player"] for event in events if event["event"] == "roll"].count("red") == 2


def dealt(loaded):
    """The moves of a set-up, and the state after them."""
    state, moves = loaded.start(), []
    while state.actor == "chance":
        moves.append(chance_move(state, 1))
        state.play(moves[-1])
    return moves, state


def test_a_hand_is_shown_only_after_the_keyboard_is_passed(sit):
    loaded = game("kvarteto")
    moves, state = dealt(loaded)
    hands = {seat: {card["card"] for card in state.view(seat)["zones"][f"hand of {seat}"]} for seat in loaded.players}
    shown = sit(loaded, ["", f"ask p2 {min(hands['p3'])}", ""], humans=["p1", "p2"], moves=moves)
    seen = [set(re.findall("[1-8][A-D]", screen)) - {min(hands["p3"])} for screen in shown.screens]
    assert seen[:4] == [set(), hands["p1"], set(), hands["p2"]]
    assert "Pass the keyboard to player 2" in shown.screens[2]
    assert shown.getvalue().split("\x1b[2J\x1b[H")[3].startswith("\x1b[3J"), "the hand stays in the scrollback"


def test_nobody_passes_the_keyboard_where_all_know_the_same(sit):
    assert "Pass the keyboard" not in sit(game("pexeso"), ["a1", "b1", "c1", "d1"], humans=["p1", "p2"]).getvalue()


@pytest.mark.parametrize("name", ["kvarteto", "domino", "pexeso", "uklid", "napij-se"])
def test_two_deals_that_a_seat_cannot_tell_apart_print_the_same(sit, name):
    loaded = game(name)
    moves, state = dealt(loaded)
    seat, shuffles, compared = state.actor, [at for at, move in enumerate(moves) if move.startswith("shuffle")], 0
    typed = ["hint", "log", "q", *map(loaded._compiled.spellings.text, range(0, 40, 9))]
    typed = [line for line in typed if line not in state.moves()]
    expected = sit(loaded, typed, humans=[seat], moves=moves).getvalue()
    for one, other in zip(shuffles[-12:], shuffles[-11:], strict=False):
        swapped, twin = list(moves), loaded.start()
        swapped[one], swapped[other] = moves[other], moves[one]
        for move in swapped:
            twin.play(move)
        if swapped != moves and twin.history(seat) == state.history(seat) and compared < 2:
            assert sit(loaded, typed, humans=[seat], moves=swapped).getvalue() == expected
            compared += 1
    assert compared


def test_a_turned_tile_is_seen_once_and_not_again_on_resuming(sit):
    loaded = game("pexeso")
    moves, _ = dealt(loaded)
    shown = sit(loaded, ["a1", "b1", "c1"], humans=loaded.players, moves=moves)
    assert [screen.count("▒▒") for screen in shown.prompts] == [40, 39, 38, 39]
    assert sit(loaded, [], humans=loaded.players, moves=shown.referee.moves).prompts[0].count("▒▒") == 39


def test_json_tells_a_human_no_shuffle_and_no_seed_before_the_end():
    done = cli("run", "domino", "--seat", "p1=human", "--seed", 1, "--json")
    record = json.loads(done.stdout)
    assert record["seed"] is None
    assert None in record["moves"]
    assert "shuffle " not in done.stdout + done.stderr


HOSTILE = r"""
    patamat: 1
    title: "[red]T[/red] \e]0;owned\a :smile: {title}"
    text: "[link=x]y[/link] \e[8m \u202e"
    seats: 2
    grid: {columns: 2, rows: 1}
    pieces:
      stone: {per: player, copies: 2, title: "[/oops] \e[8m"}
    turn:
      play: choose from moves
    moves:
      place:
        title: "[blink]\e[8m"
        pick target: cells
        do: put my stone on target
    rules:
      taken:
        title: "[/] \x9b8m {0}"
        text: "\e[8m[bold]"
        forbid: target is not free
      full:
        title: "\e[8m"
        after: place
        do: win if no free cells
"""


def test_a_strangers_text_stays_text(run, sit, tmp_path):
    path = write(tmp_path, HOSTILE)
    shown = sit(patamat.load(path), ["rules", "", "\x1b[8m", "1", "place a1", "log", "", "1"], humans=["p1", "p2"])
    assert shown.referee.state.over
    for output in ("".join(shown.screens), run("run", path).stdout):
        assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", output)
        assert "[red]T[/red]" in output
        assert ":smile: {title}" in output
        assert "[/oops]" in output
    assert "\x1b[8m" not in shown.getvalue()
    assert "“[/] " in shown.getvalue()


def test_a_seat_with_no_score_is_shown_none(sit, tmp_path):
    last = sit(patamat.load(write(tmp_path, ONE_SCORE)), ["1"]).screens[-1]
    assert re.findall(r"x: (\S+?)\)?$", last[last.index("Result") :], re.MULTILINE) == ["-5"]
    assert not re.search("x: (0|None)", last)


def test_the_classic_windows_console_is_cleared_by_windows(sit, monkeypatch):
    commands = []
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: True)
    monkeypatch.setattr("os.system", commands.append)
    sit(game("tic-tac-toe"), ["a1"], humans=["p1", "p2"])
    assert commands == ["cls", "cls"]


def test_redo_makes_the_undone_moves_again(sit):
    straight = sit(game("pretahovana"), ["1"] * 4, seed=4).referee.moves
    assert sit(game("pretahovana"), [*["1"] * 4, "undo", "undo", "redo", "redo"], seed=4).referee.moves == straight
    assert "No move has been taken back" in sit(game("pig"), ["1", "undo", "1", "redo"]).screens[-1]


def test_a_second_enter_does_not_show_the_next_hand(spawn):
    child = spawn("run", "domino", "--seat=p1=human", "--seat=p2=human", "--name=p1=Eva", "--name=p2=Eva", "--seed=1")
    child.expect("Eva, press Enter")
    child.sendline("")
    child.expect("Eva> ")
    child.send("1\n\n")
    child.expect("Eva, press Enter")
    assert child.expect(["Eva, press Enter", "Eva> "]) == 0


def test_lots_move_the_players_round_with_their_names(run, tmp_path):
    firsts = set()
    for seed in range(4):
        path = tmp_path / f"{seed}.json"
        run("run", "pig", "--lots", "--seed", seed, "--seat=p2=random", "--name=p2=Eva\x1b", "--save", path)
        save = saves.read(path)
        assert [(save.seats[seat], name) for seat, name in save.names.items()] == [("random", "Eva")]
        firsts.add(save.seats["p1"])
    assert firsts == {"random", "greedy"}
    assert "Eva (random)" in run("replay", path).stdout
