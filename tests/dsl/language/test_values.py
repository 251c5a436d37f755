"""What sentences give: when they are worked out at load, and in play on each engine."""

import json

import pytest

import patamat

GAME = """
patamat: 1
seats: 3
grid: {columns: 4, rows: 3, directions: [north, east, south, west]}
board:
  ring: [t1..t8, t1]
  lane: s1..s5
  fork: [[f1, f2, f3, f6], [f2, f4, f5, f6]]
  chutes: {s4: s2}
zones:
  deck: {}
pieces:
  pawn: {plural: pawns, per: player, begins: {p1: t1, p2: t3, p3: c2}}
cards:
  plain:
    begins: deck
    every: {rank: [A, 2..3, J, Q], suit: [hearts, spades]}
  joker: {plural: jokers, copies: 2, begins: deck, has: {wild: true}}
variables:
  answer: {per: questions, holds: 20}
  verdict: {per: questions, begins: false}
  points: {per: player, begins: {p1: 5, p2: 0, p3: 5}}
  ready: {per: player, begins: me is p2}
walks:
  bounce:
    along: if here is s5 or previous is lane of here then reverse of lane else lane
  quiet: {if: there is free}
  slide: {until: there is not free}
  sweep: {until: there is not free, gives: path}
  onward: {along: neighbours, if: there is not previous}
  vault: {if: step is 3 or there is not free or step is 1}
  toll: {along: fork, cost: if there is f3 then 10 else 1}
  avoiding with cell: {along: fork, if: there is not cell}
turn:
  play: choose from moves
moves:
  wait: {}
"""
# `two` and `start` are variables in one run and definitions in the other, where much is folded at load.
NUMBERS = {
    "1 + two * 3": [7],
    "10 - two - 3": [5],
    "7 / two": [3],
    "-7 / two": [-4],
    "(remainder of (-7) by two) + 1": [2],
    "1..two + 1": [1, 2, 3],
    "1..count of (two, 5, 9)": [1, 2, 3],
    "3..two": [],
    "1..4 except two": [1, 3, 4],
    "(2, 1, two, 2) except 2": [1, 2, 2],
    "count of cards in deck except jokers": [10],
    "10 * two + count of cards where suit of it is hearts": [25],
    "100 - count of cards except jokers": [90],
    "sum of (1..two) + 1": [4],
    "sum of (1..two where it is 9)": [0],
    "highest of (1..two where it is 9)": [],
    "(highest of (two, 7, 4), lowest of (two, 7, 4))": [7, 2],
    "different of (3, two, 3, 2)": [3, 2],
    "(3, two, 1, 4) sorted by remainder of it by 2": [2, 4, 3, 1],
    "position of two in (5, 2, 2)": [2],
    "position of two in (5, 6)": [],
    "next from two in (7, 9, 2)": [7],
    "(A, J, Q, rank of Q-spades)": [1, 4, 5, 5],
    "position of J-hearts in cards in deck": [7],
    "count of cards where their suit is hearts": [5],
    "count of wild cards": [2],
    "points of players": [5, 0, 5],
    "(row-number of c2, column-number of c2)": [2, 3],
    "distance from start to (t5, t7)": [2],
    "distance from start to t8 along ring": [7],
    "distance from start to ring where it is not free and it is not start": [2],
    "toll from f1 to fork where it is f5": [3],
    "distance from start to s1": [],
    "toll from f1 to f6": [4],
    "avoiding with f3 from f1 to f6": [4],
    "quiet from start along ring to t4": [],
    "longest-line of pawns": [1],
}
THINGS = {
    "walk from start along ring by 10": ["t3"],
    "walk from start along ring by two - 2": ["t1"],
    "walk from start along ring by two - 3": [],
    "walk from s4 along lane by two": [],
    "path from s4 along lane by two": ["s5"],
    "walk from start along reverse of ring by two": ["t7"],
    "walk from s3 along lane": ["s4", "s5"],
    "last of (walk from start along ring)": ["t1"],
    "walk from f1 along fork by two": ["f3", "f4"],
    "walk from f1 along fork": ["f2", "f3", "f4", "f6", "f5"],
    "avoiding with f3 from f1 by two": ["f4"],
    "bounce from s4 by two + 1": ["s3"],
    "quiet from start along ring": ["t2"],
    "quiet from start along ring by two": [],
    "slide from start along ring": ["t3"],
    "slide from start along ring by 5": ["t3"],
    "slide from a2 along directions": ["c2"],
    "sweep from start along ring": ["t2", "t3"],
    "sweep from s1 along lane": [],
    "onward from start by two": ["t3", "t7"],
    "vault from start along ring by 3": ["t4"],
    "vault from t4 along ring by 3": [],
    "chutes of (s3, s4)": ["s2"],
    "place of (pawns where their place is start or their points is 0)": ["t1", "t3"],
    "neighbours of s4": ["s3", "s5"],
    "(north, east) of a1": ["a2", "b1"],
    "free (t1..t4)": ["t2", "t4"],
    "place of pawns of p2 on ring": ["t3"],
    "owner of opposing pawns on ring": ["p2"],
    "others": ["p2", "p3"],
    "last of players sorted by their points": ["p3"],
    "next from me in players where their points is 5": ["p3"],
    "ready players": ["p2"],
    "players called one where any players where their points is more than points of one": ["p2"],
    "first of cards in deck": ["A-hearts"],
}
TRUTHS = {
    "two is one of (1, 2)": True,
    "two is not one of (1, 2)": False,
    "two is 2 or two is 3 and two is 4": True,
    "not two is 2 or two is 2": True,
    "any of players where their points is two - 2": True,
    "no players where their points is two": True,
    "count of players where their points is 5 is two": True,
    "pawns are on cells": True,
    "(pawns on s1) are on cells": False,
    "(chutes, ring) of start is t2": True,
    "chutes of start is none": True,
    "chutes of start is not s2": True,
    "position of two in (5, 6) is less than 1": False,
    "position of two in (5, 6) is at least 1": False,
    "wild of first of cards in deck": False,
    "wild of A-hearts": False,
    "last of cards in deck is wild": True,
    "ready of p2 and not my ready": True,
    "rank of Q-hearts is more than J": True,
}


