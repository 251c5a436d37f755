"""Plays a game on the engine and on the reference, and raises `Difference` where they part."""

import re
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from random import Random
from unittest.mock import patch

from patamat.dsl.diagnostics import RulesError
from patamat.dsl.model import builders
from patamat.dsl.model.entities import ITEMS, Kind
from patamat.dsl.model.values import IsFree, IsStuck, Query, Read, TimesStood
from patamat.interpreter.compiler import Compiled
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import chance
from patamat.interpreter.kernel.chance import below
from patamat.interpreter.kernel.prelude import game, inline, mem
from patamat.interpreter.lower import decisions, drawing
from patamat.interpreter.lower.unit import Unit
from patamat.interpreter.play import game as playing
from patamat.interpreter.play.history import traced
from patamat.interpreter.runner import Runner

from .interpreter.errors import Endless, PlayError
from .interpreter.state import State
from .interpreter.values import Scope

#: The limits of work and memory, which the reference does not count. Those of the first kind need a long script.
_RUNS_ON = re.compile("goes on and on|nobody ever gets to move|sets itself off|still moves to make")
_TOO_BIG = re.compile(
    "steps of work|too much (in mind|happens|to be shown)|too many rules wait|more than 10,000|a number in a move"
    "|route is too long|too much to be taken back"
)
_SHORT_SCRIPT = 100  # tasks of the reference; no limit of work can be reached in so few
_LONG_SCRIPT = 5_000  # trying each of many endless moves for longer would take minutes
_FEW_DRAWS = 32  # with more, trying every draw of a playout takes too long
FAILS = "an error in play"


class Difference(AssertionError):
    def __init__(self, what, engine, reference):
        super().__init__(f"{what}\n  engine:    {engine}\n  reference: {reference}")
        self.what = what


class _Ended(Exception):
    """Both sides have failed, or the engine has come to a limit."""


@dataclass(frozen=True)
class Setting:
    engine: str = "python"
    short_cuts: bool = True
    #: The most moves of the game that is played move by move, and of the playout.
    moves: int = 30
    playout: int = 15
    #: A value or a script with more nodes becomes a function of its own.
    large: int = Unit.large
    #: A playout draws before it tests, if the tests take so many steps.
    dear: int = Unit.dear


def compare(checked, seed, setting):
    """Plays one game move by move, and one as playouts do. Counts the positions, and how the games ended."""
    compiler = partial(Compiled, short_cuts=setting.short_cuts)
    with (
        patch.object(playing, "Compiled", compiler),
        patch.multiple(Unit, large=setting.large, dear=setting.dear),
        patch.object(decisions, "below", _watched_below),
        patch.object(drawing, "below", _watched_below),
    ):
        game = playing.Game(checked, setting.engine)
    tally = Counter()
    for play, most in [(_move_by_move, setting.moves)] + [(_as_a_playout, setting.playout)] * bool(setting.playout):
        made = []
        try:
            play(game, Random(seed), most, made)
        except _Ended as ended:
            tally[str(ended)] += 1
        except Difference as difference:
            difference.add_note(f"  after: {made}, in {setting}")
            raise
        tally["positions"] += len(made) + 1
    return tally


@contextmanager
def folding_watched():
    """Whatever the checker works out at load meanwhile, the reference works out too."""
    fold = builders.folded

    def watched(value):
        result = fold(value)
        if result is not value and not any(isinstance(part, Query) for part in value.descendants()):
            _same(f"folding {type(value).__name__}", result.row, _attempt(lambda: Scope(None, {}).all(value)))
        return result

    with patch.object(builders, "folded", watched):
        yield


def _attempt(work):
    try:
        return work()
    except Endless:
        return "endless"
    except PlayError:
        return FAILS


def _same(what, engine, reference):
    if engine == reference:
        return
    if isinstance(engine, dict) and isinstance(reference, dict) and engine.keys() == reference.keys():
        for key in engine:
            _same(f"{what}: {key}" if what == "view" else what, engine[key], reference[key])
    if what == "history":
        alike = next((at for at, pair in enumerate(zip(engine, reference, strict=False)) if pair[0] != pair[1]), 0)
        engine, reference = engine[alike:][:5], reference[alike:][:5]
    raise Difference(what, engine, reference)


def _both(engine, reference):
    """What the two calls give. It is a difference if only one of them fails."""
    try:
        found = engine()
    except RulesError as error:
        message = error.diagnostics[0].message
        if _TOO_BIG.search(message):
            raise _Ended("limits") from None
        if _RUNS_ON.search(message):
            _same("an endless script", "endless", _attempt(partial(reference, patience=_SHORT_SCRIPT)))
            raise _Ended("limits") from None
        if _attempt(reference) != FAILS:
            raise Difference("an error in the engine", message, "plays on") from None
        raise _Ended("errors") from None
    try:
        return found, reference()
    except PlayError as error:
        raise Difference("an error in the reference", "plays on", repr(error)) from None


