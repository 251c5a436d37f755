"""One screen at the table: whose eyes it is for, what it has been told, and what it may ask."""

from collections.abc import Iterable
from pathlib import PurePath

from patamat.dsl.diagnostics import RulesError
from patamat.interpreter.play.bots import bot
from patamat.interpreter.play.referee.messages import Prompt, Reason, Refused, Reply, Update
from patamat.interpreter.play.referee.referee import Referee

RECAPPED_STEPS = 40
#: Each request that answers a prompt, and the kind of that prompt.
_ANSWERS = {"move": "choose", "hint": "choose", "roll": "roll", "ready": "pass"}


class Device:
    """Every message is built from what one seat sees. Nothing is ever taken out of a fuller one."""

    REQUESTS = ("log", "undo", "redo", *_ANSWERS)

    def __init__(self, referee: Referee, seats: Iterable[str] = ()) -> None:
        """`seats` are the people who share it. With none, it is an onlooker's."""
        self._referee, self.seats = referee, list(seats)
        self._is_passed = len(self.seats) > 1 and referee.has_private_secrets
        #: Who has said that they alone can see it.
        self._holder: str | None = None
        #: For each viewer, the steps that had been made when they last acted. All later ones are news to them.
        self._seen = dict.fromkeys([None, *self.seats], referee.steps if referee.moves else 0)
        #: The viewer and the count of undos at the last update, and the steps that it told.
        self._shown: tuple[str | None, int] | None = None
        self._told = 0

    def _viewer(self) -> str | None:
        referee = self._referee
        if len(self.seats) == 1:
            return self.seats[0]
        if referee.state.over or (referee.awaited in self.seats and referee.awaited != self._holder):
            self._holder = None
        return self._holder

    def _prompt(self) -> Prompt:
        referee = self._referee
        if referee.fault:
            return {"kind": "broken", "seat": None, "fault": fault_text(referee.fault)}
        if referee.state.over:
            return {"kind": "over", "seat": None}
        seat = referee.chooser or referee.roller
        if referee.awaited not in self.seats:
            return {"kind": "wait", "seat": seat}
        if self._is_passed and self._viewer() != seat:
            return {"kind": "pass", "seat": seat}
        return {"kind": "choose" if referee.chooser else "roll", "seat": seat}

    @property
    def is_shared_by_all(self) -> bool:
        """Otherwise people on other devices would have to agree to an undo."""
        return bool(self.seats) and {*self._referee.humans} <= {*self.seats}

    def _undo_point(self) -> int | None:
        return self._referee.undo_point(self.seats) if self.is_shared_by_all else None

    def _can_redo(self) -> bool:
        return self.is_shared_by_all and bool(self._referee.undone)

    def _undo(self, is_sure: bool) -> Reply | None:
        referee = self._referee
        if (point := self._undo_point()) is None:
            return _refused("not-now")
        if not is_sure and (turns := referee.turns_since(point)) > len(referee.players) + 1:
            return {"type": "long-undo", "version": referee.version, "turns": turns}
        referee.rewind(point)
        return None

    def update(self) -> Update:
        """The game as it is now, and all that has happened since the last update."""
        referee, viewer, prompt, recap = self._referee, self._viewer(), self._prompt(), None
        if self._shown != (viewer, referee.undos):
            self._seen = {seat: min(seen, referee.steps) for seat, seen in self._seen.items()}
            self._shown, self._told = (viewer, referee.undos), self._seen[viewer]
            recap = referee.events(viewer, max(self._told - RECAPPED_STEPS, 0), self._told)
        events, self._told = referee.events(viewer, self._told), referee.steps
        if prompt["kind"] == "choose":
            prompt["choices"] = referee.previewer.choices(referee.state)
        return {
            "type": "update",
            "version": referee.version,
            "players": dict(referee.players),
            "view": referee.view(viewer),
            "recap": recap,
            "events": events,
            "prompt": prompt,
            "can_undo": self._undo_point() is not None,
            "can_redo": self._can_redo(),
        }

    def request(self, request: object) -> Reply | None:
        """Takes any JSON. None means that it has been done, and that every device is due an update."""
        referee = self._referee
        if not isinstance(request, dict) or (kind := request.get("type")) not in self.REQUESTS:
            return _refused("malformed")
        if kind == "log":
            return {"type": "log", "events": referee.events(self._viewer())}
        if request.get("version") != referee.version:
            return _refused("stale")
        if kind == "undo":
            return self._undo(request.get("sure") is True)
        if kind == "redo":
            if not self._can_redo():
                return _refused("not-now")
            referee.redo()
            return None
        prompt = self._prompt()
        if prompt["kind"] != _ANSWERS[str(kind)]:
            return _refused("not-now")
        if kind == "hint":
            return {
                "type": "hint",
                "version": referee.version,
                "move": bot("search", referee.seed).choose(referee.state),
            }
        if kind == "ready":
            self._holder = prompt["seat"]
            return None
        if kind == "move" and request.get("move") not in referee.state.moves():
            return _refused("illegal")
        self._seen[self._viewer()] = self._seen[None] = referee.steps
        referee.play(request["move"] if kind == "move" else referee.automatic_move())
        return None


def _refused(reason: Reason) -> Refused:
    return {"type": "refused", "reason": reason}


def fault_text(error: RulesError) -> str:
    """It is sent to other people, so it names the file without its folders."""
    fault = error.diagnostics[0]
    return f"{PurePath(fault.file).name}:{fault.line}: {fault.message}"
