"""Layer 1: reads a game for each number of players and each value of each option."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, TypeVar

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.checker.declare.seats import WrongSetting, option_text, seatings
from patamat.dsl.diagnostics import Diagnostic, Note, RulesError
from patamat.dsl.examples.example_reader import Example, examples_of
from patamat.dsl.merge.rules import Rules
from patamat.dsl.model.settings import MOST_SETTINGS, MOST_TRIED, other_settings
from patamat.dsl.model.world import Option, OptionValue
from patamat.dsl.pipeline import type_check
from patamat.dsl.wording import counted
from patamat.interpreter.lint.claims import Claims
from patamat.interpreter.lint.request import Request
from patamat.interpreter.lint.verdict import identity

T = TypeVar("T")
MOST_VALUES = 64  # of all options together; of more, so many are tried, evenly spread
_MOST_TRIES = 100  # to find what an option's value `needs`


class Setting(NamedTuple):
    players: int
    #: Those that are not at their default.
    options: tuple[tuple[str, OptionValue], ...] = ()

    def __str__(self) -> str:
        options = [f"`{name}={option_text(value)}`" for name, value in self.options]
        return " and ".join([counted(self.players, "player"), *options])


class Reading:
    """A checked game for each setting, or else its errors."""

    def __init__(self, rules: Rules, request: Request) -> None:
        self.rules, self.request = rules, request
        self.checked_games: dict[Setting, CheckedGame] = {}
        self.counts = list(seatings(rules.root)) if request.players is None else [request.players]
        self.options: Mapping[str, Option] = {}
        self._errors: dict[object, Diagnostic] = {}
        self._refused: dict[Setting, list[Diagnostic]] = {}
        self._tried: set[Setting] = set()
        #: Whether every value of every option was read.
        self.is_whole = True
        self._examples: list[Example] = []
        try:
            self._examples = examples_of(rules.main.root)[0]
        except RulesError as error:
            self._add(error.diagnostics)
        self.claims = Claims(rules)
        self._read_all()

    @property
    def errors(self) -> list[Diagnostic]:
        return list(self._errors.values())

    def raise_errors(self) -> None:
        if self._errors:
            raise RulesError(self.errors)

    @contextmanager
    def noting_errors(self, setting: Setting) -> Iterator[None]:
        try:
            yield
        except RulesError as error:
            self._add(error.diagnostics, setting if len(self._tried) > 1 else None)

    def combinations(self) -> dict[Setting, CheckedGame]:
        """The further settings that an exported page would offer, of those that the request allows."""
        first, world = next((setting, checked.world) for setting, checked in self.checked_games.items())
        offered, found = {first}, {}
        for players, options in islice(other_settings(world), MOST_TRIED):
            changes = {name: value for name, value in options.items() if value != world.options[name].value}
            if len(offered) > MOST_SETTINGS or self._errors:
                break
            if players not in self.counts or changes.keys() & self.request.options:
                continue
            setting = self._setting(players, *changes.items())
            if setting not in self._tried:
                with self.noting_errors(setting), suppress(WrongSetting):
                    found[setting] = type_check(self.rules, players, dict(setting.options))
                    _check_look(found[setting])
            if setting in found or setting in self.checked_games:
                offered.add(setting)
        return found

    def _read_all(self) -> None:
        asked = self.request.options
        for count in self.counts:
            self._read(self._setting(count))
        if not self.checked_games and not self._errors:
            refusal = next(iter(self._refused.values()))
            raise WrongSetting(refusal) if self.request.is_narrowed else RulesError(refusal)
        free = [option for name, option in self.options.items() if name not in asked]
        values = [[value for value in option.choices if value != option.default] for option in free]
        share = max(MOST_VALUES // max(len(free), 1), 2) if sum(map(len, values)) > MOST_VALUES else MOST_VALUES
        changes = [(option.name, one) for option, all in zip(free, values, strict=True) for one in spread(all, share)]
        changes = spread(changes, MOST_VALUES)
        self.is_whole = len(changes) == sum(map(len, values))
        for change in changes:
            for setting in self._ways_to_set(change, changes):
                if self._read(setting):
                    break
        for example in [] if self.request.is_narrowed else self._examples:
            setting = self._setting_of(example)
            if not self._read(setting) and not self.request.house:  # a house rule may have outdated the example
                self._add([replace(found, span=example.span) for found in self._refused[setting]])

    def _ways_to_set(
        self, change: tuple[str, OptionValue], changes: list[tuple[str, OptionValue]]
    ) -> Iterator[Setting]:
        """A value may need some number of players, or a value of another option."""
        counts = self.counts[::-1]
        if not self.request.is_narrowed:  # an example's setting has to be read in any case
            yield from (each for each in map(self._setting_of, self._examples) if each.options == (change,))
        yield from (self._setting(count, change) for count in counts)
        others = [other for other in changes if other[0] != change[0]][:_MOST_TRIES]
        yield from [self._setting(count, change, other) for other in others for count in counts][:_MOST_TRIES]

    def _setting(self, players: int, *changes: tuple[str, OptionValue]) -> Setting:
        return Setting(players, tuple(sorted([*self.request.options.items(), *changes])))

    def _setting_of(self, example: Example) -> Setting:
        defaults = {name: option_text(option.default) for name, option in self.options.items()}
        changed = [pair for pair in example.options.items() if option_text(pair[1]) != defaults.get(pair[0])]
        return Setting(self.counts[0] if example.players is None else example.players, tuple(sorted(changed)))

    def _read(self, setting: Setting) -> bool:
        """False if the game has no such setting."""
        if setting not in self._tried and not any(error.code == "too-large" for error in self._errors.values()):
            self._tried.add(setting)
            examples = [each for each in self._examples if not each.always and self._setting_of(each) == setting]
            try:
                checked = self.claims.checked_with(setting.players, dict(setting.options), examples)
                self.checked_games[setting] = checked
                self.options = self.options or checked.world.options
                _check_look(checked)
            except WrongSetting as error:
                self._refused[setting] = error.diagnostics
            except RulesError as error:
                self._add(error.diagnostics, setting if len(self._tried) > 1 and not examples else None)
        return setting not in self._refused

    def _add(self, diagnostics: Iterable[Diagnostic], only_with: Setting | None = None) -> None:
        for found in diagnostics:
            notes = (*found.notes, Note(f"This shows with {only_with}.")) if only_with else found.notes
            self._errors.setdefault(identity(found), replace(found, notes=notes))


def spread(values: Sequence[T], most: int) -> list[T]:
    """All of them, or the first, the last and some between."""
    if len(values) <= most:
        return list(values)
    return [values[index * (len(values) - 1) // (most - 1)] for index in range(most)]


def _check_look(checked: CheckedGame) -> None:
    if any(layer.root.get("look") for layer in checked.rules.layers):
        from patamat.dsl.look.look_reader import look_of

        look_of(checked)
