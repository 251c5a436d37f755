"""Lowers values. A collection is not built unless it must be: its members are handed, one by one, to what uses them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from patamat.dsl import limits
from patamat.dsl.diagnostics import Origin, Span
from patamat.dsl.model.builders import things
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.types import Sort, Type
from patamat.dsl.model.values import Constant, Each, Recur, Recursive, Ref, Value
from patamat.interpreter.abi.layout import none_of
from patamat.interpreter.ir.nodes import ONE, ZERO, Expr, expr, load
from patamat.interpreter.lower.shapes import free_names, shape_of
from patamat.interpreter.lower.unit import Frame, Listed

Consume = Callable[[Expr], object]
_SMALL = 6  # nodes, of a value that has nothing to share
_MOST_DEPTH = 24  # of values in one expression of the IR, since Python nests only so many brackets


V = TypeVar("V", bound=Value)


@dataclass(frozen=True)
class Lowering(Generic[V]):
    """How a kind gives its one value, hands its members on, lists them in memory, and tests a member.

    It needs one of the first three; the rest follows from that. The last two may decline, by giving None.
    """

    one: Callable[["Values", V], Expr] | None
    each: Callable[["Values", V, Consume, bool], None] | None
    listed: Callable[["Values", V], Listed | None] | None
    has: Callable[["Values", V, Expr, Type], Expr | None] | None

    @staticmethod
    def of(
        sample: V,
        one: Callable[["Values", V], Expr] | None = None,
        each: Callable[["Values", V, Consume, bool], None] | None = None,
        listed: Callable[["Values", V], Listed | None] | None = None,
        has: Callable[["Values", V, Expr, Type], Expr | None] | None = None,
    ) -> "Lowering[V]":
        """The sample lets mypy hold the functions against its kind."""
        return Lowering(one, each, listed, has)


class Values(Frame, ABC):
    _depth = 0

    @abstractmethod
    def lowering(self, value: Value) -> Lowering[Any]: ...

    @abstractmethod
    def each_in_any_order(self, value: Value, consume: Consume) -> bool:
        """Hands the members on, if there is a quicker way that may not keep their order. It says whether it has."""

    @abstractmethod
    def another(self, name: str, origin: Origin | None, parameters: Sequence[Binding] = (), extra: int = 0) -> "Values":
        """Begins another function of the same game."""

    def one(self, value: Value) -> Expr:
        """The value of something single, or its sort's none. It must be used before memory changes."""
        if not value.type.most:
            return expr(none_of(value.type.sort))
        return self.shared.one(value, self._anew) if self.shared else self._anew(value)

    def _anew(self, value: Value) -> Expr:
        is_crowded = self.b.function.locals > 10 * self.unit.large and value.size > 1
        if (value.size > self.unit.large or is_crowded) and not self._goes_deeper(value):
            return self._outlined(value)
        return self._inlined(value)

    def _goes_deeper(self, value: Value) -> bool:
        """Whether it needs the depth of the call that is under way."""
        return bool(self.callees) and any(isinstance(part, Recursive | Recur) for part in value.descendants())

    def _inlined(self, value: Value) -> Expr:
        if not self.shared and value.size > _SMALL:
            with self.sharing([(value, ())]):
                return self._inlined(value)
        self._depth += 1
        result = (self.lowering(value).one or Values.first)(self, value)
        self._depth -= 1
        return self.b.keep(result) if self._depth % _MOST_DEPTH == _MOST_DEPTH - 1 else result

    def _outlined(self, value: Value) -> Expr:
        """A large value is a function, which all the uses of one definition share."""
        names = free_names(value)
        name, is_new = self.unit.function_for("value", (shape_of(value, with_spans=True), self.origin, self._rounds))
        if is_new:
            f = self.another(name, self.origin, names)
            f._rounds, f.b.span = self._rounds, self.b.span
            f.finish(f._inlined(value))
        return self.b.call(name, *self.passed(names))

    def first(self, value: Value) -> Expr:
        result = self.b.variable(none_of(value.type.sort))
        with self.b.block() as found:

            def take(member: Expr) -> None:
                self.b.set(result, member)
                self.b.leave(found)

            self.each(value, take, ordered=True)
        return result

    def present(self, one: Expr, type: Type) -> Expr:
        return ONE if type.certain else one.ne(none_of(type.sort))

    def needed(self, value: Value, span: Span) -> Expr:
        """A number that must be there."""
        number = self.b.keep(self.one(value))
        if not value.type.certain:
            self.fail_if(number.eq(none_of(Sort.NUMBER)), "run-time", "it needs a number, but gets none", span)
        return number

    def each(self, value: Value, consume: Consume, ordered: bool = False) -> None:
        """`consume` writes the code for one member. Unless `ordered`, they may come in any order.

        Where `consume` may both fail and stop early, the order decides which it does.
        """
        if not value.type.most:
            return
        lowering = self.lowering(value)
        if value.type.single and lowering.one:
            one = self.b.keep(self.one(value))
            with self.b.when(self.present(one, value.type)):
                consume(one)
        elif not ordered and self.each_in_any_order(value, consume):
            pass
        elif lowering.listed and (listed := lowering.listed(self, value)):
            self.each_listed(listed, value.type.most, consume)
        else:
            assert lowering.each
            lowering.each(self, value, consume, ordered)

    def each_listed(self, listed: Listed, most: int, consume: Consume) -> None:
        with self.repeated(most, listed.length), self.b.count(listed.start, listed.start + listed.length) as at:
            consume(self.b.keep(load(at)))

    def each_bound(self, source: Value, binding: Binding, body: Consume, ordered: bool = False) -> None:
        def consume(member: Expr) -> None:
            self.bind(binding, member)
            body(member)

        self.each(source, consume, ordered)

    def exists(self, value: Value, test: Callable[[Expr], Expr] = lambda _: ONE, ordered: bool = False) -> Expr:
        """Whether some member passes the test."""
        found = self.b.variable(0)
        with self.b.block() as done:

            def try_member(member: Expr) -> None:
                with self.b.when(test(member)):
                    self.b.set(found, 1)
                    self.b.leave(done)

            self.each(value, try_member, ordered)
        return found

    def contains(self, collection: Value, one: Expr, type: Type) -> Expr:
        """`one` is a local or a constant of this type, and not none."""
        if not collection.type.most or (type.sort is Sort.THING and type.things.isdisjoint(collection.type.things)):
            return ZERO
        if type.sort is Sort.THING and not type.things <= collection.type.things and self.unit.may_fail(collection):
            # What could never be among them is not looked for.
            narrowed = type._replace(things=type.things & collection.type.things)
            is_possible = self.contains(things(sorted(narrowed.things)), one, type)
            return self.b.short_circuit("and", is_possible, lambda: self.contains(collection, one, narrowed))
        if (has := self.lowering(collection).has) and (test := has(self, collection, one, type)) is not None:
            return test
        if collection.type.single:
            return self.one(collection).eq(one)
        return self.exists(collection, one.eq)

    def listed(self, value: Value, ordered: bool = True) -> Listed:
        """The members in memory, which the caller must not change."""
        if isinstance(value, Ref) and isinstance(found := self.bound[value.binding], Listed):
            return found
        if isinstance(value, Constant):
            return Listed(expr(self.layout.table(value.row)), expr(len(value.row)))
        if isinstance(value, Each) and value.collection.type.single and value.collection.type.certain:
            self.bind(value.member, self.one(value.collection))
            return self.listed(value.result, ordered)
        if (lister := self.lowering(value).listed) and not value.type.single and (listed := lister(self, value)):
            return Listed(self.b.keep(listed.start), self.b.keep(listed.length))
        return self.copied(value, ordered)

    def copied(self, value: Value, ordered: bool = True) -> Listed:
        """The members in scratch space of their own."""
        start, length = self.scratch(value.type.most), self.b.variable(0)
        self.each(value, lambda member: self.append(Listed(start, length), value.type.most, member), ordered)
        return Listed(start, self.b.keep(length))

    def append(self, listed: Listed, most: int, member: Expr) -> None:
        if most >= limits.COLLECTION:
            self.fail_if(listed.length >= most, "limit", f"a collection gets more than {most:,} members")
        self.b.store(listed.start + listed.length, member)
        self.b.set(listed.length, listed.length + 1)

    def name(self, binding: Binding, value: Value) -> None:
        with self.sharing([(value, ())]):
            self.bind(binding, self.one(value) if binding.type.single else self.listed(value))

    def truth(self, value: Value, origin: Origin) -> Expr:
        with self.inside(origin):
            return self.one(self.unit.tabulate(value))
