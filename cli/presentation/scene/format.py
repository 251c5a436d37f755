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


class Cell(Face, Box):
    shape: str
    caption: str | None
    #: `cell`, `edge` or `corner`; and for the last two, the cells that it touches.
    kind: str
    touches: list[str]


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
    owner: str | None
    #: None if it lies beside the board.
    box: Box | None
    show: str


class Item(Face):
    """A piece or a card. With no colour, it takes its owner's."""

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


class Word(Face):
    #: The sides of a cell that it joins, as a road.
    joins: list[str]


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
    background: str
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
    words: dict[str, Word]
