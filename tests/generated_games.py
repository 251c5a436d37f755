"""Small games made up from a seed. Each passes the checker; many fail or pass a limit in play."""

from random import Random

_FORMS = {
    "number": [
        *("1", "2", "3", "total", "my coins", "count of spots", "die"),
        *("({number} + {number})", "({number} - {number})", "({number} * {number})", "({number} / {number})"),
        "(remainder of {number} by {number})",
        "(count of {cells})",
        "(count of {pieces})",
        "(sum of (heat of {cells}))",
        "(highest of (heat of {cells}))",
        "(distance from {cell} to {cells})",
        "(route from {cell} to {cells})",
        "(longest-line of {pieces} through {cell})",
        "(position of {cell} in {cells})",
        "(if {truth} then {number} else {number})",
    ],
    "cell": [
        *("a1", "b2", "c1"),
        "(first of {cells})",
        "(last of {cells})",
        "(next from {cell} in {cells})",
        "(walk from {cell} along lap by {number})",
    ],
    "cells": [
        *("grid", "free", "spots", "(a1, b1, c2)", "(cells of lap)"),
        "(neighbours of {cell})",
        "(free {cells})",
        "({cells} except {cells})",
        "({cells}, {cell})",
        "({cells} where any {pieces} on it)",
        "({cells} where it is not free and heat of it is at most {number})",
        "({cells} where it is one of {cells} or it is free)",
        "({cells} sorted by heat of it)",
        "(different of {cells})",
        "(grid where any {pieces} on neighbours of it)",
        "(walk from {cell} along neighbours by {number})",
        "(path from {cell} along lap by {number})",
        "(chain from {cell})",
        "(flank from {cell} along directions)",
        "(wander from {cell} by {number})",
    ],
    "pieces": [
        *("pawns", "(my pawns)", "(opposing pawns)", "pieces"),
        "({pieces} on {cells})",
        "({pieces} except {pieces})",
    ],
    "truth": [
        *("(me is p1)", "(any spots)"),
        "({number} is less than {number})",
        "({number} is {number})",
        "({cell} is one of {cells})",
        "(any {cells})",
        "(any {pieces} on {cell})",
        "(no {pieces} on {cells})",
        "({pieces} are on {cells})",
        "({truth} and {truth})",
        "({truth} or not {truth})",
    ],
    "statement": [
        *("roll die", "play again", "miss a turn", "choose from extra as others"),
        "set total to {number}",
        "add {number} to my coins",
        "add 1 to heat of {cells}",
        "set spots to {cells}",
        "remove {cells} from spots",
        "send {pieces} to {cell}",
        "send {pieces} to supply if {truth}",
        "put my pawn on {cell} if any of my pawns in supply",
        "choose from extra for each one in {cells} where it is on lap",
        "end turn if {truth}",
        "repeat from play if {truth}",
        "echo {number}",
        "add 1 to total while {truth} and total is less than {number}",
        "win if {truth} and {truth} and total is more than 5",
    ],
}
_GAME = """
patamat: 1
seats: 2
grid: {{columns: 3, rows: {rows}}}
board:
  lap: [a1, b1, c1, c2, b2, a2, a1]
pieces:
  pawn: {{plural: pawns, per: player, copies: 3, begins: {{p1: [a1, a2], p2: [c1, c2]}}}}
  stone: {{begins: b1}}
dice:
  die: {{faces: [1, 2, 2, 3]}}
variables:
  total: {{begins: 0}}
  coins: {{per: player, begins: 2}}
  heat: {{per: cell, begins: 0}}
  spots: {{holds: 12, begins: [b2]}}
walks:
  chain: {{along: neighbours, if: any pawns on there}}
  flank: {{if: there is not free, until: any of my pawns on there, gives: path}}
  wander: {{along: neighbours, if: there is not previous and (step is 1 or there is free)}}
  route: {{along: neighbours, if: no opposing pawns on there, cost: 1 + heat of there}}
setup:
  first-roll: roll die
turn:
  play: choose from moves
  more: {statement}
moves:
  go:
    pick piece: my pawns on grid
    pick target: {cells}
    if: target is free or any opposing pawns on target
  mark:
    pick cell: {cells}
    if: {truth}
    do:
      - {statement}
      - {statement}
  wait: {{}}
menus:
  extra:
    take: {{do: add 1 to my coins}}
    leave: {{}}
actions:
  echo times:
    - roll die if times is 2
    - echo times - 1 unless times is 0
rules:
  never:
    covers: go
    forbid: {truth} and target is one of {cells}
  rather:
    covers: [go, mark]
    prefer: {truth}
  then-also:
    after: moves
    if: {truth}
    do: {statement}
  and-then:
    after: then-also
    do: {statement}
score: my coins
"""


class _Filler:
    def __init__(self, random, depth):
        self.random, self.depth = random, depth

    def __getitem__(self, sort):
        if sort == "rows":
            return self.random.choice([2, 3, 23])  # 23 rows need two words of bits
        forms = [form for form in _FORMS[sort] if self.depth or "{" not in form]
        return self.random.choice(forms).format_map(_Filler(self.random, self.depth - 1))


def small_game(seed):
    return _GAME.format_map(_Filler(Random(seed), 3))
