"""All that the terminal says about one game, in one language."""

from collections.abc import Iterator, Mapping

from patamat.cli.presentation.narration.narrator import Narrator
from patamat.cli.presentation.narration.player_names import with_names
from patamat.cli.presentation.narration.prose import Prose
from patamat.cli.presentation.narration.vocabulary import house_rule_title, vocabulary_of
from patamat.cli.presentation.phrases.catalogue import say
from patamat.cli.presentation.plain_text import one_line
from patamat.cli.presentation.scene import scene_of
from patamat.cli.terminal.save_file import path_of
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.wording import command_line
from patamat.interpreter.play.referee import Referee


class Wording:
    def __init__(self, checked: CheckedGame, language: str, names: Mapping[str, str] | None = None) -> None:
        self.language, self.scene = language, scene_of(checked, language)
        house_rules = (house_rule_title(layer, language) for layer in checked.rules.house_rules)
        self.title = one_line(" + ".join([self.scene["title"], *house_rules]))
        self.narrator = Narrator(with_names(vocabulary_of(checked, language, self.scene), names or {}))
        self.texts = Prose(checked, self.narrator)
        self.world, self.name = checked.world, self.narrator.name

    def say(self, key: str, /, **gaps: object) -> str:
        return say(self.language, "terminal", key, **gaps)

    def score(self, score: int) -> str:
        return f"{self.scene['score_label'] or self.say('score')}: {score}"

    def result(self, referee: Referee) -> Iterator[str]:
        """The places of a finished game; or else how far it came, and how to play on."""
        view = referee.view(None)
        places, scores = view["places"], view["scores"] or {}
        if places is None:
            yield self.say("unfinished", moves=len(referee.moves))
            if path := path_of(referee):
                yield self.say("resume", file=command_line([str(path)]))
            return
        yield self.say("result")
        for seat in sorted(places, key=places.__getitem__):
            score = f" ({self.score(scores[seat])})" if scores.get(seat) is not None else ""
            yield f"  {places[seat]}. {self.name(seat)}{score}"
