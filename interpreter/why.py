"""Finds out what refuses a move, by having the paused game look for its moves again and tell each line it comes to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal
from weakref import WeakKeyDictionary

from patamat.dsl.diagnostics import RulesError, Span
from patamat.dsl.merge import Rules
from patamat.dsl.nodes import Block, Node, prose, unwrapped
from patamat.dsl.source import normalise
from patamat.dsl.tree import Line, Move, Origin
from patamat.interpreter.game import CHANCE, Game, Runner, State
from patamat.interpreter.history import traced
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.secrecy import Secrecy

Reason = Literal["over", "chance", "unknown", "not-now", "pick", "if", "forbid", "prefer", "untold"]
_runners: WeakKeyDictionary[Game, Runner] = WeakKeyDictionary()


@dataclass(frozen=True)
class Refusal:
    """Why a move cannot be made.

    | reason | |
    |---|---|
    | over | the game is over |
    | chance | chance is to move, and this is not among its moves |
    | unknown | no move of the game is spelt so |
    | not-now | `move` is spelt so, but is not in the menu that the player is choosing from |
    | pick | the `pick` line `origin` of `move` does not give it, but only `offered` |
    | if | the condition `origin` of `move` does not hold |
    | forbid, prefer | the rule `origin` takes it away |
    | untold | the reason would give a secret away, or cannot be traced |
    """

    reason: Reason
    move: Origin | None = None
    origin: Origin | None = None
    #: The sentence that refuses, in the file that gave it last.
    span: Span | None = None
    #: What the pick gave instead, as far as the move's words spell it.
    offered: tuple[str, ...] = ()
    #: Where a `text` is looked for, the nearest first.
    nodes: tuple[Node, ...] = ()

    def text(self, language: str = "en") -> str | None:
        """The author's own words for the rule, or for the line or else its move."""
        return next(filter(None, (prose(node, "text", language) for node in self.nodes)), None)


@dataclass(frozen=True)
class _Step:
    """The search for `move` came to `line`, or past all lines. A word is None until it has been picked."""

    move: Move
    line: Line | None
    words: tuple[str | None, ...]
    #: How many lines it had passed.
    depth: int

    def fits(self, words: Sequence[str]) -> bool:
        return all(mine in (None, word) for mine, word in zip(self.words, words, strict=False))

    @property
    def reach(self) -> tuple[int, int]:
        return sum(word is not None for word in self.words), self.depth


def why_not(state: State, move: str, reveal: bool = False) -> Refusal | None:
    """None if the move is legal. Unless `reveal`, it tells nothing that the seat to move does not see."""
    words = normalise(move).split()
    if " ".join(words) in state.moves():
        return None
    if state.over or state.actor == CHANCE:
        return Refusal("over" if state.over else "chance")
    spelt = [each for each in _all_moves(state._game) if _can_spell(state._game, each, words)]
    if not spelt:
        return Refusal("unknown")
    try:
        steps, dropped = _search(state)
    except RulesError:  # too many candidates to trace, or a word that cannot be spelt before its `if` has held
        return Refusal("untold")
    fitting = [at for at, step in enumerate(steps) if step.move in spelt and step.fits(words)]
    if not any(step.move in spelt for step in steps):
        return Refusal("not-now", spelt[0].origin, span=spelt[0].origin.span)
    rules, preferring = state._game._definition.rules, dropped.get(" ".join(words))
    deciding = steps if preferring else [step for step in steps if step.move in spelt and step.fits(words)]
    if not reveal and _rests_on_secret(state, deciding or [step for step in steps if step.move in spelt]):
        return Refusal("untold")
    if not fitting:  # a word that nothing picks is another now, such as the number on the die
        other = next(step for step in steps if step.move in spelt)
        return _misspelt(rules, other, words)
    last = max((steps[at] for at in fitting), key=lambda step: (step.line is None, step.reach))
    if preferring:
        return _refusal(rules, "prefer", last.move, preferring)
    if last.line is None:
        return Refusal("untold")
    if last.line.op in ("if", "forbid"):
        return _refusal(rules, "if" if last.line.op == "if" else "forbid", last.move, last.line.origin)
    picks = [at for at in fitting if steps[at].line is last.line]
    offered = dict.fromkeys(text for at in picks for text in _picked(steps, at))
    return _refusal(rules, "pick", last.move, last.line.origin, tuple(offered))