def answers(folder, engine, sentences, is_folded, variable):
    names = "  two: 2\n  start: t1\n" if is_folded else ""
    text = GAME if is_folded else GAME.replace("variables:", "variables:\n  two: {begins: 2}\n  start: {begins: t1}")
    questions = [f"q{number}" for number in range(len(sentences))]
    text += f"words: [{', '.join(questions)}]\ndefine:\n{names}  questions: q0..{questions[-1]}\nsetup:\n"
    for question, sentence in zip(questions, sentences, strict=True):
        text += f"  ask-{question}: {json.dumps(f'set {variable} of {question} to ({sentence})')}\n"
    (folder / "game.rules").write_text(text)
    found = patamat.load(folder / "game.rules", engine=engine).start().view("p1")["variables"][variable]
    return dict(zip(sentences, found.values(), strict=True))


@pytest.mark.parametrize("is_folded", [True, False], ids=["at load", "in play"])
@pytest.mark.parametrize("expected", [NUMBERS, TRUTHS, THINGS], ids=["numbers", "truths", "things"])
def test_sentences_give_what_they_say(expected, is_folded, engine, tmp_path):
    # One variable holds one kind of thing.
    kinds = [{"p"}, {"A"}, set("abcfst")] if expected is THINGS else [None]
    for kind in kinds:
        group = {key: value for key, value in expected.items() if not kind or (value or ["t"])[0][0] in kind}
        group = {**group, "none": []} if len(group) == 1 else group
        assert answers(tmp_path, engine, group, is_folded, "verdict" if expected is TRUTHS else "answer") == group
