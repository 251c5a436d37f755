"""Runs a plan for a command: its flags, its progress bar, Ctrl-C, and a game that goes wrong."""

import os
import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from patamat.cli.commands.arguments import pairs
from patamat.cli.commands.progress import progress_bar
from patamat.cli.commands.solving import prepare_perfect
from patamat.cli.exits import INTERRUPTED
from patamat.cli.presentation.plain_text import plain
from patamat.cli.reports.diagnostics.text import print_diagnostics
from patamat.dsl.wording import command_line, listed
from patamat.interpreter.extras import MissingExtra
from patamat.interpreter.host import usable_cores
from patamat.interpreter.play import saves
from patamat.interpreter.play.bots import NAMES, PERFECT
from patamat.interpreter.play.game import Game
from patamat.interpreter.simulation.cluster import Cluster, ClusterError
from patamat.interpreter.simulation.cores import Cores
from patamat.interpreter.simulation.retrace import retrace
from patamat.interpreter.simulation.scheduling import play_all
from patamat.interpreter.simulation.tally import GameFailed, Plan, Player, Tally

MOST_GAMES = 10**12

Seed = Annotated[
    int, typer.Option("--seed", metavar="N", min=0, max=saves.MOST_SEED, help="The same seed gives the same figures.")
]
Jobs = Annotated[
    int | None, typer.Option("--jobs", metavar="N", min=1, max=1024, help="How many cores to use. Default: all.")
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at this address.")
]
BotName = Annotated[
    str, typer.Option("--bot", metavar="BOT", help="Who plays: random, greedy, search, search:LEVEL or perfect.")
]
Seats = Annotated[list[str] | None, typer.Option("--seat", metavar="SEAT=BOT", help="Give one seat another bot.")]
MaxMoves = Annotated[
    int, typer.Option("--max-moves", metavar="N", min=1, max=10**9, help="A game this long counts as unfinished.")
]
CsvFile = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Also write the figures as CSV.")]
HtmlFile = Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Also write a report with plots.")]


def chosen_players(game: Game, bot: str, seats: Sequence[str] | None) -> tuple[Player, ...]:
    players = dict.fromkeys(game.players, _player(bot, "--bot"))
    for seat, name in pairs(seats, "--seat").items():
        if seat not in players:
            message = f"this game's seats are {listed(players, 'and')}, not `{seat}`."
            raise typer.BadParameter(plain(message), param_hint="--seat")
        players[seat] = _player(name, "--seat")
    return tuple(players.values())


def _player(text: str, flag: str) -> Player:
    try:
        if text.partition(":")[0] not in NAMES or not (bot := saves.player_for(text, 0)):
            raise ValueError(f"a bot is {listed([*NAMES, 'search:LEVEL'])}, not `{text}`")
    except ValueError as error:
        raise typer.BadParameter(plain(f"{error}."), param_hint=flag) from None
    return Player(bot.name, bot.level if bot.name == "search" else 0)


def usual_games(players: Sequence[Player], at_random: int) -> int:
    """Bots think, so they are given fewer."""
    names = {player.bot for player in players}
    return 100 if "search" in names else at_random if names == {"random"} else at_random // 10


def run(game: Game, plan: Plan, label: str, jobs: int | None, scheduler: str | None) -> Tally:
    """After Ctrl-C, the tally has fewer games than the plan, and the command must end by `leave_interrupted`."""
    if jobs and scheduler is not None:
        raise typer.BadParameter("a cluster's workers decide how many cores they use.", param_hint="--jobs")
    if any(player.bot == PERFECT for player in plan.players):
        prepare_perfect(game, "--bot")
    total = Tally()
    try:
        cores = min(jobs or usable_cores(), usable_cores())
        workers = Cores(game, plan, cores) if scheduler is None else Cluster(game, plan, scheduler)
        with closing(workers), progress_bar() as show:
            play_all(workers, plan, total, lambda done: show(label, done, plan.games, "games"))
    except KeyboardInterrupt:
        pass
    except (ClusterError, MissingExtra) as error:
        print(plain(f"patamat: {error}"), file=sys.stderr)
        raise typer.Exit(1) from None
    except GameFailed as failed:
        _show_failure(game, plan, label, failed)
    return total


def leave_interrupted(note: str) -> NoReturn:
    """Leaves at once: an ordinary exit would wait for threads that may be deep in a slow move."""
    print(note, file=sys.stderr, flush=True)
    sys.stdout.flush()
    os._exit(INTERRUPTED)


def _show_failure(game: Game, plan: Plan, label: str, failed: GameFailed) -> NoReturn:
    (*before, last), found = retrace(game, plan, failed.number)
    save = saves.Save(game, min(plan.seed, saves.MOST_SEED), dict.fromkeys(game.players, saves.HUMAN), before)
    print_diagnostics([found], sys.stderr)
    where = f"game {failed.number + 1:,} of {label} with seed {plan.seed}, at move {len(before) + 1:,}: `{last}`"
    print(plain(f"It first happened in {where}."), file=sys.stderr)
    with tempfile.NamedTemporaryFile("wb", prefix="patamat-", suffix=".json", delete=False) as file:
        file.write(saves.dumps(save).encode())
    print(plain(f"To see that game up to that move: {command_line(['patamat', 'replay', file.name])}"), file=sys.stderr)
    raise typer.Exit(1)
