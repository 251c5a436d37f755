"""A game as somebody has set it on the shelf. Guests only pick from what is there, so none can name a file."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import yaml

from patamat.cli.presentation.narration.vocabulary import title_of, vocabulary_of
from patamat.cli.presentation.phrases.catalogue import LANGUAGES, say
from patamat.cli.server.limits import Refusal
from patamat.cli.server.shelf.numbers import Number, named_numbers
from patamat.cli.web.page import options_data
from patamat.cli.web.shelf import Entry, Shelf, fault_data
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.checker.declare.seats import seatings
from patamat.dsl.diagnostics import Source, Span
from patamat.dsl.merge.merger import merge
from patamat.dsl.merge.rules import Rules
from patamat.dsl.model.world import OptionValue
from patamat.dsl.parse.outline import section
from patamat.dsl.pipeline import type_check
from patamat.dsl.read.files import SUFFIX, Disk
from patamat.dsl.read.normalising import source_of
from patamat.interpreter.compiler import Compiled

_MOST_CHOICES = 1_000


@dataclass(frozen=True)
class Choice:
    """Its properties raise `RulesError` where house rules clash, or a number does not suit the game."""

    game: Entry
    house: tuple[Entry, ...] = ()
    players: int | None = None
    options: tuple[tuple[str, OptionValue], ...] = ()
    numbers: tuple[tuple[str, int], ...] = ()

    @cached_property
    def _stacked(self) -> Rules:
        return merge(self.game.path, [rule.path for rule in self.house])

    @cached_property
    def _numbers(self) -> dict[str, Number]:
        return named_numbers(self._stacked)

    @cached_property
    def _turned(self) -> dict[str, int]:
        """A number that the house rules have taken away is passed over."""
        turned = {name: value for name, value in self.numbers if name in self._numbers}
        if any(not self._numbers[name].least <= value <= self._numbers[name].most for name, value in turned.items()):
            raise Refusal("malformed")
        return {name: value for name, value in turned.items() if value != self._numbers[name].usual}

    @cached_property
    def checked(self) -> CheckedGame:
        rules = merge(self._file_name, finder=self) if self._turned else self._stacked
        known = {entry.key.text for entry in section(rules.root, "options")}
        players = self.players if self.players in seatings(rules.root) else None
        return type_check(rules, players, {name: value for name, value in self.options if name in known})

    @property
    def _file_name(self) -> str:
        return f"our-{self._stacked.main.name}{SUFFIX}"

    def _file(self, replaced: Mapping[str, OptionValue]) -> str:
        """The choice as a house rule."""
        bases = [entry.link for entry in self.house or [self.game]]
        titles = {each: say(each, "shelf", "our-title", game=title_of(self._stacked, each)) for each in LANGUAGES}
        record: dict[str, object] = {"patamat": 1, "extends": bases[0] if len(bases) == 1 else bases, "title": titles}
        if replaced:
            record |= {"replace": dict(replaced), "examples": {"all": "outdated"}}
        return yaml.safe_dump(record, allow_unicode=True, sort_keys=False)

    def open(self, name: str, asked_at: Span | None) -> Source:
        """As a `Finder`, it has the house rule that turns the numbers, which is on no disk."""
        if asked_at is None:
            return source_of(name, self._file(self._turned))
        if asked_at.source.path == self._file_name:
            return Disk().open(next(it.path for it in (*self.house, self.game) if it.link == name), None)
        return Disk().open(name, asked_at)

    def described(self) -> dict[str, Any]:
        checked = self.checked
        Compiled(checked)  # some numbers make a game too large
        world, names = checked.world, {each: vocabulary_of(checked, each)["names"] for each in LANGUAGES}
        changed = {f"default of {name}": it.value for name, it in world.options.items() if it.value != it.default}
        options = [
            shown
            | {
                "value": option.value,
                "choices": [
                    {"value": value, "title": {each: names[each].get(str(value), str(value)) for each in LANGUAGES}}
                    for value in option.choices[:_MOST_CHOICES]
                ],
            }
            for shown, option in zip(options_data(checked), world.options.values(), strict=True)
        ]
        numbers = [it.described(checked, self._turned.get(name, it.usual), names) for name, it in self._numbers.items()]
        is_changed = self.house or self._turned or changed
        return {
            "counts": world.player_counts,
            "players": len(world.seats),
            "options": options,
            "numbers": numbers,
            "warnings": fault_data(checked.rules.dropped),
            "file": {"name": self._file_name, "text": self._file(self._turned | changed)} if is_changed else None,
        }


def _is_plain(value: object) -> bool:
    return isinstance(value, int) or (isinstance(value, str) and value.isprintable())


def chosen(shelf: Shelf, game: str, request: Mapping[str, Any]) -> Choice:
    if not (entry := shelf.game(game)):
        raise Refusal("no-game")
    house, players = request.get("house", []), request.get("players")
    options, numbers, known = request.get("options", {}), request.get("numbers", {}), shelf.house_rules(entry)
    if not (
        (isinstance(house, list) and all(isinstance(name, str) and name in known for name in house))
        and (players is None or type(players) is int)
        and (isinstance(options, dict) and all(map(_is_plain, options.values())))
        and (isinstance(numbers, dict) and all(type(it) is int for it in numbers.values()))
    ):
        raise Refusal("malformed")
    ticked = tuple(rule for name, rule in known.items() if name in house)
    return _remembered(Choice(entry, ticked, players, tuple(sorted(options.items())), tuple(sorted(numbers.items()))))


@lru_cache(maxsize=4)
def _remembered(choice: Choice) -> Choice:
    """An equal one that was made lately has done its checking."""
    return choice
