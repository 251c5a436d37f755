"""House rules add, replace and remove by name, stack in any order, and say where they are wrong."""

import random
import shutil
from itertools import permutations
from textwrap import dedent

import pytest
from support import GAMES, cli, write

import patamat
from patamat.dsl.merge.merger import merge
from patamat.dsl.read.nodes import prose
from patamat.interpreter.examples.suite import run_examples


def house(folder, text, base="clovece", name="house"):
    return str(write(folder, f"patamat: 1\nextends: {base}\n{dedent(text).strip()}\n", f"{name}.rules"))


def fault_of(path, *stacked):
    with pytest.raises(patamat.RulesError) as caught:
        patamat.load(path, house=stacked)
    (fault,) = caught.value.diagnostics
    return fault


def course(game, moves=400):
    """All that a random game offers, move by move."""
    state, chooser, offered = game.start(), random.Random(1), []
    while not state.over and len(offered) < moves:
        offered.append(state.moves())
        state.play(chooser.choice(sorted(offered[-1])))
    return offered


#: Changes that no base file provides for: the base, the change, and an example that shows it.
UNFORESEEN = {
    "a longer board, one more arrow and one less": (
        "vylet",
        "remove: s4 of arrows\nreplace: {trail: [usual, s65..s70]}\nboard: {arrows: {s2: s66}}",
        "play: [roll 1, roll 3], scores: {red: 66, green: 4}",
    ),
    "a fifth player": (
        "clovece",
        "seats: {5: [red, blue, green, yellow, black]}\nboard: {track: {black: [t6..t40, t1..t5, black1..black4]}}",
        "players: 5, given: {turn: black}, play: [roll 6, enter], then: any my pawns on t6",
    ),
    "another die": (
        "clovece",
        "replace: {faces of die: [usual, 7]}",
        "given: {red: t1}, play: [roll 7, move t1], then: any my pawns on t8",
    ),
    "another way to win": (
        "clovece",
        "replace: {if of all-home: any my pawns on my goal}",
        "given: {red: t40}, play: [roll 1, move t40], places: {red: 1}",
    ),
    "a head start, in a game with no set-up": (
        "clovece",
        "setup: {head-start: send first of my pawns to my start as players}",
        "then: [any pawns of red on t1, any pawns of green on t21]",
    ),
    "a condition on a rule that has none, and on a move that has one": (
        "clovece",
        "rules: {capture: {if: target is not t5}}\nmoves: {enter: {if: my turn-number is more than 1}}",
        "given: {red: t1, green: t5}, play: [roll 4, move t1, roll 6], then: any pawns of green on t5, only: move t5",
    ),
    "a whole rule that does the usual and more": (
        "clovece",
        "replace: {capture: {after: usual, if: any victims, do: [usual, play again]}}",
        "given: {red: t1, green: t5, turn-number: 2}, play: [roll 4, move t1], "
        "then: [no pawns of green on t5, player-on-turn is red]",
    ),
    "a step moved elsewhere": (
        "clovece",
        "remove: six-again\nturn: {six-again before play: usual}",
        "given: {red: t1}, play: [roll 6, roll 2, move t1], then: any my pawns on t3",
    ),
    "a step beside a removed one": (
        "pexeso",
        "remove: go-again\nturn: {rest after go-again: miss a turn if alike}",
        "given: {a1: key, b1: key, c1: saw, d1: axe}, play: [flip a1, flip b1, flip c1, flip d1], "
        "then: player-on-turn is p2",
    ),
    "no clash, and so no rule that follows from one": (
        "pretahovana",
        "remove: pushed-out",
        "given: {red: red6, green: red5}, play: [roll 1, move red7], then: player-on-turn is green",
    ),
    "threes for pairs": (
        "pexeso",
        "replace: {copies of tile: 3, columns: 10, rows: 6, holds of turned: 3, score: count of tiles in my pile / 3,"
        " flips: choose from moves while count of turned is less than 3}",
        "given: {a1: key, b1: key, c1: key}, play: [flip a1, flip b1, flip c1], scores: {p1: 1}",
    ),
    "a tie-break": (
        "rady",
        "ranking: {highest: my score}\nturn: {time: end game if my turn-number is 9}",
        "given: {points of green: 2, turn-number: 9}, play: place a1, places: {green: 1, red: 2}",
    ),
    "a further criterion": (
        "domino",
        "replace: {ranking: [usual, lowest: sum of halves of tiles in my hand]}",
        "given: {hand of p1: 3-4, hand of p2: 0-1, stock: none, end of left: 6, end of right: 6}, "
        "places: {p2: 1, p1: 2}",
    ),
    "a new card for an old one": (
        "napij-se",
        "remove: sip\ncards: {gift: {do: advance first of opposing pawns on road by 3}}",
        "given: {red: t1, green: t30, top of deck: gift}, play: [throw, roll 2, move t1 2], "
        "then: any pawns of green on t33",
    ),
    "the winner loses": (
        "tic-tac-toe",
        "rules: {misere: {instead: win, do: rank me last}}",
        "given: {p1: [a1, a2]}, play: place a3, places: {p2: 1, p1: 2}",
    ),
    "a new move": (
        "connect-four",
        "moves:\n  pop:\n    pick column: columns\n    if: any of my discs on first of cells of column\n    do:\n"
        "      - send discs on first of cells of column to supply\n"
        "      - send discs on cell to south of cell for each cell in cells of column",
        "given: {p1: a1, p2: a2}, play: pop a, then: [any discs of p2 on a1, a2 is free]",
    ),
}


