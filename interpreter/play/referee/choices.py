"""Works out what each legal move would do, by trying it on a copy."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import takewhile

from patamat.dsl.diagnostics import RulesError
from patamat.dsl.model.entities import Kind
from patamat.dsl.model.types import Sort
from patamat.interpreter.abi.combinations import EMPTY, JOINER
from patamat.interpreter.abi.move_numbers import Shape
from patamat.interpreter.abi.texts import Texts
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import imagining
from patamat.interpreter.play.game import Game, State
from patamat.interpreter.play.history import Event
from patamat.interpreter.play.referee.messages import Cause, Choice, Landing, Tap, TapKind
from patamat.interpreter.runner import Runner

MOST_TRIED = 1000
IMAGINED_GAMES = 8
#: Where only landings are foretold, a verb is given up if so many of its first moves land no piece.
MOST_IN_VAIN = 6


def tap_kinds(shape: Shape) -> list[TapKind]:
    """For each word: it tells one that names a thing from a fixed word or a number that is spelt like one."""
    are_names = (
        any(len(word) == 1 and not isinstance(word[0], str) and word[0].type.sort is Sort.THING for word in alike)
        for alike in zip(*(spelling.words for spelling in shape.spellings), strict=True)
    )
    return ["name" if is_name else "text" if at else "verb" for at, is_name in enumerate(are_names)]


def _tap(word: str, kind: TapKind, texts: Texts) -> Tap:
    if not texts.parts or word in texts.listed:
        return {"word": word, "kind": kind}
    return {"word": word, "kind": kind, "members": [] if word == EMPTY else word.split(JOINER)}


class Previewer:
    """Where there are secrets, the copies have them dealt anew, so a preview gives nothing away.

    A landing then counts only if it is the same in all the copies, and no cause is foretold.
    """

    def __init__(self, game: Game) -> None:
        self._game, self._has_secrets = game, game._compiled.layout.has_secrets
        self._shapes = [(shape, tap_kinds(shape)) for shape in reversed(game._compiled.spellings.shapes)]

    @cached_property
    def _runner(self) -> Runner:
        game = self._game
        if not self._has_secrets:
            return game._runner
        return Runner(game._compiled, game._engine, Mode.TRACE, [imagining.imagine_for_actor])

    def choices(self, state: State) -> list[Choice]:
        offers, seat = state._position.offers, state.actor or ""
        can_show = not self._has_secrets or self._game._checked.world.things.of_kind(Kind.PIECE)
        foreseen = self._foreseen(state, offers, 0) if can_show and len(offers) <= MOST_TRIED else {}
        landings = {move: found for move, events in foreseen.items() if (found := _landing(events, move, seat))}
        for stream in range(1, IMAGINED_GAMES if self._has_secrets and landings else 0):
            again = self._foreseen(state, landings, stream)
            landings = {move: it for move, it in landings.items() if it == _landing(again.get(move, []), move, seat)}
        choices: list[Choice] = []
        for move, offer in offers.items():
            shape, kinds = next(found for found in self._shapes if found[0].first <= offer.number)
            choices.append(
                {
                    "move": move,
                    "taps": list(map(_tap, move.split(" "), kinds, shape.texts)),
                    "lands": landings.get(move),
                    "causes": [] if self._has_secrets else list(_causes(foreseen.get(move, []))),
                }
            )
        return choices

    def _foreseen(self, state: State, moves: Collection[str], stream: int) -> dict[str, list[Event]]:
        """What each move would bring about in this turn. A fault is left to be reported if its move is made."""
        runner, position, found = self._runner, state._position, {}
        layout, seat = runner.layout, self._game._seat(state.actor or "")
        tried, landing = Counter[str](), set[str]()
        with runner.lock, suppress(RulesError):
            if self._has_secrets:
                runner.call("play_at_random", 0, on=position)
                if not runner.call("imagine_for_actor", stream):
                    return {}
                position, _ = runner.advance("play_at_random", 0)
            for move in filter(position.offers.__contains__, moves):
                verb = move.partition(" ")[0]
                if self._has_secrets and verb not in landing and tried[verb] == MOST_IN_VAIN:
                    continue
                tried[verb] += 1
                with suppress(RulesError):
                    runner.call("play", position.offers[move].payload, on=position)
                    trace = runner.machine.read(layout.trace, runner.slot(layout.trace_length))
                    events = self._game._observer.events(trace, seat)
                    found[move] = list(takewhile(lambda event: event["event"] != "turn", events))
                    if self._has_secrets and _landing(found[move], move, state.actor or ""):
                        landing.add(verb)
        return found


def _landing(events: Sequence[Event], move: str, seat: str) -> Landing | None:
    """Of all that a move sets going, the journey that the player thinks of as the move."""
    sent = [event for event in events if event["event"] == "send"]
    if not sent or "piece" not in sent[0]:  # a move that begins with a card is made with that card
        return None
    pieces = [event for event in sent if "piece" in event and event["to"] not in (None, event["from"])]
    words = set(move.split(" "))
    main = min(pieces, key=lambda it: (it.get("owner") != seat, not words & {it["from"], it["to"]}), default=None)
    if main is None:
        return None
    return {"piece": main["piece"], "owner": main.get("owner"), "from": main["from"], "to": main["to"]}


def _causes(events: Sequence[Event]) -> Iterator[Cause]:
    for by, variable in dict.fromkeys((event["by"], event.get("variable")) for event in events if "by" in event):
        yield {"by": by, "variable": variable}
