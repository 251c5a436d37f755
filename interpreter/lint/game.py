"""Checks one game or house rule, layer by layer. A layer runs only if those before it found no error."""

from dataclasses import replace

from patamat.dsl.checker.declare.seats import WrongSetting
from patamat.dsl.diagnostics import Diagnostic, RulesError, Span
from patamat.dsl.merge.layers import Layer
from patamat.dsl.merge.merger import alone, merge
from patamat.dsl.merge.rules import Rules
from patamat.dsl.wording import counted
from patamat.interpreter.lint.blame import blamed
from patamat.interpreter.lint.board import board_faults
from patamat.interpreter.lint.file_conventions import with_encodings, writing_faults
from patamat.interpreter.lint.misreadings import misreadings
from patamat.interpreter.lint.names import unused_names
from patamat.interpreter.lint.preparing import prepare_quickly, prepare_the_rest
from patamat.interpreter.lint.prose import prose_faults
from patamat.interpreter.lint.replacements import dropped_keys
from patamat.interpreter.lint.request import Request, base_of
from patamat.interpreter.lint.scores import secret_scores
from patamat.interpreter.lint.settings import Reading
from patamat.interpreter.lint.verdict import IDLE, Verdict, each_once, identity
from patamat.interpreter.lint.waivers import waived, waivers_of

_LEFT_IDLE = ("unused", "never-in-play", "always-same", "no-effect")
_FOUND_IN_PLAY = ("run-time", "limit", "stuck", "two-effects", "endless", "never-wins", "too-large", "claim")


def check_game(path: str, request: Request) -> Verdict:
    """Raises only `WrongSetting`, if the request names players or options that the game does not have."""
    try:
        rules = merge(path, request.house, request.finder)
    except RulesError as error:
        return Verdict(path, each_once(with_encodings(error.diagnostics)))
    verdict = _layers(rules, path, request)
    found = [each for each in verdict.diagnostics if not (request.is_narrowed and each.code in IDLE)]
    if base := base_of(rules):
        found = _of_house_rule(found, rules, base, request)
    is_whole = not (verdict.has_errors or request.is_narrowed or request.house)
    try:
        found = waived(found, waivers_of(rules.layers), rules.main.source if is_whole else None)
    except RulesError as error:
        found += error.diagnostics
    return replace(verdict, diagnostics=each_once(found))


def _layers(rules: Rules, path: str, request: Request) -> Verdict:
    verdict = Verdict(path, parts=[layer.source.path for layer in rules.layers if layer.is_part])
    try:
        reading = Reading(rules, request)
        reading.raise_errors()
        verdict.proved.append(f"names and types fit in {counted(len(reading.checked_games), 'setting')}")
        if not reading.is_whole:
            verdict.sampled.append("some of the options' many values")
        verdict.diagnostics += [
            *unused_names(list(reading.checked_games.values())),
            *misreadings(list(reading.checked_games.values()), reading.is_whole),
            *board_faults(reading.checked_games),
            *secret_scores(reading.checked_games.values()),
        ]
        verdict.diagnostics += [*rules.dropped, *dropped_keys(rules), *writing_faults(rules.layers)]
        verdict.diagnostics += reading.claims.warnings
        verdict.diagnostics += prose_faults(next(iter(reading.checked_games.values())))
        if request.play:
            from patamat.interpreter.lint.playing import play_through

            played = play_through(reading, verdict)
            if not verdict.has_errors:
                prepare_the_rest(reading, played)
        else:
            prepare_quickly(reading)
    except WrongSetting:
        raise
    except RulesError as error:
        verdict.diagnostics += with_encodings(error.diagnostics)
    except RecursionError:
        message = "This game's sentences rest on each other too deeply."
        verdict.diagnostics.append(Diagnostic("too-large", message, Span(rules.main.source)))
    return verdict


def _of_house_rule(diagnostics: list[Diagnostic], rules: Rules, base: Layer, request: Request) -> list[Diagnostic]:
    """The base's own errors stay put, and its own warnings are left to it. The rest move to the house rule."""
    below = {layer.source for layer in base.lineage()}
    stays = [found for found in diagnostics if found.span.source not in below or found.code == "example"]
    # A house rule need not tidy up the names and rules that it makes idle.
    others = [found for found in diagnostics if found not in stays and found.code not in _LEFT_IDLE]
    if not others:
        return stays
    plays = request.play and any(found.code in _FOUND_IN_PLAY for found in others)
    try:
        without = _layers(alone(base), base.source.path, Request(plays, finder=request.finder)).diagnostics
    except RulesError as error:
        without = error.diagnostics
    in_base = set(map(identity, without))
    unreadable = {identity(found)[1:3] for found in without if found.severity == "error"}
    others = [found for found in others if found.code != "claim" or identity(found)[1:3] not in unreadable]
    stays += [found for found in others if identity(found) in in_base and found.severity == "error"]
    return stays + [blamed(found, rules) for found in others if identity(found) not in in_base]
