"""Lowers `times-stood`. As each turn begins, the game remembers a key of what the author says counts."""

from patamat.dsl.model.entities import ITEMS, PLACES
from patamat.dsl.model.values import Aspect, Lying, TimesStood, Value, row_of
from patamat.interpreter.ir.nodes import ZERO, Expr, expr, load, operation
from patamat.interpreter.kernel import keys, trials
from patamat.interpreter.kernel.chance import MASK
from patamat.interpreter.lower.values import Values

#: An item of a collection that changes counts also while it is in the supply, whose own number is 0.
_ANYWHERE = 0x2545F4914F6CDD1E
_END_OF_PART = 0x5851F42D4C957F2D


def times_stood(f: Values, value: TimesStood) -> Expr:
    return f.kernel(trials.times_remembered, f.layout.earlier[value.aspect], _key(f, value.aspect))


def remember_this_turn(f: Values) -> None:
    for aspect, earlier in f.layout.earlier.items():
        f.kernel(trials.remember, earlier, _key(f, aspect))


def _key(caller: Values, aspect: Aspect) -> Expr:
    name, is_new = caller.unit.function_for("aspect", aspect)
    if is_new:
        f = caller.another(name, aspect.origin)
        key = f.b.variable(0)
        for part in aspect.parts:
            _add(f, key, f.unit.tabulate(part))
        f.finish(key)
    return caller.b.call(name)


def _summed(f: Values, part: Value) -> Expr | None:
    """What whole groups of pieces add to the key. The state keeps their sums."""
    layout, world = f.layout, f.world
    if isinstance(part, Lying):
        in_play = set(world.things.of_kind(*PLACES)) - set(world.supplies.values())
        return _summed(f, part.items) if set(row_of(part.places)) == in_play else None
    groups = layout.groups_of(row_of(part)) if layout.sums_keys and part.type.distinct else None
    return sum((load(group + layout.bit_slots) for group in groups), ZERO) & MASK if groups else None


def _add(f: Values, key: Expr, part: Value) -> None:
    """An item adds the product of two random numbers, its kind's and its place's. All else is chained in order."""
    b, layout, kinds = f.b, f.layout, f.world.things.kinds(part.type.things)
    summed = _summed(f, part)
    standing, randoms = b.variable(summed or 0), layout.standing_keys

    def add_member(member: Expr) -> None:
        kind = load(member + randoms)
        b.either(
            f.kernel(keys.is_item, member) if kinds & ITEMS and kinds - ITEMS else expr(bool(kinds & ITEMS)),
            lambda: b.set(
                standing, (standing + kind * (load(load(member + layout.place) + randoms) + _ANYWHERE)) & MASK
            ),
            lambda: b.set(key, f.kernel(keys.fact, key, member)),
        )

    if summed is None:
        f.each(part, add_member, ordered=not kinds or not kinds <= ITEMS)
    b.set(key, f.kernel(keys.fact, key, operation("^", standing, _END_OF_PART)))
