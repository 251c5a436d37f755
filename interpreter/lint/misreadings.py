"""Layer 2: sentences and keys that load, but do other than they read."""

from collections.abc import Iterator, Sequence

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.diagnostics import Diagnostic, Span, warning
from patamat.dsl.parse.outline import section
from patamat.dsl.read.nodes import Block
from patamat.interpreter.play.views import CHANCE


def misreadings(checked_games: Sequence[CheckedGame], is_whole: bool) -> Iterator[Diagnostic]:
    """`is_whole` says that every value of every option was read. If not, an unread one may clear a condition."""
    yield from (found for found in _doubted(checked_games) if is_whole or found.code != "always-same")
    yield from _never_changed(checked_games[0])
    yield from _seat_named_chance(checked_games[0])
    yield from _idle_score(checked_games)
    yield from _idle_secrecy(checked_games[0])


def _doubted(checked_games: Sequence[CheckedGame]) -> Iterator[Diagnostic]:
    readings: dict[tuple[str, Span], list[str | None]] = {}
    for doubt in (doubt for checked in checked_games for doubt in checked.doubts):
        readings.setdefault((doubt.code, doubt.span), []).append(doubt.message)
    for (code, span), messages in readings.items():
        # Never true in one reading and always true in another is no fault, so they must agree up to their reasons.
        if messages[0] and len({message and message.partition(", since")[0] for message in messages}) == 1:
            yield warning(code, span, messages[0], span.text)


def _never_changed(checked: CheckedGame) -> Iterator[Diagnostic]:
    """A variable that begins with different values for its owners may be meant as a table."""
    world, vocabulary = checked.world, checked.vocabulary
    changed = vocabulary.words_after("set", "add", "subtract", "remove", "roll")
    asks_for_faces = any("faces" in words for words in vocabulary.words.values())
    for name in sorted(checked.used - changed):
        variable = world.variables.get(name)
        if name in world.outline.dice and not asks_for_faces:
            message = f"Nothing ever rolls `{name}`, so it is always none. Write `roll {name}` in a step."
            yield warning("always-same", world.names[name].span, message, name)
        elif variable and variable.declared and len(set(variable.begins.values())) < 2 and variable.owners != ():
            message = f"Nothing ever changes `{name}`. Let a rule `set` it; or, if it is fixed, `define` it."
            yield warning("always-same", variable.span, message, name)


def _seat_named_chance(checked: CheckedGame) -> Iterator[Diagnostic]:
    if (declared := checked.world.names.get(CHANCE)) and declared.what == "a seat":
        message = f"`{CHANCE}` is what rolls and shuffles, so programs and saves take this seat for that. Rename it."
        yield warning("misread", declared.span, message, CHANCE)


def _idle_score(checked_games: Sequence[CheckedGame]) -> Iterator[Diagnostic]:
    checked = checked_games[0]
    score, outline = checked.formulas.get("score"), checked.world.outline
    said = frozenset[str]().union(*checked.vocabulary.words.values())
    has_rivals = any(len(set(each.world.teams.values())) > 1 for each in checked_games)
    if score and has_rivals and not outline.ranking and "game" in said and not checked.vocabulary.gives_places:
        message = "The score decides nothing by itself, so every game is a draw. Add `ranking: {highest: my score}`."
        yield warning("no-effect", score.origin.span, message, "score")


def _idle_secrecy(checked: CheckedGame) -> Iterator[Diagnostic]:
    root = checked.rules.root
    for entry in [] if checked.world.board.cells else [*section(root, "pieces"), *section(root, "cards")]:
        if isinstance(entry.value, Block) and (line := entry.value.entry("seen-by")):
            message = f"This says who sees `{entry.key.text}` on a cell, and the game has no cells."
            message += " In a zone, the zone's `seen-by` says who sees a card, and everybody sees a piece."
            yield warning("no-effect", line.key.span, message, entry.key.text)
