"""A scene's format: plain JSON data, keyed by the names that `state.view` uses.

Every colour is `#rrggbb`. Every text is free of control characters, but still needs escaping.
"""

from typing import TypedDict


class Face(TypedDict):
    label: str
    glyph: str | None
    colour: str | None
    #: Black or white, whichever can be read on the colour.
    ink: str


class Box(TypedDict):
    #: For pictures: the centre and the size. An ordinary cell is 1 by 1, and y grows downwards.
    x: float
    y: float
    w: float
    h: float
    #: For terminals: the top left corner and the extent on a lattice.
    column: int
    row: int
    columns: int
    rows: int


class Block(TypedDict):
    """How a piece lies that fills its place: its size, and the degrees by which it is turned."""

    w: float
    h: float
    angle: int
    #: The place is a border, which any piece with no picture fills.
    is_wall: bool


class Cell(Face, Box):
    image: str | None
    shape: str
    caption: str | None
    #: `cell`, `edge` or `corner`; and for the last two, the cells that it touches.
    kind: str
    touches: list[str]
    #: Where it points, in degrees clockwise from east.
    arrows: list[int]
    block: Block
    #: The step from one piece to the next, if they are stacked from one end.
    stack: list[int] | None
    #: False if the board's image shows it already.
    painted: bool


Edge = TypedDict("Edge", {"from": str, "to": str, "way": str, "colour": str, "kind": str})


class Legend(Face):
    cells: list[str]
    text: str | None


class Seat(Face):
    letter: str


class Zone(Face):
    name: str
    #: The key that declares it: `column` for `column-3`.
    family: str
    #: What tells it from the others of its family, where there is no room for its label: `3`.
    sign: str | None
    owner: str | None
    #: None if it lies beside the board.
    box: Box | None
    show: str
    #: All the cards' names in the order in which it shows them, if it is sorted.
    order: list[str] | None
    #: Of a chain: the words for its first and its last end.
    ends: list[str | None]
    #: The zone that a chain branches from, or that lies under a cascade.
    hub: str | None


class Item(Face):
    """A piece or a card. With no colour, it takes its owner's."""

    image: str | None
    shape: str
    family: str
    caption: str | None
    halves: list[int] | None
    #: What a tile has on each of the scene's `sides` while its `facing` is the first of them.
    sides: list[str] | None


class DieFace(Face):
    pips: int | None


class Die(Face):
    show: str
    faces: dict[str, DieFace]


class Variable(Face):
    per: str
    show: str
    #: If it is kept for pairs: the two halves of each, by the name that a view gives it.
    pairs: dict[str, list[str]]
    #: How many values it can hold, if it is a list.
    holds: int
    #: With `show: dice`, whose faces are drawn; with `show: flaps`, all the values that it can have.
    die: str | None
    flaps: list[str]


class SheetRow(TypedDict):
    label: str
    #: What a move says to choose the row.
    word: str | None
    variable: str
    #: By seat, the name under which a view has the value.
    owners: dict[str, str]


class Word(Face):
    #: The sides of a cell that it joins, as a road.
    joins: list[str]
    #: As a side of a tile: whether it is a road, and the colour that it has there.
    is_road: bool
    tint: str | None
    #: A letter of its label that no other side has.
    initial: str


class ColumnLabel(TypedDict):
    label: str
    column: int
    x: float


class RowLabel(TypedDict):
    label: str
    row: int
    y: float


class Axes(TypedDict):
    columns: list[ColumnLabel]
    rows: list[RowLabel]


class Scene(TypedDict):
    title: str
    language: str
    score_label: str | None
    width: float
    height: float
    columns: int
    rows: int
    #: How many columns of the lattice an ordinary cell takes: 2 where rows shift by half a cell.
    pitch: int
    #: 2 where edges and corners have columns and rows of the lattice between those of the cells, or else 1.
    spacing: int
    #: The directions of a grid cell's sides, clockwise from north.
    sides: list[str]
    #: Where the first of them is drawn, in degrees clockwise from east.
    side_angle: int
    background: str
    #: That of the board. Every `image` is a key of `images`, which holds `data:` addresses.
    image: str | None
    images: dict[str, str]
    axes: Axes
    cells: dict[str, Cell]
    edges: list[Edge]
    legend: list[Legend]
    seats: dict[str, Seat]
    zones: dict[str, Zone]
    pieces: dict[str, Item]
    cards: dict[str, Item]
    back: Face
    dice: dict[str, Die]
    variables: dict[str, Variable]
    sheet: list[list[SheetRow]]
    words: dict[str, Word]
