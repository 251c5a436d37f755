"""A game in progress: its position, and what remains to be done. All of it is data, so it can be copied."""

from dataclasses import dataclass, field, replace
from typing import TypeAlias

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.diagnostics import Origin
from patamat.dsl.model import statements as s
from patamat.dsl.model.symbols import Row

from .events import Event
from .position import Position
from .values import Names, Scope


@dataclass(frozen=True)
class Context:
    """What a statement takes from those around it."""

    names: Names
    #: The rule, card, move or step behind it.
    by: Origin | None = None
    #: A secret move or an unseen card has set it off.
    discreet: bool = False

    def naming(self, names: Names) -> "Context":
        return replace(self, names={**self.names, **names})


@dataclass(frozen=True)
class Do:
    statement: s.Statement
    context: Context


@dataclass(frozen=True)
class DoItself:
    """The `before` rules of the part have run."""

    part: s.Part
    context: Context
    #: It is an `instead` rule, which has done something by taking the other's place.
    stands_in: bool = False
    #: For a turn that a `repeat from` takes up again.
    first_step: int = 0


@dataclass(frozen=True)
class After:
    """An `after` rule, which no jump skips."""

    rule: s.Part
    context: Context


@dataclass(frozen=True)
class AfterRule:
    """A rule has run. If there have been more deeds than these by now, it did something."""

    rule: s.Part
    context: Context
    deeds: int


@dataclass(frozen=True)
class JumpOn:
    """The jump that an `after` rule has held up, if there is one."""

    jump: "Jump | None"


@dataclass(frozen=True)
class Shuffling:
    player: int
    place: int
    #: The cards that chance has yet to put in order.
    rest: Row
    context: Context


@dataclass(frozen=True)
class EndOfSteps:
    """Where a `repeat from` one of these steps lands."""

    steps: tuple[s.Statement, ...]
    context: Context


class EndOfTurn:
    """Where all other jumps land. The set-up has one too."""


Task: TypeAlias = Do | DoItself | After | AfterRule | JumpOn | Shuffling | EndOfSteps | EndOfTurn


@dataclass(frozen=True)
class Jump:
    """To the end of the turn, unless it names a step."""

    step: s.Part | None = None
    next_player: int | None = None


@dataclass(frozen=True)
class Offer:
    #: What the move's own names stand for, and which of the menu's moves it is; or the face or the card.
    names: Names
    choice: int
    weight: int = 1


@dataclass(frozen=True)
class Pause:
    decision: s.Choose | s.Roll | Shuffling
    context: Context
    #: Who chooses, or for whom chance does.
    player: int
    offers: dict[str, Offer]


@dataclass
class Play:
    game: CheckedGame
    position: Position
    #: The last is done first.
    tasks: list[Task] = field(default_factory=list)
    jump: Jump | None = None
    pause: Pause | None = None
    in_setup: bool = True
    deeds: int = 0
    #: Each with what is named as being behind it.
    events: list[tuple[Event, Origin | None]] = field(default_factory=list)

    def copy(self) -> "Play":
        return replace(self, position=self.position.copy(), tasks=list(self.tasks), events=list(self.events))

    def scope(self, context: Context) -> Scope:
        return Scope(self.position, context.names)

    def next_do(self, *tasks: Task) -> None:
        self.tasks += reversed(tasks)

    def next_run(self, script: s.Script, context: Context) -> None:
        self.next_do(*(Do(statement, context) for statement in script))

    def tell(self, event: Event, context: Context | None = None) -> None:
        self.events.append((event, context.by if context and not context.discreet else None))
