"""The typed tree's values: one class for each kind, with every name resolved and every type known.

A value is an ordered collection; a truth is the collection of just 0 or 1. A field that is named in the singular
(`cell`, `one`, `start`) holds a value with at most one member. A `span` is where a value that can fail was written.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self, TypeAlias, cast

from patamat.dsl.diagnostics import Origin, Span
from patamat.dsl.model.symbols import Binding, Row, Table, Variable
from patamat.dsl.model.types import Type

if TYPE_CHECKING:
    from patamat.dsl.model.moves import Menu
    from patamat.dsl.model.statements import Choose, Routine

_NO_BINDINGS = frozenset[Binding]()


@dataclass(eq=False)
class Node:
    """What all kinds of value share. It is worked out from their fields, so a new kind need not state it."""

    type: Type
    #: The values among its fields, in order.
    operands: tuple["Value", ...] = field(init=False, repr=False)
    #: The names that it gives to some of its operands, and those that it takes from outside.
    binds: tuple[Binding, ...] = field(init=False, repr=False)
    free: frozenset[Binding] = field(init=False, repr=False)
    #: How many nodes it has, itself included.
    size: int = field(init=False, repr=False, default=1)
    #: The sentence that it was read from, and the rule or definition that has it. Only a profile asks.
    written: tuple[Span, Origin] | None = field(init=False, repr=False, default=None)

    def __post_init__(self) -> None:
        operands: list[Any] = []
        binds, free = [], _NO_BINDINGS
        for content in self.contents():
            if isinstance(content, Node):
                operands.append(content)
            elif isinstance(content, Binding):
                binds.append(content)
            elif _are_values(content):
                operands += content
            elif _are_bindings(content):
                binds += content
        for operand in operands:
            free = free | operand.free if free else operand.free
            self.size += operand.size
        self.operands, self.binds, self.free = tuple(operands), tuple(binds), free.difference(binds) if binds else free

    def contents(self) -> list[Any]:
        """Its fields after `type`, in order."""
        names: tuple[str, ...] = self.__match_args__
        return [getattr(self, name) for name in names[1:]]

    def rebuilt(
        self, operand: Callable[["Value"], "Value"], binding: Callable[[Binding], Binding] = lambda same: same
    ) -> Self:
        """A copy in which each operand, and each binding that it names itself, is replaced."""

        def replaced(content: Any) -> Any:
            if isinstance(content, Node):
                return operand(cast(Value, content))
            if isinstance(content, Binding):
                return binding(content)
            if _are_bindings(content):
                return tuple(map(binding, content))
            return tuple(map(operand, content)) if _are_values(content) else content

        copy = type(self)(self.type, *map(replaced, self.contents()))
        copy.written = self.written
        return copy

    def descendants(self) -> Iterator["Value"]:
        pending = [cast(Value, self)]
        while pending:
            value = pending.pop()
            yield value
            pending += value.operands


def _are_values(content: Any) -> bool:
    return type(content) is tuple and bool(content) and isinstance(content[0], Node)


def _are_bindings(content: Any) -> bool:
    return type(content) is tuple and bool(content) and isinstance(content[0], Binding)


# Leaves


@dataclass(eq=False)
class Constant(Node):
    row: Row

    def __post_init__(self) -> None:
        self.operands, self.binds, self.free = (), (), _NO_BINDINGS


@dataclass(eq=False)
class Ref(Node):
    binding: Binding

    def __post_init__(self) -> None:
        self.operands, self.binds, self.free = (), (), frozenset([self.binding])


@dataclass(eq=False)
class Lookup(Node):
    """The table's row for the keys, which are single."""

    table: Table
    keys: tuple["Value", ...]


# Truths and numbers


@dataclass(eq=False)
class Not(Node):
    truth: "Value"


@dataclass(eq=False)
class _Binary(Node):
    left: "Value"
    right: "Value"


class And(_Binary):
    """`right` is looked at only if `left` holds."""


class Or(_Binary):
    """`right` is looked at only if `left` does not hold."""


class Less(_Binary):
    """False if either side is none."""


