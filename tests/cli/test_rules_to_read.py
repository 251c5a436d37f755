"""The rules as players read them: values in texts, and what house rules do to them."""

import pytest
from support import BOX, CLASSICS, SHIPPED, write

from patamat.cli.commands.arguments import load_checked
from patamat.cli.presentation.narration.vocabulary import prose_of, vocabulary_of
from patamat.cli.presentation.rules.passages import passages_of
from patamat.cli.presentation.scene import scene_of
from patamat.cli.terminal.help_pages import rules_page
from patamat.cli.terminal.wording import Wording
from patamat.dsl.merge.merger import merge
from patamat.interpreter.lint.prose import prose_faults
from patamat.interpreter.play.game import Game
from patamat.interpreter.play.referee import Referee
from patamat.interpreter.play.saves import HUMAN, Save

RACE = """\
patamat: 1
text: Bring both of your two pawns to the end.
seats: 2
options:
  fast: {text: Everybody hurries., default: false}
board:
  path: [a1..a9]
pieces:
  pawn: {plural: pawns, per: player, copies: 2, begins: a1}
dice:
  die: {faces: 1..6}
define:
  lucky: 6
  is-lucky: die is lucky
  goal: a9
  last-cell: last of path
turn:
  throw: {text: Roll., do: roll die}
  go: {text: Walk on., do: choose from moves}
  again: {text: A six gives another roll., do: repeat from throw if is-lucky}
  arrive: {text: Whoever has two pawns on <goal> wins., do: win if my pawns are on goal}
moves:
  step:
    text: Go one cell.
    reads: step <origin>
    pick piece: my pawns
    pick target: path of origin
rules:
  hurry: {text: You play twice., after: step, if: fast, do: play again}
"""


def game(tmp_path, house=None, options=None):
    path = write(tmp_path, RACE)
    if house:
        path = write(tmp_path, f"patamat: 1\nextends: game.rules\n{house}\n", "ours.rules")
    return load_checked(str(path), None, None, options)


def read(checked, language="en"):
    scene = scene_of(checked, language)
    return passages_of(checked, scene, vocabulary_of(checked, language, scene))


def by_name(checked):
    return {each["name"] or each["section"]: each for each in read(checked)}


def warnings(checked):
    return [(found.code, found.subject) for found in prose_faults(checked)]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("<lucky> [pokus|pokusy|pokusů]", "6 pokusů"),
        ("<lucky - 2> [pokus|pokusy|pokusů], <lucky - 5> [bod|body|bodů]", "4 pokusy, 1 bod"),
        ("<count of my pawns> a <copies of pawn>", "2 a 2"),
        ("<goal>, if a < b > c", "a9, if a < b > c"),
    ],
)
def test_a_text_shows_values(tmp_path, text, shown):
    assert prose_of(game(tmp_path), "cs").filled(text) == shown


@pytest.mark.parametrize(
    "text",
    [
        "a < lucky > b",
        "<name> [a|b]",
        "<pawn> <a1> <3> <>",
        "<die> <rolls of die> <is-lucky>",
        "<me is stuck> <<",
        "<fast>",
    ],
)
def test_other_brackets_stay_as_they_are_and_change_nothing(tmp_path, text):
    checked = game(tmp_path)
    variables = list(checked.world.variables)
    assert prose_of(checked, "en").filled(text) == text
    assert list(checked.world.variables) == variables


def test_check_says_why_a_value_is_not_shown(tmp_path):
    (found,) = prose_faults(game(tmp_path, "text: Roll a <lukcy>, or a < b."))
    assert (found.code, found.span.text) == ("misread", "lukcy") and "Did you mean `lucky`?" in found.message


@pytest.mark.parametrize(
    ("house", "stale"),
    [
        ("replace: {lucky: 1}", ["again"]),
        ("replace: {target of step: path of path of origin}", ["step"]),
        ("replace: {go: [choose from moves, choose from moves]}", ["go"]),
        ("replace: {copies of pawn: 3}", ["game", "arrive"]),
        ("rules: {lazy: {instead: go, do: end turn}}", ["go"]),
        ("replace: {goal: a5}", []),
        ("replace: {lucky: 1}\nturn: {again: {text: A one gives another roll.}}", []),
        ("replace: {target of step: path of path of origin}\nmoves: {step: {text: usual}}", []),
        ("replace: {go: end turn}\nturn: {go: {text: usual}}", []),
    ],
)
def test_an_outdated_text_is_marked_and_check_asks_for_words(tmp_path, house, stale):
    checked = game(tmp_path, house)
    passages = by_name(checked)
    assert [name for name, each in passages.items() if each["stale"]] == stale
    assert all(passages[name]["notices"] for name in stale)
    assert warnings(checked) == [("stale-text", "text" if name == "game" else name) for name in stale]
    assert "usual" not in [each["text"] for each in passages.values()]


