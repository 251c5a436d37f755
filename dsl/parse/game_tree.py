"""A game's scripts, moves and rules with their sentences parsed, before any name is resolved."""

from dataclasses import dataclass, field

from patamat.dsl.diagnostics import Origin
from patamat.dsl.parse.sentence_tree import Sentence
from patamat.dsl.read.nodes import Scalar

Template = tuple[tuple[str | Sentence, ...], ...]
#: The prepositions that every walk takes, and the names that it gives to each step.
WALK_ROLES = ("from", "by", "to", "along")
WALK_NAMES = ("here", "there", "previous", "step")


@dataclass(frozen=True, eq=False)
class Written:
    """A definition, an action, a step or a card's effect."""

    origin: Origin
    body: Sentence
    parameters: dict[str, Sentence] = field(default_factory=dict)
    #: The prepositions after which it takes a whole collection.
    wholes: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False)
class WrittenLine:
    op: str
    origin: Origin
    value: Sentence
    name: Sentence | None = None
    #: How many values it picks at once, if it says so.
    sizes: Sentence | None = None


@dataclass(frozen=True, eq=False)
class WrittenMove:
    origin: Origin
    lines: list[WrittenLine]
    reads: Template | None
    do: Sentence | None
    secret: bool


@dataclass(frozen=True, eq=False)
class WrittenMenu:
    origin: Origin
    moves: list[WrittenMove]


@dataclass(frozen=True, eq=False)
class WrittenWalk:
    origin: Origin
    parameters: dict[str, Sentence]
    along: Sentence | None
    conditions: list[WrittenLine]
    until: list[WrittenLine]
    cost: Sentence | None
    gives_path: bool


@dataclass(frozen=True, eq=False)
class WrittenRule:
    origin: Origin
    #: before, instead, after, forbid or prefer
    op: str
    #: What it reacts to, or the moves that it covers.
    subjects: list[Scalar]
    conditions: list[WrittenLine]
    body: Sentence


@dataclass(frozen=True, eq=False)
class WrittenDie:
    origin: Origin
    faces: Sentence
    reads: Template | None
    secret: bool


@dataclass
class Outline:
    definitions: dict[str, Written] = field(default_factory=dict)
    walks: dict[str, WrittenWalk] = field(default_factory=dict)
    dice: dict[str, WrittenDie] = field(default_factory=dict)
    actions: dict[str, Written] = field(default_factory=dict)
    cards: dict[str, Written] = field(default_factory=dict)
    setup: dict[str, Written] = field(default_factory=dict)
    turn: dict[str, Written] = field(default_factory=dict)
    menus: dict[str, WrittenMenu] = field(default_factory=dict)
    rules: dict[str, WrittenRule] = field(default_factory=dict)
    #: `score`, `next-player` and the hints' `progress`.
    formulas: dict[str, Written] = field(default_factory=dict)
    ranking: list[Written] = field(default_factory=list)
