"""A saved game: versioned JSON that holds its own rules. docs/saves.md describes the format."""

import json
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any, TypeVar

from patamat.dsl import limits
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.diagnostics import RulesError, Source, Span, fault
from patamat.dsl.look import images
from patamat.dsl.merge.merger import merge
from patamat.dsl.merge.rules import Rules
from patamat.dsl.pipeline import type_check
from patamat.dsl.read.normalising import normalise
from patamat.dsl.wording import listed
from patamat.interpreter.play.bots import NAMES, Bot, bot
from patamat.interpreter.play.game import Game, IllegalMove, State

FORMAT, VERSION = "patamat-save", 1
#: The largest whole number that JavaScript reads exactly.
MOST_SEED = 2**53 - 1
MOST_BYTES = 64_000_000
HUMAN = "human"
LONGEST_NAME = 24
_KINDS = {int: "a whole number", str: "a text", list: "a list", dict: "an object"}

T = TypeVar("T")


class DamagedSave(ValueError):
    """The file is no save that can be opened. The message says why."""


@dataclass(frozen=True)
class Save:
    game: Game
    seed: int
    #: Who plays each seat: `human`, or a bot such as `greedy` or `search:500`.
    seats: Mapping[str, str]
    moves: Sequence[str] = ()
    #: What the players call themselves, by seat.
    names: Mapping[str, str] = field(default_factory=dict)
    #: The language that was asked for, if any.
    lang: str | None = None

    def rotated(self, steps: int) -> "Save":
        """Everybody moves so many seats towards the first, so neighbours and partners stay as they were."""
        seats = list(self.seats)
        taken = dict(zip(seats, seats[steps:] + seats[:steps], strict=True))
        names = {seat: self.names[old] for seat, old in taken.items() if old in self.names}
        return replace(self, seats={seat: self.seats[old] for seat, old in taken.items()}, names=names)

    def state(self) -> State:
        """The game after its moves."""
        state = self.game.start()
        self.play_with(state.play)
        return state

    def play_with(self, play: Callable[[str], None]) -> None:
        for number, move in enumerate(self.moves, 1):
            try:
                play(move)
            except IllegalMove:
                raise DamagedSave(f"move {number}, `{move[:80]}`, is not legal at that point") from None


def player_for(text: str, seed: int) -> Bot | None:
    """The bot that a seat's entry names, or None for a human. Anything else is a `ValueError`."""
    name, colon, level = text.partition(":")
    if name not in (HUMAN, *NAMES) or (colon and (name != "search" or not level)):
        raise ValueError(f"a seat is played by {listed([HUMAN, *NAMES, 'search:LEVEL'])}, not `{text}`")
    return (
        None if name == HUMAN else bot(name, seed, int(level) if re.fullmatch("[0-9]{1,9}", level) else level or None)
    )


def tidy_name(typed: str) -> str:
    """A player's name as one short line, with nothing in it that could steer a terminal or turn the text around."""
    letters = (it for it in " ".join(typed.split()) if unicodedata.category(it) not in ("Cc", "Cf", "Cs"))
    return "".join(letters)[:LONGEST_NAME].strip()


def rules_record(rules: Rules) -> dict[str, Any]:
    """Every file's text, and how they link. Folders are left out, as a save is sent to other people."""
    index = {layer.source: number for number, layer in enumerate(rules.layers)}
    files = [
        {
            "name": PurePath(layer.source.path).name,
            "text": layer.source.text,
            "links": {name: index[source] for name, source in layer.links.items()},
        }
        for layer in rules.layers
    ]
    main, *house = (index[layer.source] for layer in rules.asked)
    return {"game": main, "house": house, "files": files}


