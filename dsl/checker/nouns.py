"""The built-in words that give a value. Adding one here adds it to the checker, the docs and the editor."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from patamat.dsl import limits
from patamat.dsl.checker import lookahead, relations
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.signatures import Word
from patamat.dsl.checker.walks import plain_walk
from patamat.dsl.diagnostics import Span, fault, unknown
from patamat.dsl.model import builders
from patamat.dsl.model import values as v
from patamat.dsl.model.board import COMPASS
from patamat.dsl.model.collection_builders import differences, member_at, mismatches
from patamat.dsl.model.entities import Audience, Kind
from patamat.dsl.model.symbols import Binding, Row, Table, Variable
from patamat.dsl.model.types import TRUTH, Sort, number, one_of
from patamat.dsl.model.values import Value
from patamat.dsl.model.world import World
from patamat.dsl.parse.game_tree import WrittenDie
from patamat.dsl.parse.sentence_tree import Sentence

NOUNS: dict[str, list[Word[Value]]] = {}
_MOST_DISTANCES = 40_000  # pairs of cells; on a larger board a distance is searched for in play


@dataclass(frozen=True)
class Use:
    """Where a built-in word is used."""

    scope: Scope
    span: Span

    @property
    def world(self) -> World:
        return self.scope.world

    @property
    def me(self) -> Value:
        return self.scope.me(self.span)

    def per_seat(self, row: Callable[[int], Row], player: Value | None = None) -> Value:
        return builders.lookup(Table(Sort.THING, {(seat,): row(seat) for seat in self.world.seats}), player or self.me)

    def those(self, candidates: Row, test: builders.Body) -> Value:
        return builders.filtered(builders.things(candidates), test)

    def of_grid(self, row: Row) -> Value:
        if not self.world.board.grid:
            raise fault("unknown-name", self.span, f"`{self.span.text}` needs a `grid`, and this game has none.")
        return builders.things(row)


def register_noun(topic: str, signature: str, meaning: str) -> Callable[[Callable[..., Value]], Callable[..., Value]]:
    def register(build: Callable[..., Value]) -> Callable[..., Value]:
        NOUNS.setdefault(signature.split()[0], []).append(Word(signature, meaning, build, topic))
        return build

    return register


def _every(kind: Kind) -> Callable[[Use], Value]:
    return lambda use: builders.things(use.world.things.of_kind(kind))


noun = partial(register_noun, "Players and the turn")

noun("players", "The seats in play, in turn order.")(lambda use: builders.things(use.world.seats))
noun("others", "The other players, in turn order from the one after me.")(
    lambda use: use.per_seat(lambda seat: use.world.seats[seat:] + use.world.seats[: seat - 1])
)
noun("team of PLAYER", "The player and their partners.")(lambda use, player: use.per_seat(use.world.teams.get, player))
noun("playing", "The players who have no place in the result yet.")(
    lambda use: use.those(use.world.seats, partial(v.IsPlaying, TRUTH))
)
noun("player-on-turn", "Whose turn it is, also while another player decides.")(
    lambda use: v.OnTurn(one_of(use.world.seats))
)


@noun("opposing", "The players who are not of my team, and their pieces and cards.")
def _opposing(use: Use) -> Value:
    world = use.world
    sides = {seat: seat for seat in world.seats}
    sides |= {item: world.things[item].owner for item in world.things.of_kind(Kind.PIECE, Kind.CARD)}
    return use.per_seat(lambda seat: tuple(id for id, side in sides.items() if side and side not in world.teams[seat]))


@noun("stuck", "The players who have no legal move in `moves`.")
def _stuck(use: Use) -> Value:
    stuck = use.scope.session.stuck
    if stuck is None:
        raise fault("not-fixed", use.span, "`stuck` is not known before play begins.")
    return builders.filtered(builders.things(use.world.seats), lambda player: stuck(player, use.scope, use.span))


@noun("score of PLAYER", "What the game's `score` gives for the player.")
def _score(use: Use, player: Value) -> Value:
    written = use.world.outline.formulas.get("score")
    if written is None:
        raise fault("unknown-name", use.span, "This game has no `score`. Add one, or declare a variable.")
    inner = use.scope.entering(written.origin, use.span)._replace(names={"me": player})
    return inner.one(written.body, "number")


@noun("turn-number of PLAYER", "How many turns the player has begun: 1 in their first.")
def _turn_number(use: Use, player: Value) -> Value:
    seats = use.world.seats
    counter = use.scope.session.tally(
        "#turn-number", use.span, type=number(0), owners=seats, begins=dict.fromkeys(seats, (0,))
    )
    return builders.read(counter, player)


def die_named(sentence: Sentence, scope: Scope) -> WrittenDie:
    dice = scope.world.outline.dice
    if sentence.text not in dice:
        text = sentence.span.text
        raise unknown("unknown-name", sentence.span, text, f"`{text}` is not a die.", dice, "Declare it under `dice`.")
    scope.session.used.add(sentence.text)
    return dice[sentence.text]


def last_roll(die: WrittenDie, scope: Scope) -> Variable:
    seen_by = Audience.OWNER if die.secret else Audience.EVERYONE
    return scope.session.tally(die.origin.name, die.origin.span, seen_by=seen_by)


def faces(die: WrittenDie, scope: Scope, span: Span) -> Value:
    value = scope.entering(die.origin, span).collection(die.faces)
    scope.session.grow(last_roll(die, scope), value.type.counted(1), die.faces.span)
    return value


noun("faces of DIE", "The die's faces.")(lambda use, name: faces(die_named(name, use.scope), use.scope, use.span))


@noun("rolls of DIE", f"What the die has shown in this turn, in order: the last {limits.TALLY} rolls.")
def _rolls(use: Use, name: Sentence) -> Value:
    die = last_roll(die_named(name, use.scope), use.scope)
    details = {"holds": limits.TALLY, "lasts_a_turn": True, "seen_by": die.seen_by}
    rolls = use.scope.session.tally(f"#rolls of {die.name}", use.span, **details)
    grew = use.scope.session.grew
    use.scope.session.grow(rolls, die.type, use.span)
    use.scope.session.grew = grew  # it follows the die's type before every reading, so it needs no further pass
    return builders.read(rolls)


noun = partial(register_noun, "Pieces and cards")

noun("pieces", "Every piece.")(_every(Kind.PIECE))
noun("cards", "Every card.")(_every(Kind.CARD))
noun("supply", "The zone of the pieces and cards that are nowhere else.")(
    lambda use: builders.things(use.world.supplies.values())
)
noun("place of ITEM", "The cell or zone where a piece or a card is.")(
    lambda use, item: relations.place_of(item, use.scope)
)
noun("owner of THING", "The player whose piece, card, zone or way it is.")(
    lambda use, thing: relations.owner_of(thing, use.span, use.scope)
)
noun("known", "The cards whose faces I have seen since they were last shuffled.")(
    lambda use: use.those(use.world.things.of_kind(Kind.CARD), partial(v.IsKnown, TRUTH, player=use.me))
)


noun = partial(register_noun, "The board's words")

noun("cells", "Every cell.")(lambda use: builders.things(use.world.board.proper_cells))
noun("cells of WAY", "A way's cells, in order.")(lambda use, way: builders.lookup(use.world.board.cells_of, way))
noun("free", "The cells with no piece on them.")(
    lambda use: use.those(tuple(use.world.board.cells), partial(v.IsFree, TRUTH))
)
noun("neighbours", "The way from each cell to every cell that touches it.")(
    lambda use: builders.things([use.world.board.neighbours])
)
noun("reverse of WAY", "The way, backwards.")(lambda use, way: builders.lookup(use.world.board.reverse_of, way))
noun("walk from CELL along WAY by NUMBER", "The cells where so many steps can end.")(
    lambda use, start, way, steps: plain_walk(use.scope, use.span, start, way, steps)
)
noun("walk from CELL along WAY", "Every cell that the way leads on to, nearest first.")(
    lambda use, start, way: plain_walk(use.scope, use.span, start, way)
)
noun("path from CELL along WAY by NUMBER", "Each cell that so many steps pass, as far as the way goes.")(
    lambda use, start, way, steps: plain_walk(use.scope, use.span, start, way, steps, path=True)
)


@noun("distance from CELL to CELLS along WAY", "The fewest steps along the way to the nearest of the cells, or none.")
def _distance_along(use: Use, start: Value, goals: Value, way: Value) -> Value:
    board = use.world.board
    if not isinstance(way, v.Constant) or len(board.proper_cells) ** 2 > _MOST_DISTANCES:
        return plain_walk(use.scope, use.span, start, way, goals=goals)
    return builders.end_of(v.Lowest, builders.lookup(board.distances(way.row[0]), start, goals))


noun("distance from CELL to CELLS", "The fewest steps along `neighbours` to the nearest of the cells, or none.")(
    lambda use, start, goals: _distance_along(use, start, goals, builders.things([use.world.board.neighbours]))
)


noun = partial(register_noun, "The grid")

noun("grid", "The grid's cells, row by row from `a1`.")(lambda use: use.of_grid(use.world.board.grid))
noun("rows", "The grid's rows, from the south: ways that lead east.")(lambda use: use.of_grid(use.world.board.rows))
noun("columns", "The grid's columns, from the west: ways that lead north.")(
    lambda use: use.of_grid(use.world.board.columns)
)


def _coordinate(use: Use, cell: Value, axis: int) -> Value:
    use.of_grid(())
    rows: dict[Row, Row] = {(id,): (square[axis] + 1,) for id, square in use.world.board.squares.items()}
    return builders.lookup(Table(Sort.NUMBER, rows), cell)


noun("column-number of CELL", "1 for a cell of column `a`, and so on.")(lambda use, cell: _coordinate(use, cell, 0))
noun("row-number of CELL", "1 for a cell of the southmost row, and so on.")(lambda use, cell: _coordinate(use, cell, 1))
noun("directions", "The ways in which the grid's cells touch.")(lambda use: use.of_grid(use.world.board.directions))
for _name in COMPASS:
    noun(_name, f"The way {_name} on the grid.")(
        lambda use, name=_name: use.of_grid([use.world.board.compass.get(name)])
    )


@noun(
    "longest-line of ITEMS through CELL", "The most of them that stand in an unbroken, straight line through the cell."
)
def _line_through(use: Use, items: Value, cell: Value) -> Value:
    board = use.world.board
    spot = Binding("it", use.of_grid(tuple(board.cells)).type.member())
    test = builders.some(relations.lying(items, builders.ref(spot), use.scope))
    return v.LongestLine(number(0, max(len(board.rows), len(board.columns)) + 2), cell, spot, test, board.axes)


@noun("longest-line of ITEMS", "The most of them that stand in an unbroken, straight line on the grid.")
def _line(use: Use, items: Value) -> Value:
    lines = builders.each(use.of_grid(use.world.board.grid), lambda cell: _line_through(use, items, cell))
    return builders.end_of(v.Highest, lines)


noun = partial(register_noun, "Collections and numbers")


noun("count of VALUES", "How many there are.")(lambda use, collection: builders.count(collection))


@noun("sum of NUMBERS", "Their total: 0 for none.")
def _sum(use: Use, numbers: Value) -> Value:
    type = numbers.type
    ends = [bound * times for bound in (type.low, type.high) for times in (int(type.certain), type.most)]
    return builders.folded(v.Sum(number(min(ends), max(ends)), numbers, use.span))


noun("first of VALUES", "The first, or none.")(lambda use, collection: builders.end_of(v.First, collection))
noun("last of VALUES", "The last, or none.")(lambda use, collection: builders.end_of(v.Last, collection))
noun("highest of NUMBERS", "The largest, or none.")(lambda use, numbers: builders.end_of(v.Highest, numbers))
noun("lowest of NUMBERS", "The smallest, or none.")(lambda use, numbers: builders.end_of(v.Lowest, numbers))
noun("different of VALUES", "Each of them once.")(lambda use, collection: builders.different(collection))
noun("remainder of NUMBER by NUMBER", "What is left over after dividing.")(
    lambda use, number, divisor: builders.arithmetic(v.Remainder, number, divisor, use.span)
)


def _listing(use: Use, one: Value, collection: Value) -> Value:
    if not use.scope.session.compatible(one.type, collection.type):
        describe = use.scope.session.describe
        raise fault(
            "wrong-type", use.span, f"I cannot look for {describe(one.type)} among {describe(collection.type)}."
        )
    return builders.like(collection, one.type)


@noun("position of VALUE in VALUES", "Where it first stands among them, counting from 1; or none.")
def _position(use: Use, one: Value, collection: Value) -> Value:
    type = number(1, collection.type.most).counted(1)
    return builders.folded(v.PositionIn(type, one, _listing(use, one, collection)))


@noun("next from VALUE in VALUES", "The one after it; after the last, the first.")
def _next(use: Use, one: Value, collection: Value) -> Value:
    collection = _listing(use, one, collection)
    return builders.folded(v.NextIn(collection.type.counted(1), one, collection))


noun("member at NUMBER in VALUES", "The one at that position, counting from 1; or none.")(
    lambda use, position, collection: member_at(position, collection)
)
noun("differences from VALUES to VALUES", "What either has and the other lacks, copy for copy, in whatever order.")(
    lambda use, one, other: differences(one, _listing(use, one, other))
)
noun("mismatches from VALUES to VALUES", "The positions at which the two are not the same.")(
    lambda use, one, other: mismatches(one, _listing(use, one, other), use.span)
)


noun = partial(register_noun, "Other positions")

noun("afterwards (VALUE)", "What it gives, or whether it holds, once the move is made.")(
    lambda use, asked: lookahead.afterwards(use.scope, use.span, asked)
)
noun(
    "eventually (VALUE)", "In a `prefer`: the best that it can be, once I have made this move and all that I then can."
)(lambda use, asked: lookahead.eventually(use.scope, use.span, asked))
noun("looking-ahead", "Whether a move is only being tried, for one of these two.")(
    lambda use: lookahead.is_looking_ahead(use.scope)
)
noun("times-stood of ASPECTS", "How many turns, this one included, began with these just as they are now.")(
    lambda use, counting: lookahead.times_stood(use.scope, use.span, counting)
)
