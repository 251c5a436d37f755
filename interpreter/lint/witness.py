"""Shrinks a game that shows a fault, and writes it as a command to replay and as an example to paste."""

import json
import re
import textwrap
from collections.abc import Callable, Sequence

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.checker.declare.seats import option_text
from patamat.dsl.diagnostics import Note
from patamat.dsl.wording import command_line, counted
from patamat.interpreter.kernel import probing as pad
from patamat.interpreter.lint.probe import Ending, Played, Probe
from patamat.interpreter.lint.sample import Sample, Witness
from patamat.interpreter.lint.settings import Setting

#: Tries a script. If that shows the fault, it gives the moves that were made up to it.
Attempt = Callable[[Sequence[int]], list[int] | None]
_MOST_EFFORT, _EFFORT_OF_A_TRY = 5_000_000, 1_500
_NEW_ENDINGS = 1_200
_GLIMPSE = 2_000  # moves after a script, to see that the game still stands still
MOST_SHOWN = 1_000


def shrunk(sample: Sample, witness: Witness) -> list[int] | None:
    """None if the fault does not show again."""
    probe, played = sample.probe, witness.played
    if witness.is_shortest:
        return witness.moves
    if played.ending in (Ending.ERROR, Ending.TWO_EFFECTS):

        def attempt(script: Sequence[int]) -> list[int] | None:
            again = probe.replay(script, played.twin)
            return probe.moves() if (again.ending, again.error) == (played.ending, played.error) else None

        moves = attempt(witness.moves)
        if moves is not None:
            moves = _with_shorter_ending(_without_spare_moves(moves, attempt, probe), played, probe)
    else:
        more = _GLIMPSE if played.ending is Ending.STANDSTILL else 10 * sample.usual_length + 100

        def attempt(script: Sequence[int]) -> list[int] | None:
            made = probe.replay(script).length
            for stream in range(1, 4):
                if probe.replay(script, stream=stream, more=more, bot_from=made).ending is not played.ending:
                    return None
            has_stirred = played.ending is Ending.STANDSTILL and probe.register(pad.LAST_EVENT) > made + 64
            return None if has_stirred else probe.moves()[:made]

        moves = _shortest_beginning(witness.moves, attempt)
    return None if moves is None else _without_spare_moves(moves, attempt, probe)


def _with_shorter_ending(moves: list[int], played: Played, probe: Probe) -> list[int]:
    """Cutting cannot turn a poor roll into a good one, so this plays on anew from each point of the game."""
    last_effort = probe.effort + _MOST_EFFORT
    for stream in range(_NEW_ENDINGS):
        if len(moves) < 2 or probe.effort > last_effort:
            break
        kept = stream % (len(moves) - 1)
        again = probe.replay(moves[:kept], played.twin, stream, more=len(moves) - kept - 1)
        if (again.ending, again.error) == (played.ending, played.error) and again.length < len(moves):
            moves = probe.moves()
    return moves


def _shortest_beginning(moves: list[int], attempt: Attempt) -> list[int] | None:
    low, high, best = 0, len(moves) + 1, None
    while low < high:
        middle = (low + high) // 2
        if (found := attempt(moves[:middle])) is None:
            low = middle + 1
        else:
            high, best = middle, found
    return best


def _without_spare_moves(moves: list[int], attempt: Attempt, probe: Probe) -> list[int]:
    """Delta debugging: cuts ever shorter stretches out, for as long as the fault stays."""
    last_effort, before = probe.effort + _MOST_EFFORT, -1
    while len(moves) != before:
        size = before = len(moves)
        while size := (size // 2 if size > 12 else size - 1) if size else 0:
            start = 0
            while start + size <= len(moves):
                last_effort -= _EFFORT_OF_A_TRY
                if probe.effort > last_effort:
                    return moves
                found = attempt(moves[:start] + moves[start + size :])
                if found is not None and len(found) < len(moves):
                    moves = found
                else:
                    start += size if size > 12 else 1
    return moves


def sample_of(checked: CheckedGame) -> Sample:
    """For showing a fault that some other command has met."""
    options = tuple((name, each.value) for name, each in checked.world.options.items() if each.value != each.default)
    return Sample(Setting(len(checked.world.seats), options), checked)


def notes_for(
    sample: Sample, moves: list[int] | None, files: Sequence[str], is_shortest: bool = False, with_example: bool = True
) -> tuple[Note, ...]:
    """`files` are the game and then its house rules."""
    setting, probe = sample.setting, sample.probe
    if moves is None or len(moves) > MOST_SHOWN:
        return (Note(f"This shows with {setting}, in a game that is too long to give here."),)
    probe.replay(moves)
    in_setup, texts = probe.register(pad.SETUP_MOVES), [probe.compiled.spellings.text(move) for move in moves]
    options = [(name, option_text(value)) for name, value in setting.options]
    game, *house = files
    command = ["patamat", "run", f"./{game}" if game.startswith("-") else game]
    command += [*(word for rule in house for word in ("--with", rule)), "--players", str(setting.players)]
    command += [word for name, value in options for word in ("--option", f"{name}={value}")]
    command += ["--moves", ", ".join(texts)] if texts else []
    example = ["found by check:", f"  players: {setting.players}"]
    example += [f"  options: {{{', '.join(f'{name}: {value}' for name, value in options)}}}"] if options else []
    example += [*_listed("setup", texts[:in_setup]), *_listed("play", texts[in_setup:])]
    example.append("  then: true  # say here what should hold")
    when = (
        f"after {counted(len(moves), 'move')}{', and in no shorter game' * is_shortest}" if moves else "from the start"
    )
    to_see = Note(f"This shows {when}, with {setting}. To see it:", lines=command_line(command))
    to_keep = Note("To keep it as a test, paste this under `examples:`", lines="\n".join(example))
    return (to_see, to_keep) if with_example else (to_see,)


def _listed(key: str, moves: list[str]) -> list[str]:
    """A list in YAML, with lines broken only between moves."""
    whole = [(move if re.fullmatch(r"\w[\w -]*", move) else json.dumps(move)).replace(" ", "\0") for move in moves]
    text = f"{key}: [{', '.join(whole)}]"
    lines = textwrap.wrap(
        text, 100, initial_indent="  ", subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )
    return [line.replace("\0", " ") for line in lines] if moves else []