@pytest.mark.parametrize("kind", UNFORESEEN)
def test_a_change_needs_no_hook(tmp_path, kind):
    base, change, example = UNFORESEEN[kind]
    path = house(tmp_path, f"{change}\nexamples:\n  all: outdated\n  it works: {{{example}}}", base)
    report = run_examples(merge(path))
    assert (list(map(str, report.diagnostics)), report.count) == ([], 1)


@pytest.mark.parametrize(
    ("text", "code", "at", "said"),
    [
        ("remove: captrue", "no-such-part", "captrue", "Did you mean `capture`?"),
        ("replace: {lukcy: 1}", "no-such-part", "lukcy", "Did you mean `lucky`?"),
        ("replace: {do of capturre: win}", "no-such-part", "capturre", "Did you mean `capture`?"),
        ("replace: {if of capture: true}", "no-such-part", "if of capture", "no `if of capture`"),
        ("replace: {target: t1}", "ambiguous-name", "target", "`target of enter of moves`"),
        ("turn: {bonus after trhow: win}", "no-such-part", "trhow", "Did you mean `throw`?"),
        ("define: {lucky: 1}", "duplicate-name", "lucky", "under `replace:`"),
        ("turn: {throw: win}", "duplicate-name", "throw", "under `replace:`"),
        ("moves: {enter: {do: win}}", "duplicate-name", "do", "`after: enter`"),
        ("define: {more: usual + 1}", "name-not-here", "usual", "`replace`"),
        ("remove: enter\nrules: {x: {after: enter, do: win}}", "unknown-name", "enter", "named `enter`"),
        ("rulez: {x: {forbid: true}}", "unknown-key", "rulez", "Did you mean `rules`?"),
    ],
)
def test_a_slip_is_located(tmp_path, text, code, at, said):
    path = house(tmp_path, text)
    fault = fault_of(path)
    assert (fault.code, fault.file, fault.span.text) == (code, path, at)
    assert said in fault.message


@pytest.mark.parametrize(
    ("base", "code", "said"),
    [
        ("cloveec", "missing-file", "Did you mean `clovece`?"),
        ("nowhere/game.rules", "missing-file", "no file"),
        ("house.rules", "extends-cycle", "house → house"),
        ("parts/maze", "part", "Write `use`"),
        ("[clovece-dog, vylet-bump]", "other-game", "vylet.rules"),
        ("[]", "missing-value", "`extends` needs"),
    ],
)
def test_a_wrong_base_is_located(tmp_path, base, code, said):
    path = house(tmp_path, "remove: capture", base)
    fault = fault_of(path)
    assert (fault.code, fault.file, fault.line) == (code, path, 2)
    assert said in fault.message


def test_a_cycle_names_all_its_files(tmp_path):
    house(tmp_path, "remove: capture", "a.rules", "b")
    assert "a → b → a" in fault_of(house(tmp_path, "remove: enter", "b.rules", "a")).message


def test_a_house_rule_of_another_game_is_refused():
    fault = fault_of("clovece", "vylet-bump")
    assert (fault.code, fault.span.text, fault.file) == (
        "other-game",
        "../vylet.rules",
        merge("vylet-bump").main.source.path,
    )
    assert fault_of("clovece", "vylet").code == "other-game"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("replace: {lucky: 1}", "replace: {lucky: 2}"),
        ("replace: {lucky: 1}", "replace: {lucky: usual - 1}"),
        ("replace: {do of capture: win}", "remove: capture\nrules: {capture: {after: enter, do: win}}"),
        ("remove: if of enter", "replace: {enter: {if: true}}"),
        ("replace: {capture: {after: usual, do: usual}}", "replace: {capture: {after: usual, if: true, do: usual}}"),
        ("rules: {capture: {if: die is 6}}", "replace: {capture: {after: moves, do: win}}"),
        ("replace: {capture: {instead: enter, do: win}}", "replace: {after of capture: enter}"),
        ("define: {bonus: 1}", "define: {bonus: 2}"),
        ("rules: {mine: {after: moves, do: win}}", "rules: {mine: {forbid: die is 1}}"),
    ],
)
def test_two_changes_of_one_thing_name_both_files(tmp_path, one, other):
    for names in ("ab", "ba"):
        paths = [house(tmp_path, text, name=name) for text, name in zip((one, other), names, strict=True)]
        fault = fault_of("clovece", *paths)
        assert fault.code == "conflict"
        assert all(f"{path}:" in str(fault) for path in paths)
        assert fault_of("clovece", *reversed(paths)) == fault


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("remove: capture", "remove: capture"),
        ("remove: enter", "rules: {bonus: {after: enter, do: play again}}"),
        ("remove: try-again", "turn: {bonus after try-again: play again if die is 1}"),
        ("remove: capture", "rules: {capture: {text: New words.}}"),
        ("replace: {throw: roll die}", "turn: {throw: {text: New words.}}"),
        ("moves: {enter: {if: no pawns on t2}}", "moves: {enter: {if: no pawns on t3}}"),
        ("define: {throw: 1}", "replace: {throw: [usual, usual]}"),
    ],
)
def test_changes_that_do_not_clash_stack_whatever_the_files_are_called(tmp_path, one, other):
    courses = []
    for names in ("ab", "ba"):
        paths = [house(tmp_path, text, name=name) for text, name in zip((one, other), names, strict=True)]
        courses.append(course(patamat.load("clovece", house=paths), 100))
    assert courses[0] == courses[1]


