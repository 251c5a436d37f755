"""Which parts of the rules take the time, and on what."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from patamat.dsl.diagnostics import Origin, Span
from patamat.dsl.model import values as v
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import batches, metering
from patamat.interpreter.lower.unit import Source
from patamat.interpreter.play.game import Game
from patamat.interpreter.simulation.metering import Metered
from patamat.interpreter.simulation.simulator import SimulatorFactory
from patamat.interpreter.simulation.tally import Plan

_ENOUGH_WORK = 200_000_000
_MOVES_IN_A_CALL = 1_024  # fixed, since each pause costs a little work, and the figures must repeat
_PARTS = ("rule", "move", "card", "action", "step", "formula", "die", "menu")
#: What takes long, and has a cure of its own.
_ACTIVITIES: dict[type, str] = {
    v.Afterwards: "looking-ahead",
    v.Eventually: "looking-ahead",
    v.IsStuck: "stuck",
    v.TimesStood: "times-stood",
    v.Walk: "walks",
    v.EachPart: "combinations",
    v.Sorted: "sorting",
}


@dataclass(frozen=True)
class Cost:
    kind: str
    name: str
    file: str
    line: int
    #: Of all the work, with that of the definitions that it uses; and without that.
    share: float
    own_share: float
    #: Where the most of its share is spent or asked for, as `FILE:LINE`, and the activity that has over half of it.
    dearest: str
    activity: str | None


@dataclass(frozen=True)
class Profile:
    #: How many of the plan's games it rests on.
    games: int
    #: The share that no sentence asked for: passing turns on, starting games, and the bots' own thinking.
    engine: float
    #: The dearest first. With `engine`, the parts add up to 1. A definition's share is within those of its users.
    parts: list[Cost]
    definitions: list[Cost]


class _Charge(NamedTuple):
    origin: Origin
    span: Span
    activity: str | None
    is_own: bool


def profile(game: Game, plan: Plan) -> Profile:
    """Of the plan's first games. They must have been played already, so that none of them fails."""
    compiled = Metered(game._checked)
    simulator = SimulatorFactory(compiled, plan, game._engine).simulator(Mode.FAST)
    machine, meter = simulator.machine, compiled.meter
    machine.write(meter, [0, metering.FIRST_WEIGHT, 0, 0, 0])  # the start is played once for all games
    simulator.begin(0, plan.games)
    games = 0
    while games < plan.games and (not games or machine.slot(meter + metering.TOTAL) < _ENOUGH_WORK):
        machine.write(meter + metering.DEPTH, [0])  # a failure in a bot's thoughts leaves its calls behind
        machine.write(simulator.sheet + batches.LONG_GAMES, [0])
        simulator.advance(_MOVES_IN_A_CALL)
        games = simulator.slot(batches.NEXT)
    stacks, size = Counter[tuple[int, ...]](), metering.SAMPLE_SLOTS
    log = machine.block(meter + metering.LOG, size * machine.slot(meter + metering.SAMPLES))
    for at in range(0, len(log), size):
        stacks[tuple(log[at + 2 : at + 2 + log[at + 1]])] += log[at]
    sources = list(compiled.sources)
    samples = (([it for n in stack if isinstance(it := sources[n], Source)], work) for stack, work in stacks.items())
    return _added_up(games, samples, stacks.total())


def _added_up(games: int, samples: Iterable[tuple[list[Source], int]], total: int) -> Profile:
    found: dict[Origin, Counter[_Charge]] = defaultdict(Counter)
    for stack, work in samples:
        for charge in _charges(stack):
            found[charge.origin][charge] += work
    costs = sorted((_cost(origin, charges, total) for origin, charges in found.items()), key=lambda cost: -cost.share)
    parts, definitions = ([it for it in costs if (it.kind == "definition") is wanted] for wanted in (False, True))
    in_parts = sum(charges.total() for origin, charges in found.items() if origin.kind != "definition")
    return Profile(games, 1 - in_parts / total if total else 1.0, parts, definitions)


def _charges(stack: Sequence[Source]) -> Iterator[_Charge]:
    """One part of the rules pays, and so does each definition under way.

    The part is the innermost, but not past one that asks for a value: what a rule tries out is that rule's work.
    """
    values = [value for source in stack for value in source.values]
    written = [(at, *value.written) for at, value in enumerate(values) if value.written]
    defined = [(at, span, origin) for at, span, origin in written if origin.kind == "definition"]
    asking = next((at for at, source in enumerate(stack) if source.values), len(stack) - 1)
    payers = [(source.origin, source.span) for source in stack[: asking + 1]]
    for _, span, origin in written:
        if origin.kind == "definition":
            break
        if origin.kind in _PARTS and (len(payers) == asking + 1 or origin == payers[-1][0]):
            payers.append((origin, span))
    for payer, place in reversed(payers):
        if payer and payer.kind in _PARTS:
            yield _Charge(payer, place or payer.span, _activity(values), not defined)
            break
    for origin in dict.fromkeys(origin for _, _, origin in defined):
        own = [(at, span) for at, span, each in defined if each == origin]
        yield _Charge(origin, own[-1][1], _activity(values[own[0][0] :]), origin == defined[-1][2])


def _activity(values: Iterable[v.Value]) -> str | None:
    return next((_ACTIVITIES[type(value)] for value in values if type(value) in _ACTIVITIES), None)


def _cost(origin: Origin, charges: Counter[_Charge], total: int) -> Cost:
    lines, activities = Counter[str](), Counter[str | None]()
    for charge, work in charges.items():
        lines[str(charge.span)] += work
        activities[charge.activity] += work
    (dearest, _), (activity, most) = lines.most_common(1)[0], activities.most_common(1)[0]
    own = sum(work for charge, work in charges.items() if charge.is_own)
    shares, span = (charges.total() / total, own / total), origin.span
    main_activity = activity if 2 * most > charges.total() else None
    return Cost(origin.kind, origin.name, span.source.path, span.line, *shares, dearest, main_activity)
