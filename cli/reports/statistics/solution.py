"""Puts a solved game into words and a table."""

from collections.abc import Sequence

from patamat.cli.reports.statistics.game_phrasing import GamePhrasing
from patamat.cli.reports.statistics.report import Report, Row, Section, Table
from patamat.interpreter.play.internals import compiled_of
from patamat.interpreter.solve.solver import NEAR, Solution

_DIGITS, _MOST_MOVES_SHOWN = 4, 40


def solution_report(solution: Solution, words: GamePhrasing) -> Report:
    ways = {"random": solution.random} | ({"perfect": solution.perfect} if solution.perfect else {})

    def row(name: str, shares: Sequence[float]) -> Row:
        return Row([name, *(_percent(share, words) for share in shares)])

    rows = [row(words.name(seat), [it.wins[seat] for it in ways.values()]) for seat in words.game.players]
    for key, field in (("draw", "draws"), ("all-lose", "lost"), ("endless", "endless")):
        shares = [getattr(chances, field) for chances in ways.values()]
        if any(shares):
            rows.append(row(words.say(f"row-{key}"), shares))
    lengths = ("" if it.mean_moves is None else words.number(it.mean_moves, 2) for it in ways.values())
    rows.append(Row([words.say("row-mean-moves"), *lengths]))
    table = Table(words.header("seat", *ways), rows)
    notes = [words.say("on-chances"), *[words.say("on-partners")] * (_sides(words) < len(words.game.players))]
    subtitle = words.say(
        "solved", positions=words.counted("positions", solution.positions), setting=words.players_and_options()
    )
    sections = [Section(words.say("chances"), table=table, note=" ".join(notes))]
    return Report(
        words.language, words.title(), subtitle, _warnings(solution, words), sections, _verdict(solution, words)
    )


def _sides(words: GamePhrasing) -> int:
    return compiled_of(words.game).layout.sides


def _percent(share: float, words: GamePhrasing) -> str:
    """Only a result that is certain, or impossible, is shown as whole."""
    if share in (0, 1):
        return words.whole_percent(share)
    is_near = round(100 * share, _DIGITS) in (0, 100)
    return words.say("percent", number=words.number(100 * share, 10 if is_near else _DIGITS))


def _warnings(solution: Solution, words: GamePhrasing) -> list[str]:
    if not solution.dead_end:
        return [] if solution.dead_end is None else [words.say("no-end")]
    more = [words.counted("more", len(solution.dead_end) - _MOST_MOVES_SHOWN)]
    moves = solution.dead_end[:_MOST_MOVES_SHOWN] + more * (len(solution.dead_end) > _MOST_MOVES_SHOWN)
    return [words.say("dead-end", moves=", ".join(moves))]


def _verdict(solution: Solution, words: GamePhrasing) -> str:
    if not solution.perfect:
        return words.say(f"imperfect-{solution.imperfection}")
    wins = solution.perfect.wins
    best = max(wins.values())
    leaders, share = [seat for seat in wins if best - wins[seat] < NEAR], _percent(best, words)
    if _sides(words) == 1:
        return words.say("perfect-alone", share=share)
    key = "draw" if not best else "wins" if best == 1 else "even" if len(leaders) == len(wins) else "chance"
    return words.say(f"perfect-{key}", side=" + ".join(map(words.name, leaders)), share=share)