def test_the_order_of_stacking_never_matters(tmp_path):
    # These do not commute: each `prefer` narrows what the one before has left.
    stacked = ["clovece-must-capture", house(tmp_path, "rules: {keen: {prefer: origin is my yard}}"), "clovece-dog"]
    courses = [course(patamat.load("clovece", house=order)) for order in permutations(stacked)]
    courses.append(course(patamat.load(stacked[1], house=[stacked[2], stacked[0], stacked[0]])))
    courses.append(course(patamat.load(house(tmp_path, "", "[clovece-must-capture, house, clovece-dog]", "family"))))
    assert all(each == courses[0] for each in courses)
    assert courses[0] != course(patamat.load("clovece"))


def test_a_house_rule_of_a_house_rule_changes_what_that_changed(tmp_path):
    first = house(tmp_path, "replace: {lucky: usual - 1, default of play_on: false}", name="first")
    second = house(tmp_path, "replace: {lucky: usual - 2}", "first.rules", "second")
    for game in (patamat.load(second), patamat.load("clovece", house=[second, first])):
        state = game.start()
        state.play("roll 3")
        assert state.moves() == ["enter"]
        assert game._checked.world.options["play_on"].value is False


def test_a_shipped_game_is_extended_by_name_from_anywhere(tmp_path):
    folder = tmp_path / "naše hry"
    folder.mkdir()
    house(folder, "replace: {faces of die: [5, 6]}")
    result = cli("perft", "clovece", 1, "--with", "naše hry/house.rules", "--json", cwd=tmp_path)
    assert (result.returncode, result.stdout.split()[-1].strip("[]}")) == (0, "2")


def test_a_copy_of_a_game_takes_that_game_s_house_rules(tmp_path):
    copy = shutil.copy(GAMES / "pexeso.rules", tmp_path)
    assert [layer.name for layer in merge(str(copy), ["pexeso-one-go"]).layers] == ["pexeso", "pexeso-one-go"]


def test_a_part_that_a_house_rule_uses_may_add_to_the_game(tmp_path):
    write(tmp_path, "patamat: 1\npart: true\nmoves: {enter: {if: {never: false}}}", "closed.rules")
    state = patamat.load(house(tmp_path, "use: closed.rules")).start()
    state.play("roll 6")
    assert state.actor == "chance"


def test_new_words_are_no_change_of_play(tmp_path):
    rules = merge(house(tmp_path, "turn: {throw: {text: Shake well.}}\ndefine: {lucky: {text: A six.}}"))
    assert prose(rules.root.get("turn").get("throw"), "text") == "Shake well."
    assert prose(rules.root.get("define").get("lucky"), "text") == "A six."
    assert [change for change in rules.changes if change.layer.base] == []
    assert course(patamat.load(rules.main.source.path), 100) == course(patamat.load("clovece"), 100)


def test_a_house_rule_may_hide_a_word_that_its_base_does_not_use(tmp_path):
    state = patamat.load(house(tmp_path, "define: {remainder: 7}\nscore: remainder", "tic-tac-toe")).start()
    assert set(state.scores.values()) == {7}


def test_a_house_rule_may_declare_anew_a_name_that_hides_a_word_in_its_base(tmp_path):
    write(tmp_path, "patamat: 1\nseats: 2\ndefine: {free: 1}\nturn: {stop: end game}\nscore: free", "base.rules")
    state = patamat.load(house(tmp_path, "remove: free\ndefine: {free: 2}", "base.rules")).start()
    assert state.scores == {"p1": 2, "p2": 2}


def test_a_house_rule_hides_no_word_from_one_that_is_stacked_with_it(tmp_path):
    using = house(tmp_path, "score: lowest of (3, 4)", "tic-tac-toe", "using")
    hiding = house(tmp_path, "define: {lowest of number: 9}", "tic-tac-toe", "hiding")
    fault = fault_of(using, hiding)
    assert (fault.code, fault.file, fault.span.text) == ("duplicate-name", hiding, "lowest")


def test_usual_keeps_a_title(tmp_path):
    rules = merge(house(tmp_path, "replace: {six-again: {title: usual, do: end turn}}"))
    assert prose(rules.root.get("turn").get("six-again"), "title") == "another roll"