class AtMost(_Binary):
    """False if either side is none."""


@dataclass(eq=False)
class Conditional(Node):
    test: "Value"
    then: "Value"
    otherwise: "Value"


@dataclass(eq=False)
class _Numeric(_Binary):
    """It fails if either side is none."""

    span: Span


class Add(_Numeric):
    pass


class Subtract(_Numeric):
    pass


class Multiply(_Numeric):
    pass


class Divide(_Numeric):
    """It rounds down."""


class Remainder(_Numeric):
    """What `Divide` leaves over."""


class Range(_Numeric):
    """The numbers from `left` up to `right`."""


@dataclass(eq=False)
class Steps(Node):
    """The numbers from `low` up to `high`, `step` apart. It fails if one is none, or if the step is less than 1."""

    low: "Value"
    high: "Value"
    step: "Value"
    span: Span


# What is asked of a collection


@dataclass(eq=False)
class _Search(Node):
    one: "Value"
    collection: "Value"


class Member(_Search):
    """False if `one` is none."""


class PositionIn(_Search):
    """Where `one` first stands, from 1; or none."""


class NextIn(_Search):
    """The member after `one`, and after the last the first; none if `one` is no member."""


@dataclass(eq=False)
class _OfCollection(Node):
    collection: "Value"


class Exists(_OfCollection):
    pass


class Count(_OfCollection):
    pass


@dataclass(eq=False)
class Sum(_OfCollection):
    span: Span


class First(_OfCollection):
    pass


class Last(_OfCollection):
    pass


class Highest(_OfCollection):
    pass


class Lowest(_OfCollection):
    pass


@dataclass(eq=False)
class MemberAt(_OfCollection):
    """The member at a position, from 1; or none."""

    position: "Value"


# Collections made of others


class Different(_OfCollection):
    """Each member where it first stands."""


@dataclass(eq=False)
class Except(_OfCollection):
    """Takes out the first copy that is left, for each member of `taken`."""

    taken: "Value"


@dataclass(eq=False)
class Filter(_OfCollection):
    member: Binding
    test: "Value"


@dataclass(eq=False)
class Sorted(_OfCollection):
    """Lowest key first; ties keep their order. It fails if a single key is none.

    Keys of several numbers are ordered as words are in a dictionary.
    """

    member: Binding
    key: "Value"
    span: Span


@dataclass(eq=False)
class Each(_OfCollection):
    """What `result` gives for each member, joined."""

    member: Binding
    result: "Value"


@dataclass(eq=False)
class EachPart(_OfCollection):
    """What `result` gives for each part of each of the sizes, joined. Equal members are taken from the front.

    Of two parts of one size, that comes first which ends sooner.
    """

    sizes: "Value"
    part: Binding
    result: "Value"


@dataclass(eq=False)
class Join(Node):
    parts: tuple["Value", ...]


@dataclass(eq=False)
class Walk(Node):
    """With `goals`, the cost of the cheapest route to one of them. Otherwise where it ends, or its path."""

    start: "Value"
    steps: "Value | None"
    goals: "Value | None"
    #: The cells that the next step could go to; this and the next three see the names of the step.
    onward: "Value"
    allowed: "Value"
    until: "Value | None"
    cost: "Value"
    here: Binding
    there: Binding
    previous: Binding
    step: Binding
    gives_path: bool
    span: Span

    @property
    def names_in_steps(self) -> frozenset[Binding]:
        parts = (self.onward, self.allowed, self.until, self.cost)
        return _NO_BINDINGS.union(*(part.free for part in parts if part))


# Definitions


@dataclass(eq=False)
class Named(Node):
    """What `result` gives once `value` has been worked out, and given a name."""

    value: "Value"
    binding: Binding
    result: "Value"


@dataclass(eq=False)
class Recursive(Node):
    """What the `body` of a definition that calls itself gives for these arguments."""

    origin: Origin
    arguments: tuple["Value", ...]
    parameters: tuple[Binding, ...]
    body: "Value"


