"""People at a keyboard, playing one game."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

import typer
from rich.text import Text

from patamat.cli.exits import INTERRUPTED
from patamat.cli.presentation.phrases.catalogue import LANGUAGES, phrases
from patamat.cli.presentation.plain_text import plain
from patamat.cli.terminal import help_pages
from patamat.cli.terminal.arranged_view import arranged
from patamat.cli.terminal.choices import Choices
from patamat.cli.terminal.keyboard import Keyboard
from patamat.cli.terminal.match import Match
from patamat.cli.terminal.menu import ROLL, Menu, folded
from patamat.cli.terminal.save_file import claim_for_save
from patamat.cli.terminal.screen import Screen
from patamat.cli.terminal.wording import Wording
from patamat.interpreter.play.bots import bot
from patamat.interpreter.play.history import Event


class _Quit(Exception):
    pass


class InteractiveGame:
    def __init__(self, match: Match, wording: Wording, stream: TextIO, max_moves: int) -> None:
        self._match, self._wording, self._max_moves = match, wording, max_moves
        self._screen, self._keyboard = Screen(wording, match.humans, stream), Keyboard(stream)
        #: Whose eyes the screen is for while nobody is choosing.
        self._audience = match.humans[0] if len(match.humans) == 1 else None
        self._at_keyboard = self._audience
        #: How many moves had been made when each seat last looked.
        self._seen = dict.fromkeys([None, *match.humans], len(match.moves) or -1)
        #: Those who have had nothing to choose since their last turn began.
        self._idle = set() if match.game._compiled.spellings.decisions else set(match.humans)
        self._message = ""
        self._commands = {"?": "help", "q": "quit", "exit": "quit"} | {
            folded(word): command for language in LANGUAGES for command, word in phrases(language)["commands"].items()
        }

    def play(self) -> None:
        say = self._wording.say
        try:
            self._play_on()
        except _Quit:
            self._leave()
        except EOFError:
            self._leave(say("closed", player=self._wording.name(self._at_keyboard)))
        except KeyboardInterrupt:
            self._leave("")
            raise typer.Exit(INTERRUPTED) from None

    def _play_on(self) -> None:
        match, unattended = self._match, 0
        match.keep()
        while not match.state.over:
            actor = match.state.actor
            if actor in match.humans:
                self._idle.discard(actor)
                self._decide(actor, Menu(match.state.moves(), self._wording.narrator.move))
                unattended = 0
            elif roller := self._waits_to_roll():
                self._decide(roller, Menu([ROLL], lambda _: self._wording.say("roll")))
                unattended = 0
            elif unattended >= self._max_moves:
                self._leave(self._wording.say("limit", moves=self._max_moves))
                return
            else:
                if actor in match.seats and self._screen.redraws:
                    self._show(
                        self._audience, self._note(self._wording.say("thinking", player=self._wording.name(actor)))
                    )
                match.play(match.automatic_move())
                unattended += 1
            self._keep()
        self._show(self._audience, [Text(line, "bold") for line in self._wording.result(match)])

    def _leave(self, *reason: str) -> None:
        if self._audience is None and self._knows_more(self._at_keyboard):
            self._screen.clear(for_good=True)
        self._screen.print(map(Text, [*reason, *self._wording.result(self._match)]))

    def _waits_to_roll(self) -> str | None:
        """Whoever had no choice last time makes the turn's first roll by hand, or the game would rush past them."""
        seat = self._match.about_to_roll()
        if seat not in self._match.humans:
            return None
        was_idle = seat in self._idle
        self._idle.add(seat)
        return seat if was_idle else None

    def _decide(self, seat: str, menu: Menu) -> None:
        """Returns once a move has been made, or taken back."""
        match = self._match
        self._hand_over(seat)
        menus = [menu]
        while True:
            typed = self._ask(seat, menus)
            moves = self._meant(typed, menus)
            word, _, argument = typed.removeprefix("/").partition(" ")
            command = self._commands.get(folded(word))
            if len(moves) == 1:
                self._seen[seat] = self._seen[None] = len(match.moves)
                match.play(match.automatic_move() if moves[0] == ROLL else moves[0])
                return
            if moves:
                menus.append(menus[0].narrowed(moves))
            elif not typed:
                menus = menus[:-1] or menus
            elif command == "undo":
                if self._undo():
                    return
            elif command:
                self._obey(command, argument.strip(), seat)
            elif begun := menus[-1].beginning_with(typed) or menus[0].beginning_with(typed):
                menus.append(menus[0].narrowed(begun))
            else:
                self._message = help_pages.refusal(match, self._wording, menus[-1], typed)

    def _meant(self, typed: str, menus: Sequence[Menu]) -> Sequence[str]:
        """A legal move comes before a command of the same name, which `/` then reaches."""
        if not typed:
            return menus[-1].moves if len(menus[-1].moves) == 1 else ()
        return menus[-1].by_key(typed) or menus[-1].exactly(typed) or menus[0].exactly(typed)

    def _ask(self, seat: str, menus: Sequence[Menu]) -> str:
        menu, wording = menus[-1], self._wording
        choices = Choices(menu, self._match, wording)
        note = (
            self._screen.wrapped(self._message, "bold") if self._message else self._note(choices.advice(len(menus) > 1))
        )
        self._show(seat, [*choices.lines(self._screen.width), *note], choices.marks())
        self._message = ""
        offered = [menus[0].spellings(move)[0] for move in menus[0].moves]
        return self._keyboard.read(
            f"{wording.name(seat)}> ", [*offered, *phrases(wording.language)["commands"].values()]
        )

    def _note(self, text: str) -> list[Text]:
        return self._screen.wrapped(text, "dim")

    def _show(self, seat: str | None, foot: list[Text], marks: dict[str, str] | None = None) -> None:
        events = self._news(seat)
        is_handed_back = seat is None and self._knows_more(self._at_keyboard)
        view = arranged(self._match.checked.world, self._match.view(seat), events)
        self._screen.show(view, events, marks or {}, foot, is_handed_back)

    def _news(self, seat: str | None) -> list[Event]:
        """All since the seat last chose, and the start of that turn, for the roll that it is still spending."""
        match = self._match
        since = self._seen[seat if match.has_secrets else None]
        return match.turn_so_far(seat, since) + match.events(seat, since)

    def _knows_more(self, seat: str | None) -> bool:
        match = self._match
        if seat is None or not match.has_secrets:
            return False
        return match.view(seat) | {"seat": None} != match.view(None) or match.events(seat) != match.events(None)

    def _hand_over(self, seat: str) -> None:
        if seat != self._at_keyboard and (self._knows_more(seat) or self._knows_more(self._at_keyboard)):
            say, name = self._wording.say, self._wording.name(seat)
            self._keyboard.forget()
            self._show(None, self._screen.wrapped(say("pass", player=name), "bold reverse"))
            self._at_keyboard = seat
            if self._commands.get(folded(self._keyboard.read(f"{say('pass-ready', player=name)} "))) == "quit":
                raise _Quit
        self._at_keyboard = seat

    def _undo(self) -> bool:
        is_undone = self._match.undo()
        self._message = self._wording.say("undone" if is_undone else "nothing-to-undo")
        self._seen = {seat: min(seen, len(self._match.moves)) for seat, seen in self._seen.items()}
        return is_undone

    def _obey(self, command: str, argument: str, seat: str) -> None:
        match, wording, screen = self._match, self._wording, self._screen
        match command:
            case "quit":
                raise _Quit
            case "hint" if match.state.actor != seat:  # a roll is not to be foretold
                self._message = wording.say("ask-roll")
            case "hint":
                move = bot("search", match.seed).choose(match.state)
                self._message = wording.say("hint", move=wording.narrator.move(move))
            case "save":
                self._message = self._save_as(argument)[1]
            case "log":
                self._page(screen.news(match.events(seat)))
            case _:
                page = help_pages.help_page(wording) if command == "help" else help_pages.rules_page(match, wording)
                lines = [line for text, style in page for line in screen.wrapped(text, style)]
                self._page(lines + screen.legend(match.view(seat)))

    def _page(self, lines: Sequence[Text]) -> None:
        if not self._screen.redraws:
            self._screen.print(lines)
            return
        height = max(self._screen.console.height - 1, 1)
        for start in range(0, len(lines), height):
            self._screen.clear()
            self._screen.print(lines[start : start + height])
            if self._keyboard.read(f"{self._wording.say('more' if start + height < len(lines) else 'back')} "):
                return

    def _save_as(self, name: str) -> tuple[bool, str]:
        """Whether it worked, and what to tell the player. From then on every move is saved there."""
        match, say, before = self._match, self._wording.say, self._match.path
        usual = before or Path(plain(f"{match.checked.rules.main.name}.json"))
        path = Path(os.path.expanduser(name)) if name else usual
        try:
            if path != before:
                claim_for_save(path, match.checked.rules, self._wording.language)
            match.path = path
            match.keep()
        except OSError as error:
            match.path = before
            key = "left-alone" if isinstance(error, FileExistsError) else "not-saved"
            return False, say(key, file=path, reason=error.strerror)
        return True, say("saved", file=path)

    def _keep(self) -> None:
        """Play does not go on unsaved, or a crash would lose more than the last move."""
        if self._match.path is None:
            return
        is_saved, message = self._save_as("")
        while not is_saved:
            self._screen.print(self._screen.wrapped(f"{message} {self._wording.say('save-again')}", "bold"))
            try:
                typed = self._keyboard.read("> ")
            except EOFError:
                typed = "quit"
            if self._commands.get(folded(typed)) == "quit":
                raise typer.Exit(1)
            is_saved, message = self._save_as(typed)