def node_of(rules: Rules, origin: Origin) -> Node | None:
    """What stands under the key that names this piece of the rules."""
    span = origin.span
    keys = ((part.entry.key.span, part.entry.value) for part in reversed(rules.parts()))
    return next((value for key, value in keys if key.source == span.source and key.start <= span.start < key.end), None)


def _refusal(rules: Rules, reason: Reason, move: Move, origin: Origin, offered: tuple[str, ...] = ()) -> Refusal:
    node, is_rule = node_of(rules, origin), origin.kind == "rule"
    sentence = node.get(reason) if is_rule and isinstance(node, Block) else node
    nodes = tuple(filter(None, [node, sentence] if is_rule else [node, node_of(rules, move.origin)]))
    return Refusal(
        reason, move.origin, origin, unwrapped(sentence, "is").span if sentence else origin.span, offered, nodes
    )


def _misspelt(rules: Rules, step: _Step, words: Sequence[str]) -> Refusal:
    node = node_of(rules, step.move.origin)
    reads = node.get("reads") if isinstance(node, Block) else None
    offered = " ".join(mine for mine, word in zip(step.words, words, strict=False) if mine and mine != word)
    span = reads.span if reads else step.move.origin.span
    return Refusal("pick", step.move.origin, Origin("line", "reads", span), span, (offered,), (node,) if node else ())


def _all_moves(game: Game) -> list[Move]:
    return [move for statement in game._definition.statements() if statement.menu for move in statement.menu.moves]


def _can_spell(game: Game, move: Move, words: Sequence[str]) -> bool:
    spelling, texts_of = move.spelling, game._compiled.spellings.texts_of
    return len(words) == len(spelling.words) and all(
        text in texts_of(word, spelling.span).values() for text, word in zip(words, spelling.words, strict=True)
    )


def _search(state: State) -> tuple[list[_Step], dict[str, Origin]]:
    """Every step of the search in order, and the last `prefer` rule that dropped each spelling."""
    game, spellings = state._game, state._game._compiled.spellings
    if game not in _runners:
        _runners[game] = Runner(game._compiled, game._engine, Mode.WHY)
    _, trace = _runners[game].advance("play_at_random", 0, state._position)
    steps: list[_Step] = []
    dropped: dict[str, Origin] = {}
    depths: dict[Move, dict[Line | None, int]] = {}
    texts: dict[Move, list[list[str]]] = {}
    for site, _, values in traced(game._compiled, trace):
        if site.kind == "trying" and (move := site.move):
            if move not in texts:
                texts[move], depths[move] = [list(each) for each in spellings.shape_of[move.spelling].texts], {}
            words = tuple(None if index < 0 else each[index] for each, index in zip(texts[move], values, strict=False))
            steps.append(_Step(move, site.line, words, depths[move].setdefault(site.line, len(depths[move]))))
        elif (
            site.kind == "refused"
            and site.origin
            and game._definition.world.outline.rules[site.origin.name].op == "prefer"
        ):
            dropped[spellings.text(values[0])] = site.origin
    return steps, dropped


def _picked(steps: Sequence[_Step], at: int) -> Iterator[str]:
    """The words that each value of the pick at this step settled."""
    pick = steps[at]
    for step in (steps[later] for later in range(at + 1, len(steps))):
        if step.move is not pick.move or step.depth <= pick.depth:
            return
        if step.depth == pick.depth + 1:
            yield " ".join(new for old, new in zip(pick.words, step.words, strict=True) if new and not old)


def _rests_on_secret(state: State, steps: Sequence[_Step]) -> bool:
    """Every line that was come to counts: that a secret one was passed would tell as much as that it refused."""
    layout, words = state._layout, state._position.words
    for move in dict.fromkeys(step.move for step in steps):
        reached = {step.line for step in steps if step.move is move}
        values = [line.value for line in move.lines if line in reached or (line.op == "prefer" and None in reached)]
        secrecy = Secrecy(layout, words, words[layout.actor], move)
        if any(map(secrecy.is_secret, [*values, *move.spelling.fields])):
            return True
    return False
