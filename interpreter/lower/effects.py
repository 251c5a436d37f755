"""Lowers what changes the position: moving and showing items, variables, places in the result."""

from patamat.dsl.model.entities import Audience, Kind
from patamat.dsl.model.statements import (
    Append,
    Assign,
    Change,
    Deal,
    HideItem,
    HideVariable,
    MissTurn,
    PlayAgain,
    PutOnTurn,
    RankLast,
    RankNext,
    Send,
    ShowItem,
    ShowVariable,
    Stack,
    Transfer,
)
from patamat.dsl.model.symbols import Row, Variable
from patamat.dsl.model.values import Lookup, Value
from patamat.interpreter.abi.layout import KEEPER_SHIFT, SEEN_AND_KEPT
from patamat.interpreter.ir.nodes import ONE, ZERO, Expr, Mode, Operand, all_of, expr, load
from patamat.interpreter.kernel import items, ranks
from patamat.interpreter.kernel.lists import take_out
from patamat.interpreter.lower.flow import OVER, Flow
from patamat.interpreter.lower.leaves import variable_at
from patamat.interpreter.lower.tables import is_among, table_entry


def seats_in(f: Flow, players: Value) -> Expr:
    seats = f.b.variable(0)
    f.each(f.unit.tabulate(players), lambda seat: f.b.set(seats, seats | ONE << seat))
    return seats


def _hidable(f: Flow, value: Value) -> Row:
    """The cards and hidden pieces that it could be."""
    things = [f.world.things[id] for id in sorted(value.type.things)]
    return tuple(thing.id for thing in things if thing.kind is Kind.CARD or thing.seen_by is not Audience.EVERYONE)


def _own_supply(f: Flow, item: Expr, place: Expr, statement: Transfer) -> Expr:
    """To the author there is one supply, so an item sent to another's goes to its own."""
    sent, places = statement.items, statement.places
    supplies, own = f.world.supplies.values(), f.world.supply_of
    if (isinstance(places, Lookup) and places.table is own) or places.type.things.isdisjoint(supplies):
        return place
    settled = f.b.variable(place)
    with f.b.when(all_of(place >= min(supplies), place <= max(supplies))):
        f.b.set(settled, table_entry(f, [(item, sent.type.member())], lambda key: own.rows.get(key, (0,))[0]))
    return settled


def _send(f: Flow, statement: Transfer, item: Expr, place: Expr) -> None:
    written, place = statement.items, _own_supply(f, item, place, statement)
    b, layout, kinds = f.b, f.layout, f.world.things.kinds(written.type.things)
    lists = f.kernel(items.lists_of, item) if len(kinds) > 1 else expr(layout.card_lists * (Kind.CARD in kinds))
    hidden, left = _hidable(f, written), b.keep(load(item + layout.place))
    with b.observed(Mode.TRACE):
        before = b.keep(load(item + layout.seen) if hidden else layout.everyone)
    f.kernel(items.unlink, item, lists)
    f.kernel(items.link_first if isinstance(statement, Stack) else items.link_last, item, place, lists)
    if hidden:
        f.kernel(items.look_after_move, item, left)
    f.changed()
    with b.observed(Mode.COUNT), b.when(lists.eq(0)):
        b.increase(place + layout.landings, load(layout.thinking).eq(0))
    with b.observed(Mode.TRACE):
        b.note(f.site("send"), item, left, place, before, load(item + layout.known) if hidden else layout.everyone)


def move_item(f: Flow, statement: Send | Stack) -> None:
    _send(f, statement, f.value(statement.items), f.value(statement.places))


def deal(f: Flow, statement: Deal) -> None:
    dealt, places = (f.listed(f.unit.tabulate(arg)) for arg in (statement.items, statement.places))
    turn = f.b.variable(0)

    def deal_one(item: Expr) -> None:
        _send(f, statement, item, f.b.keep(load(places.start + turn)))
        f.b.set(turn, (turn + 1) * (turn + 1).ne(places.length))

    with f.b.when(places.length):
        f.each_listed(dealt, statement.items.type.most, deal_one)


def _owner(f: Flow, owner: Value | None) -> Expr:
    return f.value(owner) if owner else ZERO


def show_variable(f: Flow, statement: ShowVariable) -> None:
    owner, viewers = _owner(f, statement.owner), seats_in(f, statement.viewers)
    f.changed()
    seen = owner + f.layout.variable_seen[statement.variable]
    f.b.store(seen, load(seen) | viewers)
    with f.b.observed(Mode.TRACE):
        _tell_whole(f, statement.variable, owner, viewers, "shown")


