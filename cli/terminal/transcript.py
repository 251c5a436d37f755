"""Tells a game line by line, as an onlooker sees it."""

from collections.abc import Iterable

from patamat.cli.presentation.plain_text import plain
from patamat.cli.terminal.wording import Wording
from patamat.interpreter.play.history import Event
from patamat.interpreter.play.referee import Referee


class Transcript:
    """Events wait until their turn is over, so that like ones can share a line."""

    def __init__(self, referee: Referee, wording: Wording) -> None:
        self._referee, self._wording = referee, wording
        self._waiting: list[Event] = []
        self._told = 0

    def introduce(self, with_seed: bool) -> None:
        wording, referee = self._wording, self._referee
        seats = [
            f"{wording.name(seat)} ({wording.say('human') if seat in referee.humans else player})"
            for seat, player in referee.players.items()
        ]
        seed = f"; {wording.say('seed', seed=referee.seed)}" if with_seed else ""
        print_lines([f"{wording.title}: {', '.join(seats)}{seed}"])

    def catch_up(self) -> None:
        for event in self._referee.events(None, self._told):
            if event["event"] == "turn":
                self.flush()
            self._waiting.append(event)
        self._told = self._referee.steps

    def flush(self) -> None:
        lines = self._wording.narrator.tell(self._waiting)
        print_lines(line.text if line.kind == "turn" else f"  {line.text}" for line in lines)
        self._waiting = []

    def conclude(self) -> None:
        print_lines(["", *self._wording.result(self._referee)])


def print_lines(lines: Iterable[str]) -> None:
    print("".join(f"{plain(line)}\n" for line in lines), end="", flush=True)


def play_unattended(referee: Referee, most_moves: int, transcript: Transcript | None) -> None:
    """Bots play until the game ends, or has had `most_moves` moves."""
    try:
        while True:
            referee.keep()
            if transcript:
                transcript.catch_up()
            if referee.fault:
                raise referee.fault
            if referee.state.over or len(referee.moves) >= most_moves:
                return
            referee.play(referee.automatic_move())
    finally:
        if transcript:
            transcript.flush()
        referee.keep(at_once=True)
