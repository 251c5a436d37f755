"""The position that `why` and `what` ask about."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from patamat.cli.commands.arguments import chosen_options, load_checked, load_merged
from patamat.cli.presentation.narration.typed_moves import folded, spellings_meant
from patamat.cli.presentation.narration.vocabulary import vocabulary_of
from patamat.cli.presentation.narration.wording import Words
from patamat.cli.presentation.phrases.catalogue import LANGUAGES, choose_language
from patamat.cli.presentation.plain_text import plain
from patamat.cli.reports.authoring.explaining import refused
from patamat.cli.terminal.save_file import SaveFile
from patamat.dsl.diagnostics import RulesError, Source, Span
from patamat.dsl.examples.example_reader import Example
from patamat.dsl.merge.rules import Rules
from patamat.dsl.read.files import SUFFIX
from patamat.dsl.read.nodes import Entry
from patamat.dsl.read.normalising import normalise
from patamat.dsl.read.yaml_reader import read
from patamat.dsl.wording import listed, nearest
from patamat.interpreter.abi.move_numbers import tidied
from patamat.interpreter.examples.suite import all_examples, example_state
from patamat.interpreter.explain.refusals import why_not
from patamat.interpreter.play import saves
from patamat.interpreter.play.game import CHANCE, Game, State
from patamat.interpreter.play.internals import checked_of, compiled_of, game_of, is_in_setup

_MOST_SETUP_MOVES = 2_000

GameOrSave = Annotated[
    str, typer.Argument(metavar="GAME", help="A rules file, a shipped game's name, or a saved game.")
]
Given = Annotated[
    str | None, typer.Option(metavar="POSITION", help='A position, as in an example: "red: t3, green: t7".')
]
ExampleName = Annotated[str | None, typer.Option(metavar="NAME", help="Begin where this example ends.")]
Moves = Annotated[str, typer.Option(metavar='"A, B"', help="Make these moves first, chance's included.")]


def starting(
    game: str,
    given: str | None,
    example: str | None,
    house: Sequence[str] | None,
    players: int | None,
    options: Sequence[str] | None,
) -> tuple[State, Example | None]:
    """The position before `--moves`, and the example that sets it up, if any does."""
    if given is not None and example is not None:
        raise typer.BadParameter("an example has its own position.", param_hint="--given")
    if _is_save(Path(game)):
        if house or options or (given, example, players) != (None, None, None):
            raise typer.BadParameter("a saved game has its own rules and position; only --moves goes with it.")
        return SaveFile(Path(game)).open().state, None
    if given is None and example is None:
        return Game(load_checked(game, house, players, options)).start(), None
    rules, inline = load_merged(game, house), Span(Source("--given", given or ""))
    start = Example("--given", inline, inline, given=_given(given)) if given is not None else _named(rules, example)
    players = start.players if players is None else players
    start = replace(start, players=players, options=start.options | chosen_options(options))
    return example_state(rules, start), start


def make_moves(state: State, moves: str) -> None:
    for number, typed in enumerate(filter(None, map(tidied, moves.split(","))), 1):
        move = as_spelt(past_setup(state, typed), typed)
        if refusal := why_not(state, move, reveal=True):
            reason = refused(state, move, refusal, choose_language())
            print(plain("\n".join([f"patamat: I cannot make move {number} of --moves.", *reason])), file=sys.stderr)
            raise typer.Exit(1)
        state.play(move)


def as_spelt(state: State, typed: str) -> str:
    """A move may be typed as the screen shows it, in any language."""

    def readings() -> Iterator[str]:
        yield compiled_of(game_of(state)).spellings.as_spelt(typed)
        for words in (Words(vocabulary_of(checked_of(game_of(state)), language)) for language in LANGUAGES):
            yield from (move for move in state.moves() if folded(words.move(move)) == folded(typed))
            yield from spellings_meant(words, typed)

    with suppress(RulesError):  # a faulty look is for `check` to report
        for reading in readings():
            if not (refusal := why_not(state, reading, reveal=True)) or refusal.reason != "unknown":
                return reading
    return typed


def _is_save(path: Path) -> bool:
    if path.suffix == SUFFIX or not path.is_file():
        return False
    with path.open("rb") as file:
        return path.suffix == ".json" or f'"{saves.FORMAT}"'.encode() in file.read(200)


def _given(text: str) -> list[Entry]:
    text = normalise(text).strip()
    entries = read(Source("--given", text if text.startswith("{") else f"{{{text}}}")).entries
    if not entries:
        raise typer.BadParameter('say where something is, as in "red: t3".', param_hint="--given")
    return entries


def _named(rules: Rules, name: str | None) -> Example:
    examples, name = {example.name: example for example in all_examples(rules)}, tidied(name or "")
    if name not in examples:
        guess = nearest(name, examples)
        help = f"Did you mean `{guess}`?" if guess else f"It has {listed(examples, 'and') if examples else 'none'}."
        raise typer.BadParameter(plain(f"the game has no example `{name}`. {help}"), param_hint="--example")
    return examples[name]


def past_setup(state: State, move: str = "") -> State:
    """Makes chance's moves in the set-up, short of this one, so that nobody has to type a whole shuffle."""
    for _ in range(_MOST_SETUP_MOVES):
        if state.actor != CHANCE or not is_in_setup(state) or move in state.moves():
            break
        state.play(state.moves()[0])
    return state
