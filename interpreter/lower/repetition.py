"""Lowers `times-stood`. As each turn begins, the game remembers a key of what the author says counts."""

from patamat.dsl.model.entities import ITEMS
from patamat.dsl.model.values import Aspect, TimesStood, Value
from patamat.interpreter.ir.nodes import Expr, expr, load
from patamat.interpreter.kernel import keys, trials
from patamat.interpreter.kernel.chance import MASK, scramble
from patamat.interpreter.lower.values import Values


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


def _add(f: Values, key: Expr, part: Value) -> None:
    """An item adds the product of two random numbers, its kind's and its place's. All else is chained in order."""
    b, layout, world = f.b, f.layout, f.world
    kinds, standing = world.things.kinds(part.type.things), b.variable(0)
    first_copy = {item: copies[0] for copies in world.copies for item in copies}
    randoms = layout.table(scramble(scramble(first_copy.get(thing.id, thing.id))) | 1 for thing in world.things.all)

    def add_member(member: Expr) -> None:
        b.either(
            f.kernel(keys.is_item, member) if kinds & ITEMS and kinds - ITEMS else expr(bool(kinds & ITEMS)),
            lambda: b.set(
                standing, (standing + load(member + randoms) * load(load(member + layout.place) + randoms)) & MASK
            ),
            lambda: b.set(key, f.kernel(keys.fact, key, member)),
        )

    f.each(part, add_member, ordered=not kinds or not kinds <= ITEMS)
    b.set(key, f.kernel(keys.fact, f.kernel(keys.fact, key, MASK), standing))