def show_item(f: Flow, statement: ShowItem) -> None:
    item, viewers = f.value(statement.item), seats_in(f, statement.viewers)
    f.changed()
    with f.b.when(is_among(f, item, statement.item.type, _hidable(f, statement.item))):
        for sets in (f.layout.seen, f.layout.known):
            f.b.store(item + sets, load(item + sets) | viewers)
        f.b.note(f.site("show"), item, load(item + f.layout.place), viewers)


def hide_variable(f: Flow, statement: HideVariable) -> None:
    seen = f.b.keep(_owner(f, statement.owner) + f.layout.variable_seen[statement.variable])
    f.b.store(seen, (load(seen) >> KEEPER_SHIFT) * SEEN_AND_KEPT)
    f.changed()


def hide_item(f: Flow, statement: HideItem) -> None:
    item = f.value(statement.item)
    with f.b.when(is_among(f, item, statement.item.type, _hidable(f, statement.item))):
        f.b.note(f.site("hide"), item, load(item + f.layout.place), load(item + f.layout.seen))
        f.kernel(items.turn_down, item)
        f.changed()


def _tell(f: Flow, kind: str, variable: Variable, owner: Expr, value: Expr, viewers: Operand) -> None:
    value_known = f.kernel(items.known_by, value) if variable.type.things else f.layout.everyone
    f.b.note(f.site(kind, variable=variable), owner, value, viewers, f.kernel(items.known_by, owner), value_known)


def _tell_whole(f: Flow, variable: Variable, owner: Expr, viewers: Operand, kind: str) -> None:
    at = f.b.keep(variable_at(f, variable, owner))
    if not variable.holds:
        _tell(f, kind, variable, owner, load(at), viewers)
        return
    _tell(f, "clear", variable, owner, ZERO, viewers)
    with f.b.count(at + 1, at + 1 + load(at)) as member:
        _tell(f, "append", variable, owner, load(member), viewers)


def conceal(f: Flow, variable: Variable, owner: Expr, viewer: Expr) -> Operand:
    """After a change, a secret variable is seen only by the player whose secret it is. Gives who sees it."""
    if variable.seen_by is Audience.EVERYONE:
        return f.layout.everyone
    viewers = f.b.keep(ONE << viewer & f.layout.everyone)
    f.b.store(owner + f.layout.variable_seen[variable], viewers * SEEN_AND_KEPT)
    return viewers


def change(f: Flow, statement: Change) -> None:
    b, variable, new, viewer = f.b, statement.variable, statement.value, statement.keeper
    owner = _owner(f, statement.owner)
    at, too_many = (
        b.keep(variable_at(f, variable, owner)),
        f"`{variable.name}` gets more than the {variable.holds} values that it holds",
    )
    value = ZERO if variable.holds and isinstance(statement, Assign) else f.value(new)
    if not variable.holds:
        b.store(at, value)
    elif isinstance(statement, Assign):
        listed = f.copied(f.unit.tabulate(new))
        f.fail_if(listed.length > variable.holds, "limit", too_many)
        b.store(at, listed.length)
        b.copy(at + 1, listed.start, listed.length)
    elif isinstance(statement, Append):
        f.fail_if(load(at) >= variable.holds, "limit", too_many)
        b.increase(at)
        b.store(at + load(at), value)
    else:
        length = f.kernel(take_out, at + 1, load(at), value)
        with b.when(length.ne(load(at))):
            b.store(at, length)
            _tell_change(f, statement, owner, value, f.value(viewer))
        return
    _tell_change(f, statement, owner, value, f.value(viewer))


def _tell_change(f: Flow, statement: Change, owner: Expr, value: Expr, viewer: Expr) -> None:
    viewers = conceal(f, statement.variable, owner, viewer)
    f.changed()
    with f.b.observed(Mode.TRACE):
        if isinstance(statement, Assign):
            _tell_whole(f, statement.variable, owner, viewers, "set")
        else:
            _tell(
                f, "append" if isinstance(statement, Append) else "discard", statement.variable, owner, value, viewers
            )


def promise(f: Flow, statement: PlayAgain | MissTurn) -> None:
    player, is_again = f.value(statement.player), isinstance(statement, PlayAgain)
    f.b.store(player + (f.layout.again if is_again else f.layout.miss), 1)
    f.b.note(f.site("again" if is_again else "miss"), player)
    f.changed()


def put_on_turn(f: Flow, statement: PutOnTurn) -> None:
    f.b.store(f.layout.turn, f.value(statement.player))


def rank(f: Flow, statement: RankNext | RankLast) -> None:
    players = f.kernel(ranks.with_partners, seats_in(f, statement.players))
    with f.b.when(players):
        f.b.note(f.site("rank"), players, f.kernel(ranks.give_place, players, isinstance(statement, RankNext)))
        f.changed()
        with f.b.when(f.kernel(ranks.is_decided)):
            f.jump_to(OVER)