def _same_position(state, expected):
    for member in ("over", "turn", "actor", "places"):
        _same(member, getattr(state, member), getattr(expected, member))
    _same("moves", sorted(state.moves()), sorted(expected.moves()))
    _same("weights", _chances(state), _chances(expected))
    _same("scores", *_both(lambda: state.scores, lambda **_: expected.scores))
    for seat in state._game.players:
        view, expected_view = state.view(seat), expected.view(seat)
        if view["scores"] and not state.over and _score_may_be_hidden(state._game._checked):
            true_scores = expected_view["scores"] or {}
            expected_view["scores"] = {
                player: None if score is None else true_scores.get(player) for player, score in view["scores"].items()
            }
        _same("view", view, expected_view)


def _score_may_be_hidden(checked):
    """The language lets a score be hidden in doubt, so the reference says only what it is, and when it must be seen."""
    things = checked.world.things
    hidden = {id for id in things.of_kind(*ITEMS) if things[id].kind is Kind.CARD or things[id].seen_by != "everyone"}
    return any(
        part.type.things & hidden
        or (isinstance(part, Read) and part.variable.seen_by != "everyone")
        or (isinstance(part, IsFree) and hidden)
        or isinstance(part, IsStuck | TimesStood)
        for part in checked.formulas["score"].value.descendants()
    )


def _chances(state):
    return dict(zip(state.moves(), state.weights() or [1] * len(state.moves()), strict=True))


def _move_by_move(game, random, most, made):
    runners = cycle([Runner(game._compiled, game._engine, Mode.TRACE), game._runner])

    def played(move):
        game._runner = next(runners)  # so that nothing but the state lasts from move to move
        after = state.copy()
        after.play(move)
        return after

    state, expected = _both(game.start, partial(State.start, game._checked))
    try:
        _same_position(state, expected)
        while not state.over and len(made) < most:
            made += random.choices(state.moves(), state.weights())
            state, expected = _both(partial(played, made[-1]), partial(expected.after, made[-1]))
            _same_position(state, expected)
    finally:
        for seat in game.players:  # the last history begins with each earlier one
            _same("history", state.history(seat), expected.history(seat))


def _as_a_playout(game, random, most, made):
    """A playout draws its moves inside the module, and keeps no trace. A machine that keeps one says which they are."""
    fast, random_at = Runner(game._compiled, game._engine, Mode.FAST), game._compiled.layout.random
    (start, _), expected = _both(partial(fast.advance, "start", 0), partial(State.start, game._checked))
    position, first_bits = game.start()._position, random.getrandbits(63)
    bits = first_bits
    while not expected.over and len(made) < most:
        chances = _chances(expected)
        if len(made) % 5 == 0 and sum(chances.values()) <= _FEW_DRAWS:
            _same_draws(game, position, chances)
        try:
            move, position = _drawn(game, position, bits)
        except RulesError as error:
            _some_move_fails(error, expected)
        made.append(move)
        _same("a playout's move", move, move if move in chances else list(chances))
        bits = game._runner.slot(random_at)
        _, expected = _both(lambda: None, partial(expected.after, move))
    fast.machine.write(0, start.slots)
    fast.machine.write(random_at, [first_bits])
    (end, _), _ = _both(partial(fast.advance, "play_at_random", len(made)), lambda **_: expected)
    _same_position(playing.State(game, end, None), expected)


def _drawn(game, position, bits):
    """The move that a playout makes with its random generator in this state, and the position after it."""
    runner, compiled = game._runner, game._compiled
    runner.machine.write(0, position.slots)
    runner.machine.write(compiled.layout.random, [bits])
    after, trace = runner.advance("play_at_random", 1)
    number = next(values[1] for site, _, values in traced(compiled, trace) if site.kind in ("move", "roll", "picked"))
    return compiled.spellings.text(number), after


def _some_move_fails(error, expected):
    """A playout that fails does not say in which move."""

    def fail():
        raise error

    def every_move(patience=_LONG_SCRIPT):
        for move in expected.moves():
            end = _attempt(partial(expected.after, move, patience))
            if end == FAILS and patience != _SHORT_SCRIPT:
                raise PlayError
            if end == "endless" and patience == _SHORT_SCRIPT:
                raise Endless

    _both(fail, every_move)


@inline
def _watched_below(count):
    """Leaves the number of choices of the first draw where the scores go."""
    if not mem[game.scores]:
        mem[game.scores] = count
    return below(count)


def _same_draws(game, position, chances):
    """Each move must get its share of the first draws that need no second. Like spellings are one move."""
    runner, layout, drawn = game._runner, game._compiled.layout, Counter()
    runner.machine.write(layout.scores, [0])
    try:
        _drawn(game, position, 0)
        count = runner.slot(layout.scores)
        for index in range(count if count <= _FEW_DRAWS else 0):
            wanted = ((2 * index + 1) << 62) // count
            bits = (wanted - chance.INCREMENT) * pow(chance.MULTIPLIER, -1, 1 << 63) & chance.MASK
            move = _drawn(game, position, bits)[0]
            _same("a playout's move", move, move if move in chances else list(chances))
            drawn[move] += runner.slot(layout.random) == wanted
    except RulesError:
        return
    if count <= _FEW_DRAWS:
        _same("a playout's draws", dict(drawn), chances)
