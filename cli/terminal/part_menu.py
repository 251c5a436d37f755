"""Menus that are no list of moves: several values that are picked one by one, and an amount that is typed."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby

from patamat.cli.presentation.narration.typed_moves import folded
from patamat.cli.terminal.menu import MOST_ENTRIES, MOST_WHOLE, Entry, Menu
from patamat.interpreter.abi.combinations import EMPTY, JOINER

DONE = "ok"
_NUMBER = re.compile("-?[0-9]+")


def menu_for(moves: Sequence[str], shown: Callable[[str], str]) -> Menu:
    menu = Menu(moves, shown)
    words = set(map(menu.next_word, moves))
    if len(words) <= MOST_WHOLE:
        return menu
    if not any(JOINER in word for word in words):
        is_amount = len(words) > MOST_WHOLE * 2 and all(map(_NUMBER.fullmatch, words))
        return AmountMenu(moves, shown) if is_amount else menu
    # A short list of numbers, such as the dice to throw again, is typed in one go.
    is_short = len(words) <= MOST_ENTRIES and all(_NUMBER.fullmatch(it) for word in words for it in _members(word))
    return menu if is_short else PartMenu(moves, shown)


def _members(word: str) -> list[str]:
    return [] if word == EMPTY else word.split(JOINER)


class AmountMenu(Menu):
    """Each amount is its own key."""

    def __init__(self, moves: Sequence[str], shown: Callable[[str], str]) -> None:
        super().__init__(moves, shown)
        by_amount: dict[str, list[str]] = {}
        for move in sorted(moves, key=lambda move: int(self.next_word(move))):
            by_amount.setdefault(self.next_word(move), []).append(move)
        self.entries = [Entry(amount, (*self.common, amount), tuple(group)) for amount, group in by_amount.items()]

    def summary(self) -> str:
        """Evenly spaced amounts need not all be listed."""
        amounts = [int(entry.key) for entry in self.entries]
        shown = [
            str(amount)
            if at < 2 or at == len(amounts) - 1 or amounts[at + 1] - amount != amount - amounts[at - 1]
            else "…"
            for at, amount in enumerate(amounts)
        ]
        return ", ".join(text for text, _ in groupby(shown))


class PartMenu(Menu):
    """A member keeps its key while others are picked."""

    def __init__(self, moves: Sequence[str], shown: Callable[[str], str], picked: Sequence[str] = ()) -> None:
        super().__init__(moves, shown)
        self.picked = tuple(picked)
        parts = {move: Counter(_members(self.next_word(move))) for move in moves}
        names = _in_spelt_order([_members(self.next_word(move)) for move in moves])
        are_numbers = all(map(_NUMBER.fullmatch, names))
        self._keys = {name if are_numbers else str(number): name for number, name in enumerate(names, 1)}
        held = Counter(picked)
        #: What each move that has the picked ones has besides.
        self._lacking = {move: part - held for move, part in parts.items() if held <= part}
        self.entries = [
            Entry(key, (*self.common, name), found)
            for key, name in self._keys.items()
            if (found := tuple(move for move, rest in self._lacking.items() if name in rest))
        ]
        self.complete = tuple(move for move, rest in self._lacking.items() if not rest)
        if self.complete:
            self.entries.append(Entry(DONE, (*self.common, self.next_word(self.complete[0])), self.complete))

    @property
    def is_settled(self) -> bool:
        """Nothing can be added."""
        return len(self.complete) == len(self._lacking)

    def by_key(self, typed: str) -> tuple[str, ...]:
        return self.complete if folded(typed) == DONE else ()

    def adding(self, typed: str) -> "PartMenu | None":
        """If each word is a key or a name, and some move has them all."""
        spellings = ((text, name) for name in self._keys.values() for text in (name, self._shown(f"- {name}")[2:]))
        names = {folded(text): name for text, name in spellings} | self._keys
        added = [names.get(word, "") for word in folded(typed.replace(JOINER, " ")).split()]
        onward = PartMenu(self.moves, self._shown, [*self.picked, *added]) if added and all(added) else None
        return onward if onward and onward.entries else None


def _in_spelt_order(parts: Sequence[Sequence[str]]) -> list[str]:
    """Every part is spelt in one order, so a name is the later, the more names ever stand before it."""
    before: dict[str, set[str]] = {}
    for part in parts:
        for at, name in enumerate(part):
            before.setdefault(name, set()).update(part[:at])
    return sorted(before, key=lambda name: len(before[name] - {name}))
