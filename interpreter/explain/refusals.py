"""Finds out what refuses a move: the furthest line that a candidate with its words came to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from patamat.dsl.diagnostics import Origin, RulesError, Span
from patamat.dsl.merge.rules import Rules
from patamat.dsl.model.moves import Condition, Forbid, Move, Prefer
from patamat.dsl.read.nodes import Block, Node, prose, unwrapped
from patamat.interpreter.explain.candidate_trace import Search, Step, current_search, fruitless_searches
from patamat.interpreter.explain.secrecy import Secrecy
from patamat.interpreter.play.game import CHANCE, Game, State

Reason = Literal["over", "chance", "unknown", "not-now", "pick", "if", "forbid", "prefer", "untold"]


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


def why_not(state: State, move: str, reveal: bool = False) -> Refusal | None:
    """None if the move is legal. Unless `reveal`, it tells nothing that the seat to move does not see."""
    words = state._spelt(move).split()
    if " ".join(words) in state.moves():
        return None
    if state.over or state.actor == CHANCE:
        return Refusal("over" if state.over else "chance")
    spelt = _moves_spelt(state._game, words)
    if not spelt:
        return Refusal("unknown")
    try:
        search = current_search(state)
    except RulesError:  # too many candidates to trace, or a word that cannot be spelt before its `if` has held
        return Refusal("untold")
    own = [step for step in search.steps if step.move in spelt]
    if not own:
        return Refusal("not-now", spelt[0].origin, span=spelt[0].origin.span)
    deciding = search.steps if " ".join(words) in search.dropped else [step for step in own if step.fits(words)]
    if not reveal and _rests_on_secret(state, deciding or own):
        return Refusal("untold")
    return _verdict(state._game._checked.rules, search, spelt, words)


def why_passed_over(state: State, move: str) -> Refusal | None:
    """What refused it, if a player had no legal move since the last one was made. It keeps no secret."""
    words = state._spelt(move).split()
    spelt = _moves_spelt(state._game, words)
    try:
        searches = fruitless_searches(state) if spelt else []
    except RulesError:
        return None
    search = next((search for search in searches if any(step.move in spelt for step in search.steps)), None)
    return _verdict(state._game._checked.rules, search, spelt, words) if search else None


def _verdict(rules: Rules, search: Search, spelt: Sequence[Move], words: Sequence[str]) -> Refusal:
    fitting = {at: step for at, step in enumerate(search.steps) if step.move in spelt and step.fits(words)}
    if not fitting:  # a word that nothing picks is another now, such as the number on the die
        return _misspelt(rules, next(step for step in search.steps if step.move in spelt), words)
    last = max(fitting.values(), key=lambda step: step.reach)
    if preferring := search.dropped.get(" ".join(words)):
        return _refusal(rules, "prefer", last.move, preferring)
    if last.line is None:
        return Refusal("untold")
    if isinstance(last.line, Condition | Forbid):
        return _refusal(rules, "if" if isinstance(last.line, Condition) else "forbid", last.move, last.line.origin)
    offered = (text for at, step in fitting.items() if step.line is last.line for text in search.picked(at))
    return _refusal(rules, "pick", last.move, last.line.origin, tuple(dict.fromkeys(offered)))


def node_of(rules: Rules, origin: Origin) -> Node | None:
    """What stands under the key that names this piece of the rules."""
    span = origin.span
    entries = (part.entry for part in reversed(rules.parts()) if part.entry.key.text not in ("is", "do"))
    keys = ((entry.key.span, entry.value) for entry in entries)
    return next((value for key, value in keys if key.source == span.source and key.start <= span.start < key.end), None)


def _refusal(rules: Rules, reason: Reason, move: Move, origin: Origin, offered: tuple[str, ...] = ()) -> Refusal:
    node, is_rule = node_of(rules, origin), origin.kind == "rule"
    sentence = node.get(reason) if is_rule and isinstance(node, Block) else node
    nodes = tuple(filter(None, [node, sentence] if is_rule else [node, node_of(rules, move.origin)]))
    return Refusal(
        reason, move.origin, origin, unwrapped(sentence, "is").span if sentence else origin.span, offered, nodes
    )


def _misspelt(rules: Rules, step: Step, words: Sequence[str]) -> Refusal:
    node = node_of(rules, step.move.origin)
    reads = node.get("reads") if isinstance(node, Block) else None
    offered = " ".join(mine for mine, word in zip(step.words, words, strict=False) if mine and mine != word)
    span = reads.span if reads else step.move.origin.span
    return Refusal("pick", step.move.origin, Origin("line", "reads", span), span, (offered,), (node,) if node else ())


def _moves_spelt(game: Game, words: Sequence[str]) -> list[Move]:
    return [move for menu in game._checked.menus() for move in menu.moves if _can_spell(game, move, words)]


def _can_spell(game: Game, move: Move, words: Sequence[str]) -> bool:
    spelling, texts_of = move.spelling, game._compiled.spellings.texts_of
    return len(words) == len(spelling.words) and all(
        text in texts_of(word, spelling) for text, word in zip(words, spelling.words, strict=True)
    )


def _rests_on_secret(state: State, steps: Sequence[Step]) -> bool:
    """Every line that was come to counts: that a secret one was passed would tell as much as that it refused."""
    layout, slots = state._layout, state._position.slots
    for move in dict.fromkeys(step.move for step in steps):
        reached = {step.line for step in steps if step.move is move}
        lines = [line for line in move.lines if line in reached or (isinstance(line, Prefer) and None in reached)]
        values = [value for line in lines for value in line.values]
        secrecy = Secrecy(layout, slots, slots[layout.actor], move)
        if any(map(secrecy.is_secret, [*values, *move.spelling.fields])):
            return True
    return False
