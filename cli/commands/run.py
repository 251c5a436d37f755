"""`patamat run`."""

import json
import random
import secrets
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer

from patamat.cli.commands.arguments import AsJson, HouseRules, Options, Players, chosen_options, load_checked, pairs
from patamat.cli.presentation.phrases.catalogue import LANGUAGES, Language, choose_language
from patamat.cli.presentation.plain_text import plain
from patamat.cli.terminal.save_file import SaveFile
from patamat.cli.terminal.transcript import Transcript, play_unattended
from patamat.cli.terminal.wording import Wording
from patamat.dsl.wording import listed
from patamat.interpreter.play.bots import PERFECT
from patamat.interpreter.play.game import Game, IllegalMove
from patamat.interpreter.play.referee import Referee
from patamat.interpreter.play.saves import HUMAN, MOST_SEED, Save, player_for, tidy_name

_SEAT_HELP = "Who plays a seat: human, random, greedy, search, search:easy, search:hard, search:ITERATIONS or perfect."


def command(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="A rules file, or the name of a shipped game.")
    ] = None,
    house: HouseRules = None,
    players: Players = None,
    options: Options = None,
    seat: Annotated[list[str] | None, typer.Option(metavar="SEAT=PLAYER", help=_SEAT_HELP)] = None,
    name: Annotated[list[str] | None, typer.Option(metavar="SEAT=NAME", help="What to call a seat's player.")] = None,
    lots: Annotated[bool, typer.Option("--lots", help="Draw lots for who takes the first seat.")] = False,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same game.")] = None,
    moves: Annotated[
        str | None, typer.Option(metavar='"A, B"', help="Make these moves first, chance's included.")
    ] = None,
    max_moves: Annotated[
        int, typer.Option(metavar="N", min=0, help="Stop when bots and chance have made so many moves in a row.")
    ] = 20_000,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the game as it is played.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Play on from a saved game.")] = None,
    web: Annotated[bool, typer.Option("--web", help="Play in the browser.")] = False,
    watch: Annotated[
        bool, typer.Option("--watch", help="Play in the browser, and reload when the rules change.")
    ] = False,
    lang: Language = None,
    as_json: AsJson = False,
) -> None:
    """Play a game. In a terminal the first seat is yours; without one, bots play every seat."""
    language, chosen = choose_language(lang), _chosen_seats(seat)
    names = {key: tidied for key, typed in pairs(name, "--name").items() if (tidied := tidy_name(typed))}
    if seed is not None and not 0 <= seed <= MOST_SEED:
        raise typer.BadParameter(f"choose a whole number from 0 to {MOST_SEED}.", param_hint="--seed")
    if web or watch:
        given = {"--save": save, "--resume": resume, "--moves": moves, "--json": as_json or None}
        _refuse(given, "it does not go with --web. The page has its own buttons to save and to open a game.")
        _refuse({"--lots": lots or None}, "it does not go with --web. The page has its own button to draw lots.")
        if PERFECT in chosen.values():
            raise typer.BadParameter("the page has no perfect robot. Take search:hard.", param_hint="--seat")
    if resume:
        given_too = {"GAME": game, "--with": house or None, "--players": players, "--option": options or None}
        _refuse(
            given_too | {"--seed": seed, "--lots": lots or None},
            "it does not go with --resume, since the save holds its own.",
        )
        store = SaveFile(resume)
        referee = store.open()
        referee.store = store
        _check_seats(referee.game, chosen)
        _check_seats(referee.game, names, "--name")
        referee.names |= names
        for each, player in chosen.items():
            referee.seat(each, player)
    elif game is None:
        raise typer.BadParameter("name a game, or give --resume FILE. `patamat games` lists them.", param_hint="GAME")
    elif web or watch:
        from patamat.cli.commands.run_web import run_in_browser

        run_in_browser(game, house or (), players, chosen_options(options), chosen, names, seed, lang, watch)
        return
    else:
        loaded = Game(load_checked(game, house, players, options))
        seats = _seated(loaded, chosen, _is_at_terminal() and not as_json)
        _check_seats(loaded, names, "--name")
        begun = Save(loaded, secrets.randbelow(10**9) if seed is None else seed, seats, names=names)
        referee = Referee(begun.rotated(random.Random(begun.seed).randrange(len(seats))) if lots else begun)
    if PERFECT in referee.players.values():
        from patamat.cli.commands.solving import prepare_perfect

        prepare_perfect(referee.game, "--seat")
    referee.lang = lang or referee.lang
    language = referee.lang if referee.lang in LANGUAGES else language
    if save and not (resume and save.exists() and save.samefile(resume)):
        referee.store = store = SaveFile(save)
        store.claim(referee.checked.rules, language)
    wording = Wording(referee.checked, language, referee.names)
    greeting = wording.say("lots-drawn", players=", ".join(map(wording.name, referee.players))) if lots else ""
    _play(referee, wording, moves or "", max_moves, as_json, greeting)


def _play(referee: Referee, wording: Wording, first_moves: str, max_moves: int, as_json: bool, greeting: str) -> None:
    transcript = None if as_json or referee.humans else Transcript(referee, wording)
    if transcript:
        transcript.introduce(with_seed=True)
    try:
        for number, move in enumerate(filter(str.strip, first_moves.split(",")), 1):
            try:
                referee.play(move.strip())
            except IllegalMove as error:
                raise typer.BadParameter(plain(f"at move {number}: {error}"), param_hint="--moves") from None
            if referee.fault:
                raise referee.fault
    except BaseException:
        if transcript:  # what led up to the fault
            transcript.catch_up()
            transcript.flush()
        raise
    if referee.humans:
        from patamat.cli.terminal.interactive import InteractiveGame

        InteractiveGame(referee, wording, sys.stderr if as_json else sys.stdout, max_moves, greeting).play()
    else:
        play_unattended(referee, len(referee.moves) + max_moves, transcript)
        if transcript:
            transcript.conclude()
        if not referee.state.over:
            print(wording.say("limit", moves=max_moves), file=sys.stderr)
    if as_json:
        print(json.dumps(referee.record(for_players=True)))


def _is_at_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _refuse(given: Mapping[str, object], reason: str) -> None:
    for flag, value in given.items():
        if value is not None:
            raise typer.BadParameter(reason, param_hint=flag)


def _chosen_seats(written: Sequence[str] | None) -> dict[str, str]:
    chosen = pairs(written, "--seat")
    try:
        for player in chosen.values():
            player_for(player, 0)
    except ValueError as error:
        raise typer.BadParameter(plain(f"{error}."), param_hint="--seat") from None
    return chosen


def _check_seats(game: Game, chosen: Mapping[str, str], flag: str = "--seat") -> None:
    for seat in chosen:
        if seat not in game.players:
            message = f"with {len(game.players)} players the seats are {listed(game.players, 'and')}, not `{seat}`."
            raise typer.BadParameter(plain(message), param_hint=flag)


def _seated(game: Game, chosen: Mapping[str, str], is_attended: bool) -> dict[str, str]:
    """The first seat is the user's by default. People face the stronger bot; bots alone play the quick one."""
    _check_seats(game, chosen)
    if is_attended and HUMAN not in chosen.values():
        chosen = {game.players[0]: HUMAN, **chosen}
    return {seat: chosen.get(seat, "search" if HUMAN in chosen.values() else "greedy") for seat in game.players}
