"""All that the terminal says about one game, in one language."""

import shlex
from collections.abc import Iterator

from patamat.cli.presentation.narration.narrator import Narrator
from patamat.cli.presentation.narration.vocabulary import vocabulary_of
from patamat.cli.presentation.phrases.catalogue import phrases
from patamat.cli.presentation.plain_text import one_line
from patamat.cli.presentation.scene import scene_of
from patamat.cli.terminal.match import Match
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.read.nodes import prose


class Wording:
    def __init__(self, checked: CheckedGame, language: str) -> None:
        self.language, self.scene = language, scene_of(checked, language)
        house_rules = (prose(layer.root, "title", language) or layer.name for layer in checked.rules.house_rules)
        self.title = one_line(" + ".join([self.scene["title"], *house_rules]))
        self.narrator = Narrator(vocabulary_of(checked, language, self.scene))
        self.world, self.name = checked.world, self.narrator.name

    def say(self, key: str, /, **gaps: object) -> str:
        return phrases(self.language)["terminal"][key].format(**gaps)

    def score(self, score: int) -> str:
        return f"{self.scene['score_label'] or self.say('score')}: {score}"

    def result(self, match: Match) -> Iterator[str]:
        """The places of a finished game; or else how far it came, and how to play on."""
        places, scores = match.state.places, match.state.scores
        if places is None:
            yield self.say("unfinished", moves=len(match.moves))
            if match.path:
                yield self.say("resume", file=shlex.quote(str(match.path)))
            return
        yield self.say("result")
        for seat in sorted(places, key=places.__getitem__):
            score = f" ({self.score(own)})" if scores and (own := scores[seat]) is not None else ""
            yield f"  {places[seat]}. {self.name(seat)}{score}"
