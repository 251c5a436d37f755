"""Works out any sentence in a position, and what its parts give."""

from dataclasses import replace
from typing import NamedTuple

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
    """`example` is the one from which the state was played, if any.

    The state's game has no code for the sentence, so its moves are made again in one that has.
    """
    checked, seats = state._game._checked, state._game.players
    asking = replace(example or Example("", sentence.span, sentence.span), then=[], asked=sentence)
    options = {name: option.value for name, option in checked.world.options.items()}
    bench = Bench(type_check(checked.rules, len(seats), options, [asking]))
    position, trace = bench.runner.advance("start", int(example is not None))
    trial = Trial(bench, 0)
    trial.state = State(bench.game, position, Past(None, None, trace))
    for move in filter(None, (past.move for past in state._past.from_the_start())):
        trial.state.play(move)
    me = next(seat for seat in (state.actor, state.turn, seats[0]) if seat and seat in seats)
    asked = trial.checked_example.expectations[seats.index(me)]
    members = [trial.described(asked.holds.type.sort, one) for one in bench.ask(asked.holds, trial.state)]
    parts = tuple((part, value) for part, value in asked.parts if part is not sentence)
    return Answer(me, members, list(dict.fromkeys(trial.findings(asked._replace(parts=parts)))))
