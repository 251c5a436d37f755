"""What a report calls a game, its seats and its setting."""

from contextlib import suppress

from patamat.cli.presentation.narration.vocabulary import house_rule_title, title_of
from patamat.cli.presentation.scene.faces import Faces
from patamat.cli.reports.statistics.phrasing import Phrasing
from patamat.dsl.checker.declare.seats import option_text
from patamat.dsl.diagnostics import RulesError
from patamat.dsl.look.look_reader import Look, look_of
from patamat.interpreter.play.game import Game
from patamat.interpreter.play.internals import checked_of


class GamePhrasing(Phrasing):
    def __init__(self, game: Game, language: str) -> None:
        super().__init__(language)
        self.game, self.checked = game, checked_of(game)
        #: An option or a house rule that the report varies, and that its heading therefore leaves out.
        self.varied: set[str] = set()
        look = Look()
        with suppress(RulesError):  # a fault in how the game looks must not cost its figures
            look = look_of(self.checked)
        self._seats = Faces(self.checked, look, language).seats

    def name(self, seat: str) -> str:
        return self._seats[seat]["label"] if seat else ""

    def title(self) -> str:
        layers = (layer for layer in self.checked.rules.house_rules if layer.name not in self.varied)
        house_rules = (house_rule_title(layer, self.language) for layer in layers)
        return " + ".join([title_of(self.checked.rules, self.language), *house_rules])

    def players_and_options(self) -> str:
        options = (each for each in self.checked.world.options.values() if each.name not in self.varied)
        changed = [f"{each.name}={option_text(each.value)}" for each in options if each.value != each.default]
        return "; ".join([self.counted("players", len(self.game.players)), *changed])
