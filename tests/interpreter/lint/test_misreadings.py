"""Sentences that load but do other than they read get a warning, and their honest neighbours get none."""

import pytest

import patamat

GAME = """
patamat: 1
seats: 2..3
options: {{long: {{default: false}}}}
board: {{row: [t1..t4]}}
zones: {{deck: {{}}}}
pieces:
  pawn: {{plural: pawns, per: player, copies: 2, begins: {begins}}}
cards: {{card: {{every: {{rank: 1..3}}, begins: deck}}}}
dice:
  die: {{faces: "if long then 1..8 else 1..6"}}
  coin: {coin}
variables:
  cash: {{per: player, begins: 10}}
  {variable}
define:
  limit: 0
  top of spot: last of cards on spot
  front of lane: last of pawns on lane
  big of n: n is more than 9
actions:
  pay amount to creditor: [subtract amount from my cash, add amount to cash of creditor]
setup: {{deal: roll coin}}
turn:
  throw: roll die
  play: choose from moves
moves:
  stop: {{do: win}}
  try:
    do:
      - pay 1 to first of others
      - {do}
  {more}
"""
PLAIN = {"begins": "t1", "coin": "{faces: [heads, tails]}", "variable": "", "do": "play again", "more": ""}
SAME, IDLE, MISREAD = "always-same", "no-effect", "misread"


@pytest.fixture
def doubted(check):
    def warnings(**parts):
        found = check(GAME.format(**PLAIN | parts))
        assert all(each.severity == "warning" for each in found), found
        return [each for each in found if each.code in (SAME, IDLE, MISREAD)]

    return warnings


@pytest.mark.parametrize(
    ("parts", "code", "marked", "says"),
    [
        ({"do": "win if die is 9"}, SAME, "die is 9", "never true, since `die` can only be 1 to"),
        ({"do": "win if times-stood of (row, me) is 3"}, MISREAD, "row", "the places themselves"),
        ({"do": "win if times-stood of deck is 3"}, MISREAD, "deck", "the places themselves"),
        ({"do": "win if die is not 0"}, SAME, "die is not 0", "always true"),
        ({"do": "win if die is more than 8"}, SAME, "die is more than 8", "never true"),
        ({"do": "win if count of cards in deck is at least 0"}, SAME, "count of cards in deck is at least 0", "always"),
        ({"do": "win if coin is p1"}, SAME, "coin is p1", "`heads` or `tails`"),
        ({"do": "win if my cash is my cash"}, SAME, "my cash is my cash", "with itself"),
        ({"do": "win if die is not 1 or die is not 2"}, SAME, "die is not 1 or die is not 2", "not one of (1, 2)"),
        ({"do": "win if coin is heads and coin is tails"}, SAME, "coin is heads and coin is tails", "never true"),
        ({"do": "win if no opposing pawns"}, SAME, "no opposing pawns", "`opposing pawns on cells`"),
        ({"do": "win if any my pawns"}, SAME, "any my pawns", "always true"),
        ({"do": "win if big of die"}, SAME, "n is more than 9", "never true"),
        ({"do": "win if done", "variable": "done: {begins: false}"}, SAME, "done", "Nothing ever changes"),
        ({"do": "pay 5 to none"}, IDLE, "none", "`pay` does nothing at all"),
        ({"do": "send my pawns to none"}, IDLE, "none", "`send` does nothing"),
        ({"do": "repeat from deal as p2"}, IDLE, "p2", "`pass to ...` in `setup`"),
        ({"do": "end turn as first of players"}, IDLE, "first of players", "`pass to ...`."),
        ({"do": "as players: [add 1 to my cash, end turn]"}, IDLE, "players", "only for the first"),
        ({"do": "end turn\n      - play again"}, IDLE, "play again", "never runs"),
        ({"do": "win\n      - add 1 to my cash"}, IDLE, "add 1 to my cash", "never runs"),
        ({"do": "win if count of my pawns is 1"}, SAME, "count of my pawns is 1", "`my pawns on cells`"),
        ({"do": "win if any others where my cash is 0"}, MISREAD, "my cash is 0", "Write `their`"),
        ({"do": "pass to first of players sorted by die"}, MISREAD, "die", "no `it` or `their`"),
        ({"do": "miss a turn\n      - miss a turn"}, IDLE, "miss a turn", "same as doing it once"),
        ({"do": "miss a turn for each rival in others"}, IDLE, "others", "write `as others`"),
        ({"do": "win for each rival in others"}, IDLE, "others", "only for the first"),
        ({"do": "hide my pawns"}, IDLE, "my pawns", "`seen-by: owner`"),
        ({"do": "add 1 to toll of t4", "variable": "toll: {per: t1..t3, begins: 0}"}, IDLE, "toll of t4", "`per`"),
        ({"do": "let total be 3"}, IDLE, "let total be 3", "`set` a variable"),
        ({"do": "perform first of cards in deck"}, IDLE, "perform first of cards in deck", "has a `do`"),
        ({"more": "go: {pick runner: my pawns, pick target: row}"}, IDLE, "go", "has no `do`"),
        ({"begins": "[t1]"}, MISREAD, "[t1]", "all 2 of `pawn`"),
        ({"begins": "{p1: [t1, t2], p2: [t3], p3: t4}"}, MISREAD, "[t3]", "begin on `t3`"),
        ({"do": "send top of row to deck"}, MISREAD, "row", "`(cells of row)`"),
        ({"coin": "{faces: [heads, tails], reads: toss}"}, MISREAD, "coin", "`<face>`"),
        ({"coin": "{faces: [heads, tails], reads: toss <me>}"}, MISREAD, "coin", "`<face>`"),
        ({"do": "add 1/2 * die to my cash"}, MISREAD, "1/2", "gives 0"),
    ],
)
def test_a_sentence_that_does_other_than_it_reads(doubted, parts, code, marked, says):
    (found,) = doubted(**parts)
    assert (found.code, found.span.text) == (code, marked) and says in found.message
    assert patamat.load("game.rules")


