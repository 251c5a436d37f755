"""The types of the messages in docs/messages.md."""

from typing import Any, Literal, NotRequired, TypedDict

from patamat.interpreter.play.history import Event

TapKind = Literal["verb", "name", "text"]


class Tap(TypedDict):
    word: str
    kind: TapKind
    #: Of a word that is made of several values.
    members: NotRequired[list[str]]


class Cause(TypedDict):
    by: str
    variable: str | None


Landing = TypedDict("Landing", {"piece": str, "owner": str | None, "from": str | None, "to": str})


class Choice(TypedDict):
    move: str
    taps: list[Tap]
    lands: Landing | None
    causes: list[Cause]


class Prompt(TypedDict):
    kind: Literal["choose", "roll", "pass", "wait", "over", "broken"]
    seat: str | None
    choices: NotRequired[list[Choice]]
    fault: NotRequired[str]


class Update(TypedDict):
    type: Literal["update"]
    version: int
    players: dict[str, str]
    view: dict[str, Any]
    recap: list[Event] | None
    events: list[Event]
    prompt: Prompt
    can_undo: bool
    can_redo: bool


class Hint(TypedDict):
    type: Literal["hint"]
    version: int
    move: str


class Log(TypedDict):
    type: Literal["log"]
    events: list[Event]


class LongUndo(TypedDict):
    type: Literal["long-undo"]
    version: int
    turns: int


Reason = Literal["malformed", "stale", "not-now", "illegal"]


class Refused(TypedDict):
    type: Literal["refused"]
    reason: Reason


Reply = Hint | Log | LongUndo | Refused