def dumps(save: Save) -> str:
    checked = save.game._checked
    record = {
        "format": FORMAT,
        "version": VERSION,
        "players": len(checked.world.seats),
        "options": {name: option.value for name, option in checked.world.options.items()},
        "seed": save.seed,
        "seats": dict(save.seats),
        **({"names": dict(save.names)} if save.names else {}),
        **({"lang": save.lang} if save.lang else {}),
        "moves": list(save.moves),
        "rules": rules_record(checked.rules),
    }
    if addresses := images.addresses_of(checked.rules):
        record["images"] = addresses
    # One key to a line: easy to look into, and still written by the fast encoder.
    lines = (f' "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in record.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def content_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MOST_BYTES + 1)


def read(path: Path) -> Save:
    return loads(content_of(path))


def loads(data: bytes) -> Save:
    """Checks all but the moves' legality, which `Save.state` does. Keys that it does not know are ignored."""
    record = _record(data)
    seed, moves, seats = _field(record, "seed", int), _field(record, "moves", list), _field(record, "seats", dict)
    if not 0 <= seed <= MOST_SEED:
        raise DamagedSave(f"`seed` must be from 0 to {MOST_SEED}")
    if not all(isinstance(move, str) for move in moves):
        raise DamagedSave("each of `moves` must be a text")
    try:
        game = Game(_checked(record))
    except RulesError as error:
        raise DamagedSave(f"its rules do not load:\n{error}") from None
    if set(seats) != set(game.players):
        raise DamagedSave(f"`seats` must name {', '.join(game.players)}")
    try:
        for seat in seats:
            player_for(_field(seats, seat, str), seed)
    except ValueError as error:
        raise DamagedSave(f"in `seats`, {error}") from None
    lang = record["lang"] if isinstance(record.get("lang"), str) else None
    return Save(game, seed, {seat: seats[seat] for seat in game.players}, moves, _names(record, game), lang)


def _names(record: dict[str, Any], game: Game) -> dict[str, str]:
    """No game is refused over its players' names."""
    given = record["names"] if isinstance(record.get("names"), dict) else {}
    names = {seat: tidy_name(given[seat]) for seat in game.players if isinstance(given.get(seat), str)}
    return {seat: name for seat, name in names.items() if name}


def _record(data: bytes) -> dict[str, Any]:
    if len(data) > MOST_BYTES:
        raise DamagedSave(f"a save has {MOST_BYTES:,} bytes at most")
    if not data.strip():
        raise DamagedSave("it is empty")
    try:
        record = json.loads(data)
    except json.JSONDecodeError as error:
        what = "it is cut short or damaged" if FORMAT.encode() in data else "it is not a saved game: the JSON fails"
        raise DamagedSave(f"{what} at line {error.lineno}, column {error.colno}") from None
    except (ValueError, RecursionError):
        raise DamagedSave("it is not JSON that I can read") from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise DamagedSave("it is not a saved game")
    if (version := _field(record, "version", int)) != VERSION:
        raise DamagedSave(f"it is a save of version {version}, and this Patamat reads version {VERSION}")
    return record


def _field(record: object, key: str, kind: type[T]) -> T:
    value = record.get(key) if isinstance(record, dict) else None
    if type(value) is not kind:
        raise DamagedSave(f"`{key}` must be {_KINDS[kind]}" if value is not None else f"`{key}` is missing")
    return value


def _checked(record: dict[str, Any]) -> CheckedGame:
    rules, options = _field(record, "rules", dict), _field(record, "options", dict)
    if not all(isinstance(value, bool | int | str) for value in options.values()):
        raise DamagedSave("each of `options` must be true, false, a whole number or a text")
    files = _SavedFiles(_field(rules, "files", list))
    files.take_images(_field(record, "images", dict) if "images" in record else {})
    main, *house = (str(files.index(each)) for each in [_field(rules, "game", int), *_field(rules, "house", list)])
    return type_check(merge(main, house, files), _field(record, "players", int), options)


class _SavedFiles:
    """A `Finder` that never looks at the disk. The user's files are asked for by their index."""

    def __init__(self, files: list[object]) -> None:
        self._sources = [Source(_field(file, "name", str), normalise(_field(file, "text", str))) for file in files]
        for source in self._sources:
            if len(source.text) > limits.FILE_BYTES or re.search("[\ud800-\udfff]", source.path + source.text):
                raise DamagedSave("one of `files` is too long, or is not text")
        self._links = {
            source: {name: self.index(number) for name, number in _field(file, "links", dict).items()}
            for source, file in zip(self._sources, files, strict=True)
        }

    def take_images(self, addresses: dict[str, object]) -> None:
        for key, address in addresses.items():
            number, _, name = key.partition("/")
            try:
                self._sources[self.index(int(number))].images[name] = images.from_address(address)
            except ValueError:
                raise DamagedSave(f"in `images`, `{key[:80]}` is damaged") from None

    def index(self, number: object) -> int:
        if type(number) is not int or not 0 <= number < len(self._sources):
            raise DamagedSave("`rules` points to a file that it does not hold")
        return number

    def open(self, name: str, asked_at: Span | None) -> Source:
        if asked_at is None:
            return self._sources[int(name)]
        if name not in self._links[asked_at.source]:
            raise fault("missing-file", asked_at, f"The save does not hold `{name}`.")
        return self._sources[self._links[asked_at.source][name]]
