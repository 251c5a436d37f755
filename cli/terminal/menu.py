"""The moves on offer as a numbered list. A long one is narrowed a word at a time."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from patamat.cli.presentation.narration.typed_moves import folded
from patamat.interpreter.abi.combinations import JOINER

#: Stands for chance's move, where a player rolls by hand. No game spells a move with a tab.
ROLL = "\troll"
MOST_WHOLE = 12  # moves that are listed in full
_NUMBERS = re.compile("[0-9+]+")
MOST_ENTRIES = 40  # beyond this, words are grouped by their first letters


def _unordered(text: str) -> list[str]:
    """So that `shut 4 1` is `shut 1+4`."""
    return sorted(folded(text.replace(JOINER, " ")).split())


@dataclass(frozen=True)
class Entry:
    key: str
    #: What all its moves begin with. If it has several, the last word may be cut short.
    words: tuple[str, ...]
    moves: tuple[str, ...]


class Menu:
    def __init__(self, moves: Sequence[str], shown: Callable[[str], str]) -> None:
        self.moves, self._shown = list(moves), shown
        #: The words that all the moves begin with.
        self.common = _common(moves) if len(moves) > 1 else ()
        groups = self._groups()
        words = [
            _common(group) if len(group) == 1 or whole else (*self.common, start) for start, whole, group in groups
        ]
        # Where the choice is among small numbers, such as the columns that are not full, other keys would mislead.
        keys = [each[-1] for each in words]
        is_own = all(each[:-1] == self.common for each in words) and all(whole for _, whole, _ in groups)
        are_several = any(JOINER in key for key in keys)
        is_misleading = len(keys) > MOST_WHOLE if are_several else "1" in keys
        if not (is_own and is_misleading and all(map(_NUMBERS.fullmatch, keys))):
            keys = [str(number) for number in range(1, len(groups) + 1)]
        self.entries = [Entry(key, each, tuple(group[2])) for key, each, group in zip(keys, words, groups, strict=True)]

    def _groups(self) -> list[tuple[str, bool, list[str]]]:
        """Each group's next word or its start, whether that is the whole word, and its moves."""
        if len(self.moves) <= MOST_WHOLE:
            return [(move, True, [move]) for move in self.moves]
        following = {move: self.next_word(move) for move in self.moves}
        is_whole = len(set(following.values())) <= MOST_ENTRIES
        cut = None if is_whole else len(_shared_start(following.values())) + 1
        by_start: dict[str, list[str]] = {}
        for move, word in following.items():
            by_start.setdefault(word[:cut], []).append(move)
        groups = [(start, is_whole, group) for start, group in by_start.items()]
        small = sum(len(group) for _, _, group in groups if len(group) <= MOST_WHOLE // 2)
        if len(groups) + small > MOST_WHOLE:
            return groups
        # A few moves of one kind among many of another are worth listing at once, and first.
        few = [(move, True, [move]) for _, _, group in groups if len(group) <= MOST_WHOLE // 2 for move in group]
        return few + [each for each in groups if len(each[2]) > MOST_WHOLE // 2]

    def next_word(self, move: str) -> str:
        """The first in which the moves differ, or nothing if this one has ended."""
        return "".join(move.split(" ")[len(self.common) :][:1])

    def by_key(self, typed: str) -> tuple[str, ...]:
        return next((entry.moves for entry in self.entries if entry.key == typed), ())

    def exactly(self, typed: str) -> list[str]:
        """The moves that are spelt or shown so, with or without the words that all of them begin with."""
        if exact := [move for move in self.moves if move == " ".join(typed.split())]:
            return exact
        alike = [move for move in self.moves if folded(typed) in map(folded, self.spellings(move))]
        several = (move for move in self.moves if JOINER in move)
        return alike or [move for move in several if _unordered(typed) in map(_unordered, self.spellings(move))]

    def beginning_with(self, typed: str) -> list[str]:
        start = f"{folded(typed)} "
        return [move for move in self.moves if any(folded(each).startswith(start) for each in self.spellings(move))]

    def spellings(self, move: str) -> list[str]:
        """As it is shown, first."""
        shown, common = self._shown(move), " ".join(self.common)
        short = [shown.removeprefix(f"{self._shown(common)} "), move.removeprefix(f"{common} ")] if common else []
        return [shown, move, *short]


def _common(moves: Sequence[str]) -> tuple[str, ...]:
    return _shared_start(move.split(" ") for move in moves)


def _shared_start(rows: Iterable[Sequence[str]]) -> tuple[str, ...]:
    return tuple(column[0] for column in takewhile(lambda column: len(set(column)) == 1, zip(*rows, strict=False)))
