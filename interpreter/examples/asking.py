"""Works out any sentence in a position, and what its parts give."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.examples.example_reader import Example
from patamat.dsl.parse.sentence_tree import Sentence
from patamat.dsl.pipeline import type_check
from patamat.interpreter.examples.playback import Bench, Trial
from patamat.interpreter.play.game import Past, State


class Answer(NamedTuple):
    #: The seat that `me` stands for.
    me: str
    members: list[str]
    #: What the parts of a condition give.
    findings: list[str]


def answer(sentence: Sentence, state: State, example: Example | None) -> Answer:
    """`example` is the one from which the state was played, if any."""
    seats, moves = state._game.players, filter(None, (past.move for past in state._past.from_the_start()))
    me = next(seat for seat in (state.actor, state.turn, seats[0]) if seat and seat in seats)
    return answer_after(sentence, state._game._checked, moves, example, me)


def answer_after(
    sentence: Sentence, checked: CheckedGame, moves: Iterable[str], example: Example | None, me: str
) -> Answer:
    """The game has no code for the sentence, so the moves are made in one that has."""
    asking = replace(example or Example("", sentence.span, sentence.span), then=[], asked=sentence)
    options = {name: option.value for name, option in checked.world.options.items()}
    bench = Bench(type_check(checked.rules, len(checked.world.seats), options, [asking]))
    position, trace = bench.runner.advance("start", int(example is not None))
    trial = Trial(bench, 0)
    trial.state = State(bench.game, position, Past(None, None, trace))
    for move in moves:
        trial.state.play(move)
    asked = trial.checked_example.expectations[bench.game.players.index(me)]
    members = [trial.described(asked.holds.type.sort, one) for one in bench.ask(asked.holds, trial.state)]
    parts = tuple((part, value) for part, value in asked.parts if part is not sentence)
    return Answer(me, members, list(dict.fromkeys(trial.findings(asked._replace(parts=parts)))))