def test_the_change_stands_beside_the_text_in_the_terminal(tmp_path):
    checked = game(tmp_path, "title: Ours\nreplace: {lucky: 1, goal: a5}\nremove: throw")
    page = "\n".join(text for text, _ in rules_page(checked, Wording(checked, "en")))
    assert "another roll.\n  ! This may no longer hold. The house rule “Ours” changes it: lucky: 1 instead of 6" in page
    assert "on a5 wins.\n  ! As changed by the house rule “Ours”" in page
    assert "! No longer holds: Roll." in page and "• Roll." not in page


def test_a_rule_that_is_played_instead_is_told_there(tmp_path):
    house = "rules: {lazy: {text: On a 1 you rest., instead: go, if: die is 1, do: end turn}}"
    (notice,) = by_name(game(tmp_path, house))["go"]["notices"]
    assert (notice["lead"], notice["text"]) == ("The house rule “ours” makes an exception:", "On a 1 you rest.")


def test_a_player_is_shown_what_usual_stands_for(tmp_path):
    (notice,) = by_name(game(tmp_path, "replace: {is-lucky: usual or die is 1}"))["again"]["notices"]
    assert (notice["before"], notice["after"]) == ("is-lucky: die is lucky", "is-lucky: (die is lucky) or die is 1")


def test_an_option_and_its_rules_are_told_only_when_it_is_on(tmp_path):
    assert not {"fast", "hurry"} & by_name(game(tmp_path)).keys()
    assert {"fast", "hurry"} <= by_name(game(tmp_path, options=["fast=true"])).keys()


def test_ludo_follows_the_tutorial(tmp_path):
    rule = write(tmp_path, "patamat: 1\nextends: clovece\nreplace: {tries: 5, lucky: 1, copies of pawn: 2}\n")
    checked = load_checked(str(rule), None, None, None)
    czech = " ".join(each["text"] for each in read(checked, "cs"))
    assert all(words in czech for words in ("5 pokusů", "Když padne 1,", "2 figurky"))
    assert warnings(checked) == []


@pytest.mark.parametrize("name", BOX + CLASSICS)
def test_a_shipped_game_is_told_in_prose_with_every_value_filled_in(name):
    for each in read(load_checked(name, None, None, None), "cs"):
        assert not (each["code"] or each["notices"] or each["section"] == "untold")
        assert not set("<|") & set("".join([each["text"], *each["rulings"]]))


@pytest.mark.parametrize("name", [name for name in SHIPPED if merge(name).house_rules])
def test_a_shipped_house_rule_leaves_no_text_outdated(name):
    passages = read(load_checked(name, None, None, None))
    assert [each["name"] for each in passages if each["stale"] or each["code"]] == []
    assert name in [each["name"] for each in passages if each["chapter"] == "house"]


def barred(checked, moves):
    game = Game(checked)
    referee = Referee(Save(game, 0, dict.fromkeys(game.players, HUMAN), moves))
    lines = Wording(checked, "en").narrator.tell(referee.events(None))
    return [line.text for line in lines if line.kind == "barred"]


@pytest.mark.parametrize("kind", ["forbid: origin is a2", "prefer: origin is a1"])
def test_the_table_says_when_a_house_rule_takes_a_move_away(tmp_path, kind):
    checked = game(tmp_path, f"title: Ours\nrules: {{wait: {{title: wait for the other, {kind}}}}}")
    opening = ["roll 1", "step a1", "roll 1", "step a1"]
    assert barred(checked, opening) == []
    assert barred(checked, [*opening, "roll 1"]) == [
        "The house rule “Ours” takes a move from player 1: wait for the other"
    ]


def test_it_does_not_say_so_where_that_would_give_a_hand_away():
    checked = load_checked("kvarteto-own-sets", None, None, None)
    state, moves = Game(checked).start(), []
    while state.actor == "chance":
        moves.append(state.moves()[0])
        state.play(moves[-1])
    assert barred(checked, moves) == []


def test_a_zone_does_not_take_the_title_of_a_card_that_is_spelt_like_it():
    checked = load_checked("napij-se", None, None, None)
    assert [each["text"] for each in read(checked) if each["section"] == "begins"] == ["pub"]
    assert Wording(checked, "en").name("pub") == "pub"
