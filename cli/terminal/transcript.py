"""Tells a game line by line, as an onlooker sees it."""

from collections.abc import Iterable

from patamat.cli.presentation.plain_text import plain
from patamat.cli.terminal.match import Match
from patamat.cli.terminal.wording import Wording
from patamat.interpreter.play.history import Event


class Transcript:
    """Events wait until their turn is over, so that like ones can share a line."""

    def __init__(self, match: Match, wording: Wording) -> None:
        self._match, self._wording = match, wording
        self._waiting: list[Event] = []
        self._told = -1

    def introduce(self, with_seed: bool) -> None:
        wording, match = self._wording, self._match
        seats = [
            f"{wording.name(seat)} ({wording.say('human') if seat in match.humans else player})"
            for seat, player in match.seats.items()
        ]
        seed = f"; {wording.say('seed', seed=match.seed)}" if with_seed else ""
        print_lines([f"{wording.title}: {', '.join(seats)}{seed}"])

    def catch_up(self) -> None:
        for event in self._match.events(None, self._told):
            if event["event"] == "turn":
                self.flush()
            self._waiting.append(event)
        self._told = len(self._match.moves)

    def flush(self) -> None:
        lines = self._wording.narrator.tell(self._waiting)
        print_lines(line.text if line.kind == "turn" else f"  {line.text}" for line in lines)
        self._waiting = []

    def conclude(self) -> None:
        print_lines(["", *self._wording.result(self._match)])


def print_lines(lines: Iterable[str]) -> None:
    print("".join(f"{plain(line)}\n" for line in lines), end="", flush=True)


def play_unattended(match: Match, most_moves: int, transcript: Transcript | None) -> None:
    """Bots play until the game ends, or has had `most_moves` moves."""
    try:
        while True:
            match.keep()
            if transcript:
                transcript.catch_up()
            if match.state.over or len(match.moves) >= most_moves:
                return
            match.play(match.automatic_move())
    finally:
        if transcript:
            transcript.flush()
