"""People at one keyboard: draws the referee's messages, and turns what is typed into requests."""

import os
import sys
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import TextIO

import typer
from rich.text import Text

from patamat.cli.exits import INTERRUPTED
from patamat.cli.presentation.narration.typed_moves import folded, spellings_meant
from patamat.cli.presentation.phrases.catalogue import LANGUAGES, phrases
from patamat.cli.presentation.plain_text import plain
from patamat.cli.terminal import help_pages
from patamat.cli.terminal.arranged_view import arranged
from patamat.cli.terminal.choices import Choices
from patamat.cli.terminal.keyboard import Keyboard
from patamat.cli.terminal.menu import ROLL, Menu
from patamat.cli.terminal.part_menu import PartMenu, menu_for
from patamat.cli.terminal.save_file import ChangedElsewhere, SaveFile, path_of
from patamat.cli.terminal.screen import Screen
from patamat.cli.terminal.wording import Wording
from patamat.interpreter.play.history import Event
from patamat.interpreter.play.internals import compiled_of
from patamat.interpreter.play.referee import Device, Referee
from patamat.interpreter.play.referee.messages import Reply


class _Quit(Exception):
    pass


class InteractiveGame:
    def __init__(self, referee: Referee, wording: Wording, stream: TextIO, max_moves: int, greeting: str = "") -> None:
        self._referee, self._wording, self._max_moves = referee, wording, max_moves
        self._screen, self._keyboard = Screen(wording, referee.humans, stream), Keyboard(stream)
        self._device = Device(referee, referee.humans)
        #: What the present viewer has been told, and how much of it before they last acted.
        self._events, self._old = list[Event](), 0
        #: The seat whose view is on the screen.
        self._on_screen: str | None = None
        #: Those who have had nothing to choose since their last turn began.
        self._idle = set() if compiled_of(referee.game).spellings.decisions else set(referee.humans)
        self._message = greeting
        #: The person who was last asked anything.
        self._asked: str | None = None
        #: The game's version when what must be seen was last looked for.
        self._held_up = referee.version
        self._commands = {"?": "help", "q": "quit", "exit": "quit"} | {
            folded(word): command for language in LANGUAGES for command, word in phrases(language)["commands"].items()
        }

    def play(self) -> None:
        try:
            self._play_on()
        except _Quit:
            self._leave()
        except EOFError:
            self._leave(self._wording.say("closed", player=self._wording.name(self._referee.awaited)))
        except KeyboardInterrupt:
            self._leave("")
            raise typer.Exit(INTERRUPTED) from None

    def _play_on(self) -> None:
        referee, say, unattended = self._referee, self._wording.say, 0
        referee.keep()
        while not referee.state.over:
            if referee.fault:
                raise referee.fault
            if referee.awaited and unattended <= self._max_moves:
                unattended = 0 if self._answer() else unattended + 1
            elif unattended >= self._max_moves:
                self._leave(say("limit", moves=self._max_moves))
                return
            else:
                if referee.chooser and self._screen.redraws:
                    self._listen()
                    self._show(self._note(say("thinking", player=self._wording.name(referee.chooser))))
                referee.play(referee.automatic_move())
                unattended += 1
            self._keep()
            self._hold_up()
        self._listen()
        self._show([Text(line, "bold") for line in self._wording.result(referee)])

    def _hold_up(self) -> None:
        """What must be seen stays until a person at the keyboard has read it."""
        referee, since = self._referee, self._referee.steps - 1
        if (
            self._held_up == (version := referee.version)
            or referee.state.over
            or not (sys.stdin and sys.stdin.isatty())
        ):
            return
        self._held_up, viewer = version, self._device.seats[0] if len(self._device.seats) == 1 else self._on_screen
        if notices := [line for line in self._wording.narrator.tell(referee.events(viewer, since)) if line.stays]:
            self._listen()
            self._keyboard.forget()
            self._show([text for line in notices for text in self._screen.wrapped(line.text, "bold reverse")])
            if self._commands.get(folded(self._keyboard.read(f"{self._wording.say('read')} "))) == "quit":
                raise _Quit

    def _leave(self, *reason: str) -> None:
        self._referee.keep(at_once=True)
        if self._on_screen and len(self._device.seats) > 1:
            self._screen.clear(for_good=True)
        self._screen.print(map(Text, [*reason, *self._wording.result(self._referee)]))

    def _listen(self) -> None:
        self._update = self._device.update()
        if (recap := self._update["recap"]) is not None:
            self._events, self._old = recap, len(recap)
        self._events += self._update["events"]

    def _request(self, kind: str, **details: object) -> Reply | None:
        return self._device.request({"type": kind, "version": self._update["version"], **details})

    def _answer(self) -> bool:
        """Answers the referee's prompt, and gives whether a person was asked."""
        self._listen()
        prompt = self._update["prompt"]
        seat = prompt["seat"] or ""
        if prompt["kind"] == "pass":
            self._hand_over(seat)
        elif prompt["kind"] == "choose":
            self._idle.discard(seat)
            self._decide(seat, self._menu([choice["move"] for choice in prompt["choices"]]))
        elif (sys.stdin and sys.stdin.isatty()) or self._script_throws(seat):
            self._decide(seat, Menu([ROLL], lambda _: self._wording.say("roll")))
        else:
            self._request("roll")
            return False
        return True

    def _script_throws(self, seat: str) -> bool:
        """Piped input has a line for each choice, and for a turn's first roll only after a turn with no choice."""
        turn = takewhile(lambda event: event["event"] != "turn", reversed(self._events))
        if any(event["event"] in ("move", "roll") for event in turn):
            return False
        was_idle = seat in self._idle
        self._idle.add(seat)
        return was_idle

    def _hand_over(self, seat: str) -> None:
        say, name = self._wording.say, self._wording.name(seat)
        self._keyboard.forget()
        self._show(self._screen.wrapped(say("pass", player=name), "bold reverse"))
        if self._commands.get(folded(self._read(seat, f"{say('pass-ready', player=name)} "))) == "quit":
            raise _Quit
        self._request("ready")

    def _menu(self, moves: Sequence[str]) -> Menu:
        return menu_for(moves, self._wording.narrator.move)

    def _decide(self, seat: str, menu: Menu) -> None:
        """Returns once a move has been made, or taken back."""
        menus = [menu]
        while True:
            typed = self._ask(seat, menus)
            picking = menus[-1].adding(typed) if isinstance(menus[-1], PartMenu) else None
            if picking and not picking.is_settled:
                menus.append(picking)
                continue
            moves = picking.complete if picking else self._meant(typed, menus)
            word, _, argument = typed.removeprefix("/").partition(" ")
            command = self._commands.get(folded(word))
            if len(moves) == 1:
                self._old = len(self._events)
                self._request("roll") if moves[0] == ROLL else self._request("move", move=moves[0])
                return
            if moves:
                menus.append(self._menu(moves))
            elif not typed:
                menus = menus[:-1] or menus
            elif command in ("undo", "redo"):
                if self._undo_or_redo(command):
                    self._held_up = self._referee.version
                    return
            elif command:
                self._obey(command, argument.strip())
            elif begun := menus[-1].beginning_with(typed) or menus[0].beginning_with(typed):
                menus.append(self._menu(begun))
            else:
                self._message = help_pages.refusal(self._referee.state, self._wording, menus[-1], typed)

    def _undo_or_redo(self, command: str) -> bool:
        """Gives whether the game has changed. A script is not asked whether it is sure."""
        say = self._wording.say
        reply = self._request(command, sure=not (sys.stdin and sys.stdin.isatty()))
        if reply and reply["type"] == "long-undo":
            if self._keyboard.read(f"{say('long-undo', turns=reply['turns'])} ").casefold() not in say("yes").split():
                return False
            reply = self._request(command, sure=True)
        self._message = say(f"nothing-to-{command}" if reply else {"undo": "undone", "redo": "redone"}[command])
        return reply is None

    def _read(self, seat: str, prompt: str, offered: Sequence[str] = ()) -> str:
        is_another, self._asked = self._asked not in (None, seat), seat
        return (self._keyboard.read_from_another if is_another else self._keyboard.read)(prompt, offered)

    def _meant(self, typed: str, menus: Sequence[Menu]) -> Sequence[str]:
        """A legal move comes before a command of the same name, which `/` then reaches."""
        if not typed:
            return menus[-1].moves if len(menus[-1].moves) == 1 else ()
        if moves := menus[-1].by_key(typed) or menus[-1].exactly(typed) or menus[0].exactly(typed):
            return moves
        return [move for move in spellings_meant(self._wording.narrator, typed) if move in menus[0].moves][:1]

    def _ask(self, seat: str, menus: Sequence[Menu]) -> str:
        screen, wording = self._screen, self._wording
        choices = Choices(menus[-1], self._update["prompt"].get("choices", []), wording)
        note = screen.wrapped(self._message, "bold") if self._message else self._note(choices.advice(len(menus) > 1))
        question = wording.narrator.question(self._events)
        asked = screen.wrapped(question, "bold") if question else []
        self._show([*asked, *choices.lines(screen.width), *note], choices.marks())
        self._message = ""
        offered = [menus[0].spellings(move)[0] for move in menus[0].moves]
        commands = phrases(wording.language)["commands"].values()
        return self._read(seat, f"{wording.name(seat)}> ", [*offered, *commands])

    def _note(self, text: str) -> list[Text]:
        return self._screen.wrapped(text, "dim")

    def _show(self, foot: list[Text], marks: dict[str, str] | None = None) -> None:
        """The news is all since the viewer last acted, and the start of that turn, for a roll still to be spent."""
        view = self._update["view"]
        start = next((at for at in reversed(range(self._old)) if self._events[at]["event"] == "turn"), 0)
        news, is_handed_back = self._events[start:], self._on_screen not in (None, view["seat"])
        self._on_screen = view["seat"]
        self._screen.show(arranged(self._wording.scene, view, news), news, marks or {}, foot, is_handed_back)

    def _obey(self, command: str, argument: str) -> None:
        wording, screen = self._wording, self._screen
        match command:
            case "quit":
                raise _Quit
            case "save":
                self._message = self._save_as(argument)[1]
            case "hint" | "log":
                reply = self._request(command)
                if reply and reply["type"] == "log":
                    self._page(screen.news(reply["events"], len(reply["events"]) - len(self._events) + self._old))
                elif reply and reply["type"] == "hint":
                    self._message = wording.say("hint", move=wording.narrator.move(reply["move"]))
                else:  # a roll is not to be foretold
                    self._message = wording.say("ask-roll")
            case _:
                checked = self._referee.checked
                page = help_pages.help_page(wording) if command == "help" else help_pages.rules_page(checked, wording)
                lines = [line for text, style in page for line in screen.wrapped(text, style)]
                self._page(lines + screen.legend(self._update["view"]))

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
        """Whether it worked, and what to tell the player. From then on the game is kept there."""
        referee, before = self._referee, path_of(self._referee)
        path = Path(os.path.expanduser(name)) if name else before
        path = path or Path(plain(f"{referee.checked.rules.main.name}.json"))
        try:
            store = referee.store
            if store is None or path != before:
                store = SaveFile(path)
                store.claim(referee.checked.rules, self._wording.language)
            store(referee.save())
        except OSError as error:
            return False, self._not_saved(path, error)
        referee.store = store
        return True, self._wording.say("saved", file=path)

    def _not_saved(self, path: Path | None, error: OSError) -> str:
        key = {FileExistsError: "left-alone", ChangedElsewhere: "changed-elsewhere"}.get(type(error), "not-saved")
        return self._wording.say(key, file=path, reason=error.strerror)

    def _keep(self) -> None:
        """Play does not go on unsaved, or a crash would lose more than the last move."""
        try:
            self._referee.keep()
            return
        except OSError as error:
            is_saved, message = False, self._not_saved(path_of(self._referee), error)
        while not is_saved:
            self._screen.print(self._screen.wrapped(f"{message} {self._wording.say('save-again')}", "bold"))
            try:
                typed = self._keyboard.read("> ")
            except EOFError:
                typed = "quit"
            if self._commands.get(folded(typed)) == "quit":
                raise typer.Exit(1)
            is_saved, message = self._save_as(typed)