@dataclass(eq=False)
class Recur(Node):
    """What the nearest `Recursive` of this origin, in whose body it stands, gives for other arguments."""

    origin: Origin
    arguments: tuple["Value", ...]
    #: The names that the body takes from outside.
    outside: tuple["Value", ...]
    span: Span


# What the position decides


@dataclass(eq=False)
class Read(Node):
    variable: Variable
    #: None if the game has just one of this variable.
    owner: "Value | None"


@dataclass(eq=False)
class PlaceOf(Node):
    item: "Value"


@dataclass(eq=False)
class Lying(Node):
    """Those of the items that lie on the places: place by place, on each the pieces and then the cards, in order."""

    items: "Value"
    places: "Value"


@dataclass(eq=False)
class IsFree(Node):
    cell: "Value"


@dataclass(eq=False)
class IsPlaying(Node):
    player: "Value"


@dataclass(eq=False)
class IsKnown(Node):
    card: "Value"
    player: "Value"


@dataclass(eq=False)
class IsStuck(Node):
    """Whether the menu has no legal move, given these values for its parameters."""

    menu: "Menu"
    arguments: tuple["Value", ...]


class OnTurn(Node):
    pass


@dataclass(eq=False)
class LongestLine(Node):
    """The most cells in an unbroken line through `cell`, of which each passes the test as `spot`."""

    cell: "Value"
    spot: Binding
    test: "Value"
    #: The next cell, by axis, side (0 or 1) and cell.
    axes: Table


# Other positions


@dataclass(eq=False)
class _Tried(Node):
    #: The move's effect with its reactions, which has an `EndGame` in place of each decision, and what it takes.
    effect: "Routine"
    arguments: tuple["Value", ...]
    asked: "Value"


class Afterwards(_Tried):
    """What `asked` gives once the effect has run. The position is then put back."""


@dataclass(eq=False)
class Eventually(_Tried):
    """The best that `asked` gives, over all ways to go on after the effect until a move jumps or none is left.

    None is the worst, and true is better than false.
    """

    #: The moves to go on with, and the values of their menu's parameters.
    further: "Choose"
    given: tuple["Value", ...]
    lowest: bool
    span: Span


@dataclass(frozen=True, eq=False)
class Aspect:
    """What counts when positions are compared. Of an item, its kind and place do; other values do in their order."""

    origin: Origin
    parts: tuple["Value", ...]


@dataclass(eq=False)
class TimesStood(Node):
    """How many of the turns that are remembered began with the aspect as it is now."""

    aspect: Aspect


# A kind is a `Value` only through one of these groups, so none is added without saying what it rests on.

Arithmetic: TypeAlias = Add | Subtract | Multiply | Divide | Remainder
#: It gives some of the members of its `collection`.
Selection: TypeAlias = Filter | Except | Sorted | Different | First | Last | Highest | Lowest | MemberAt
Atom: TypeAlias = Constant | Ref
Truth: TypeAlias = Not | And | Or | Less | AtMost | Member | Exists
Summary: TypeAlias = Count | Sum | PositionIn | NextIn
#: It may be long work, so it is never done at load.
Laborious: TypeAlias = EachPart | Recursive | Recur
Composed: TypeAlias = Conditional | Range | Steps | Each | Join | Walk | Named
#: Its operands alone decide it.
Pure: TypeAlias = Atom | Lookup | Truth | Arithmetic | Summary | Selection | Composed | Laborious
Lookahead: TypeAlias = Afterwards | Eventually
OtherPosition: TypeAlias = Lookahead | TimesStood
#: It reads the position.
Query: TypeAlias = (
    Read | PlaceOf | Lying | IsFree | IsPlaying | IsKnown | IsStuck | OnTurn | LongestLine | OtherPosition
)
Value: TypeAlias = Pure | Query


def row_of(value: Value | None) -> Row:
    """A constant's members; of any other value, none."""
    return value.row if isinstance(value, Constant) else ()


def binding_of(value: Value | None) -> Binding | None:
    """The name that a value is nothing but."""
    return value.binding if isinstance(value, Ref) else None
