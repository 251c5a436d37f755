"""What the lowering of one game shares, and what the lowering of one function keeps track of."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

from patamat.dsl import limits
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.diagnostics import Origin, Span, fault
from patamat.dsl.model.entities import ITEMS
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.types import Type
from patamat.dsl.model.values import Value
from patamat.interpreter.abi.debug_info import Site
from patamat.interpreter.abi.layout import Layout
from patamat.interpreter.abi.move_numbers import Spellings
from patamat.interpreter.ir.builder import Builder
from patamat.interpreter.ir.nodes import ZERO, Expr, Function, Operand, expr, load
from patamat.interpreter.kernel.translate import Kernel, KernelFunction
from patamat.interpreter.lower.call_graph import CallGraph
from patamat.interpreter.lower.failing import MayErr, MayFail
from patamat.interpreter.lower.secret_reads import SecretReads
from patamat.interpreter.lower.sharing import Loops, Shared
from patamat.interpreter.lower.tabulate import Tabulator
from patamat.interpreter.lower.told_secrets import ToldSecrets

_MOST_LOCALS = 50_000  # of one function; WebAssembly's own limit
_UNCOUNTED_ROUNDS = 4_096  # loops that go round less often than this, nested, are not worth counting as work

T = TypeVar("T")


@dataclass(frozen=True)
class Listed:
    """A collection in memory."""

    start: Expr
    length: Expr


class Source(NamedTuple):
    """Whose work an instruction is."""

    origin: Origin | None
    span: Span | None
    values: tuple[Value, ...]


class Callee(NamedTuple):
    """The function of a definition that calls itself. It takes the names from outside first."""

    name: str
    outside: tuple[Binding, ...]
    parameters: tuple[Binding, ...]


class Remembering:
    def __init__(self) -> None:
        self._remembered: dict[Hashable, Any] = {}

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """What the work gave when it was first done for this key."""
        if key not in self._remembered:
            self._remembered[key] = work()
        return cast(T, self._remembered[key])


class Unit(Remembering):
    #: The most nodes of the tree that a value or a script has in one function. Twice the size takes over twice as
    #: long to compile.
    large = 400
    #: About the steps of work from which a playout gains by drawing a candidate first, and testing only that one.
    dear = 40

    def __init__(self, checked: CheckedGame, short_cuts: bool, is_profiled: bool = False) -> None:
        super().__init__()
        self.is_profiled = is_profiled
        self.checked, self.world = checked, checked.world
        self.layout = Layout(checked, short_cuts)
        self.spellings = Spellings(checked)
        self.layout.shape_ends = [shape.first + shape.size for shape in self.spellings.shapes]
        self.calls = CallGraph(checked)
        self.tabulate = Tabulator(short_cuts)
        self.may_fail, self.may_err = MayFail(), MayErr()
        self.functions: dict[str, Function] = {}
        #: For each rule of a house rule, the flag that says that it has taken a move away.
        self.barred: dict[Origin, int] = {}
        self.sites = self.layout.sites
        self.kernel = Kernel(self.layout, self.functions, self.error_site)
        #: For each: whether all its entries are equal, and that entry or else its address.
        self.named_tables: dict[object, tuple[bool, int]] = {}
        #: The functions that try a move, and have yet to be made undoable.
        self.trying: list[str] = []
        self._names: dict[tuple[str, object], str] = {}

    @cached_property
    def secret_reads(self) -> SecretReads:
        return SecretReads(self.checked)

    @cached_property
    def told_secrets(self) -> ToldSecrets:
        return ToldSecrets(self.checked, self.secret_reads)

    def site(self, site: Site) -> int:
        self.sites.append(site)
        return len(self.sites) - 1

    def error_site(self, code: str, text: str) -> int:
        return self.site(Site("error", self.layout.span, code=code, text=text))

    def function_for(self, purpose: str, subject: object) -> tuple[str, bool]:
        """The function's name, and whether it has yet to be written."""
        is_new = (purpose, subject) not in self._names
        return self._names.setdefault((purpose, subject), f"{purpose}_{len(self._names)}"), is_new


def slots_for(parameters: Sequence[Binding]) -> int:
    return sum(1 if binding.type.single else 2 for binding in parameters)