@pytest.mark.parametrize(
    "parts",
    [
        {"do": "win if die is 8"},  # with an option
        {"do": "win if me is p3"},  # with three players
        {"do": "win if die is limit"},  # a constant that is there to be changed
        {"do": "win if big of die or big of my cash"},  # in another use
        {"do": "win if die is not 1 and die is not 2"},
        {"do": "win if no opposing pawns on row"},
        {"do": "end turn if limit is 0\n      - play again"},
        {"do": "pass to first of (others where their cash is 0)\n      - play again"},
        {"do": "end turn as (others where their cash is 0)"},
        {"do": "end turn\n      - play again", "more": "\nrules: {stay: {instead: end turn, do: roll die}}"},
        {"do": "set mark to none", "variable": "mark: {begins: t1}"},
        {"do": "send top of (cells of row) to deck"},
        {"do": "send front of row to t1"},
        {"more": "go: {pick piece: my pawns, pick target: row}"},
        {"more": "bid: {pick n: 1..3}\nrules: {paid: {after: bid, do: pay n to p1}}"},
        {"do": "miss a turn as others"},
        {"do": "add 1 to my cash for each rival in others"},
        {"do": "add 1 to cash of p3"},
        {"do": "win if any others where their cash is less than my cash"},
        {"do": "win if count of my pawns on t2 is count of my pawns"},
        {"begins": "[t1, t2]"},
        {"coin": "{faces: [heads, tails], reads: toss <face>}"},
        {"coin": "{faces: [heads], reads: toss}"},
    ],
)
def test_no_false_alarm(doubted, parts):
    assert doubted(**parts) == []


@pytest.mark.parametrize(
    ("lines", "code", "says"),
    [
        ("seats: {2: [chance, fate]}", MISREAD, "Rename it"),
        ("seats: 2\nscore: my turn-number", IDLE, "every game is a draw"),
        ("seats: 2\ncards: {ace: {seen-by: everyone}}", IDLE, "has no cells"),
        ("seats: 2\ndice: {die: {faces: 1..6}}\nrules: {r: {forbid: die is 1}}", SAME, "Nothing ever rolls"),
    ],
)
def test_a_declaration_that_does_other_than_it_reads(check, lines, code, says):
    (found,) = check(f"patamat: 1\n{lines}\nturn: {{play: choose from moves}}\nmoves: {{stop: {{do: end game}}}}")
    assert found.code == code and says in found.message


def test_a_warning_can_be_waived_and_an_example_gets_none(check):
    game = "patamat: 1\nextends: pig\nrules:\n  r:\n    forbid: die is 7\n    waive: {always-same: for larger dice}\n"
    assert check(f"{game}examples:\n  e: {{then: die is not 7}}") == []


def test_places_that_change_may_count_for_a_repetition(doubted):
    assert doubted(do="win if times-stood of (place of pawns, free cells, cards in deck) is 3") == []
