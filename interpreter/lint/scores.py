"""Layer 2: a score that rests on a secret."""

from collections.abc import Iterable, Iterator

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.diagnostics import Diagnostic, warning
from patamat.interpreter.lower.secret_reads import Contents, Knowledge, SecretRead, SecretReads


def secret_scores(checked_games: Iterable[CheckedGame]) -> Iterator[Diagnostic]:
    for checked in checked_games:
        score = checked.formulas.get("score")
        if score and (reads := SecretReads(checked, only_declared=True).of_value(score.value)):
            message = (
                f"The score rests on {_described(reads[0])}, so until the game is over, a player who does not see that"
                " is shown no score. If that is meant, waive this; if not, count something that everyone sees."
            )
            yield warning("secret-score", score.origin.span, message, "score")
            return


def _described(read: SecretRead) -> str:
    if isinstance(read, Contents):
        return f"the secret `{read.variable.name.removeprefix('#')}`"
    return "what a player knows" if isinstance(read, Knowledge) else "cards or pieces that can be hidden"