class Frame(Remembering):
    #: In place of failing, it returns: a sentence for the players must not stop the game.
    gives_up = False

    def __init__(
        self, unit: Unit, name: str, origin: Origin | None, parameters: Sequence[Binding] = (), extra: int = 0
    ) -> None:
        super().__init__()
        self.unit, self.layout, self.world, self.origin = unit, unit.layout, unit.world, origin
        self.b = Builder(name, slots_for(parameters) + extra)
        self.b.span = origin.span if origin else None
        #: In a game that is profiled: the values whose code is being written, the outermost first.
        self.under_way: tuple[Value, ...] = ()
        if unit.is_profiled:
            self.b.source = lambda: Source(self.origin, self.b.span, self.under_way)
        self.bound: dict[Binding, Expr | Listed] = {}
        #: Of names for cells, which `bound` has as lists: the same cells as bits.
        self.named_bits: dict[Binding, Sequence[Expr]] = {}
        self.shared: Shared | None = None
        #: How often the loops round the code that is being written may go round, in all.
        self._rounds = 1
        #: In a definition that calls itself: those that are under way, how deep, and this depth's scratch space.
        self.callees: dict[Origin, Callee] = {}
        self.depth, self.frame, self.frame_slots = ZERO, ZERO, 0
        slots = iter(self.b.parameters)
        for binding in parameters:
            self.bind(binding, next(slots) if binding.type.single else Listed(next(slots), next(slots)))
        self.extra = list(slots)

    def finish(self, result: Operand = 0) -> str:
        function = self.b.finish(result)
        if function.locals >= _MOST_LOCALS - 1_000:  # later passes add a few
            raise fault("too-large", self.b.span or self.layout.span, "This has too many parts. Split it in two.")
        self.unit.functions[function.name] = function
        return function.name

    def scratch(self, slots: int) -> Expr:
        """The address of space that nothing else uses while this call of the function lasts."""
        if not self.callees:
            return expr(self.layout.reserve(slots))
        self.frame_slots += slots
        return self.frame + (self.frame_slots - slots)

    def holds_items(self, type: Type) -> bool:
        return bool(ITEMS & self.world.things.kinds(type.things))

    def bind(self, binding: Binding, value: Expr | Listed) -> None:
        if isinstance(value, Expr):
            value = self.b.keep(value)
            if value.op == "local" and self.holds_items(binding.type):
                self.b.function.items.add(value.number)
        elif value.start.op == value.length.op == "local" and self.holds_items(binding.type):
            self.b.function.item_lists.add((value.start.number, value.length.number))
        self.bound[binding] = value
        if self.shared:
            self.shared.forget(binding)

    @contextmanager
    def sharing(self, values: Iterable[tuple[Value, Loops]]) -> Iterator[None]:
        """For code that works these values out, within these loops, and leaves the position as it is."""
        outer = self.shared
        self.shared = outer or Shared(self.b, values if self.unit.tabulate.enabled else ())
        yield
        self.shared = outer

    def passed(self, parameters: Sequence[Binding]) -> list[Expr]:
        """The slots that hand these bindings on to another function."""
        found = [self.bound[binding] for binding in parameters]
        return [
            slot for value in found for slot in ([value] if isinstance(value, Expr) else [value.start, value.length])
        ]

    def kernel(self, function: KernelFunction, *arguments: Operand) -> Expr:
        return self.unit.kernel.call(self.b, function, *arguments)

    def site(self, kind: str, span: Span | None = None, **details: Any) -> int:
        return self.unit.site(Site(kind, span or self.b.span or self.layout.span, **{"origin": self.origin, **details}))

    def fail_if(self, test: Operand, code: str, text: str, span: Span | None = None) -> None:
        if self.gives_up:
            with self.b.when(test):
                self.b.give(0)
        else:
            self.b.fail_if(test, lambda: self.site("error", span, code=code, text=text))

    def spend(
        self, work: Operand, code: str = "limit", text: str = "it goes on and on with no move in between"
    ) -> None:
        left = self.b.keep(load(self.layout.work) - work)
        self.b.store(self.layout.work, left)
        self.fail_if(left < 0, code, text)

    @contextmanager
    def repeated(self, most: int, times: Operand = 1) -> Iterator[None]:
        """Marks the body of a loop that goes round up to `most` times; or the whole loop, if `times` is known."""
        outer, self._rounds = self._rounds, self._rounds * max(most, 1)
        if self._rounds > _UNCOUNTED_ROUNDS:
            self.spend(times, text=f"it takes more than {limits.WORK:,} steps of work between two moves")
        yield
        self._rounds = outer

    @contextmanager
    def inside(self, origin: Origin) -> Iterator[None]:
        outer = self.origin, self.b.span
        self.origin, self.b.span = origin, origin.span
        yield
        self.origin, self.b.span = outer
