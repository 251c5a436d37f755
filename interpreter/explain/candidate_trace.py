"""Has a game look for its moves again, and reads which line of which move each candidate came to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from weakref import WeakKeyDictionary

from patamat.dsl.diagnostics import Origin
from patamat.dsl.model.moves import Line, Move
from patamat.interpreter.abi.debug_info import Site
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.play.game import CHANCE, Game, State
from patamat.interpreter.play.history import traced
from patamat.interpreter.runner import Runner

Note = tuple[Site, Site, Sequence[int]]
_runners: WeakKeyDictionary[Game, Runner] = WeakKeyDictionary()


@dataclass(frozen=True)
class Step:
    """The search for `move` came to `line`, or past all lines. A word is None until it has been picked."""

    move: Move
    line: Line | None
    words: tuple[str | None, ...]
    #: How many lines it had passed.
    depth: int

    def fits(self, words: Sequence[str]) -> bool:
        return all(mine in (None, word) for mine, word in zip(self.words, words, strict=False))

    @property
    def reach(self) -> tuple[bool, int, int]:
        return self.line is None, sum(word is not None for word in self.words), self.depth


@dataclass
class Search:
    """For the moves of one menu."""

    steps: list[Step] = field(default_factory=list)
    #: The last `prefer` rule that dropped each spelling.
    dropped: dict[str, Origin] = field(default_factory=dict)

    def picked(self, at: int) -> Iterator[str]:
        """The words that each value of the pick at this step settled."""
        pick = self.steps[at]
        for step in (self.steps[later] for later in range(at + 1, len(self.steps))):
            if step.move is not pick.move or step.depth <= pick.depth:
                return
            if step.depth == pick.depth + 1:
                yield " ".join(new for old, new in zip(pick.words, step.words, strict=True) if new and not old)


def current_search(state: State) -> Search:
    """That of the player who is to move."""
    _, trace = _runner(state._game).advance("play_at_random", 0, state._position)
    return next(_searches(state._game, _parted(state._game, trace)[0]), Search())


def fruitless_searches(state: State) -> list[Search]:
    """Those since the last move that found nothing, so that the game went on. It replays the whole game."""
    game = state._game
    runner, moves = _runner(game), [step.move or "" for step in state._past.from_the_start()[1:]]
    position, trace = runner.advance("start", len(game._checked.examples[:1]))
    for move in moves:
        position, trace = runner.advance("play", position.offers[move].payload, position)
    of_menus, of_stuck = _parted(game, trace)
    found = list(_searches(game, of_menus))
    return [*(found if state.actor in (CHANCE, None) else found[:-1]), *_searches(game, of_stuck)]


def _parted(game: Game, trace: Sequence[int]) -> tuple[list[Note], list[Note]]:
    """The notes of the game itself, and those of the searches that `stuck` made, which may stand inside another."""
    parts: tuple[list[Note], list[Note]] = [], []
    is_inside = False
    for note in traced(game._compiled, trace):
        parts[is_inside].extend([note] if is_inside or note[0].kind != "stuck" else [])
        is_inside ^= note[0].kind == "stuck"
    return parts


def _runner(game: Game) -> Runner:
    if game not in _runners:
        _runners[game] = Runner(game._compiled, game._engine, Mode.WHY)
    return _runners[game]


def _searches(game: Game, trace: Sequence[Note]) -> Iterator[Search]:
    spellings, rules = game._compiled.spellings, game._checked.world.outline.rules
    depths: dict[Move, dict[Line | None, int]] = defaultdict(dict)
    for is_search, notes in groupby(trace, lambda note: note[0].kind in ("trying", "refused")):
        search = Search()
        for site, _, values in notes if is_search else ():
            if move := site.move:
                texts = spellings.shape_of[move.spelling].texts
                words = tuple(None if at < 0 else each[at] for each, at in zip(texts, values, strict=False))
                search.steps.append(Step(move, site.line, words, depths[move].setdefault(site.line, len(depths[move]))))
            elif site.origin and rules[site.origin.name].op == "prefer":
                search.dropped[spellings.text(values[0])] = site.origin
        yield from [search] if is_search else []
