"""Checks one game or house rule, layer by layer. A layer runs only if those before it found no error."""

from dataclasses import replace

from patamat.dsl.diagnostics import Diagnostic, RulesError, Span, fault
from patamat.dsl.merge import Rules, merge
from patamat.dsl.source import Finder
from patamat.interpreter.checks.blame import blamed
from patamat.interpreter.checks.board import board_faults
from patamat.interpreter.checks.names import unused_names
from patamat.interpreter.checks.settings import Reading
from patamat.interpreter.checks.verdict import Verdict, counted, each_once, identity
from patamat.interpreter.checks.waivers import waived, waivers_of

#: A house rule need not tidy up what it makes idle in its game.
_IDLE = ("unused", "never-in-play")


def check_game(path: str, play: bool, finder: Finder) -> Verdict:
    try:
        rules = merge(path, finder=finder)
    except RulesError as error:
        return Verdict(path, each_once(error.diagnostics))
    verdict = _unwaived(rules, path, play, finder)
    try:
        waivers = waivers_of(rules.layers)
    except RulesError as error:
        return replace(verdict, diagnostics=each_once([*verdict.diagnostics, *error.diagnostics]))
    own = None if verdict.has_errors else rules.main.source
    return replace(verdict, diagnostics=each_once(waived(verdict.diagnostics, waivers, own)))


def _unwaived(rules: Rules, path: str, play: bool, finder: Finder) -> Verdict:
    verdict = _layers(rules, path, play, finder)
    if rules.main.base:
        verdict.diagnostics = _of_house_rule(verdict.diagnostics, rules, play, finder)
    return verdict


def _layers(rules: Rules, path: str, play: bool, finder: Finder) -> Verdict:
    verdict = Verdict(path, rests_on=[layer.source.path for layer in rules.layers])
    try:
        reading = Reading(rules)
        if reading.errors:
            raise RulesError(reading.errors)
        settings = counted(len(reading.definitions), "setting")
        verdict.proved.append(f"every name and sentence is sound, in {settings} of players and options")
        if not reading.is_whole:
            verdict.sampled.append("an option has so many values that only some were read")
        verdict.diagnostics += [*unused_names(list(reading.definitions.values())), *board_faults(reading.definitions)]
        if play:
            from patamat.interpreter.checks.playing import play_through

            play_through(reading, verdict, finder)
    except RulesError as error:
        verdict.diagnostics += error.diagnostics
    except RecursionError:
        message = "This game's sentences rest on each other too deeply."
        verdict.diagnostics += fault("too-large", Span(rules.main.source), message).diagnostics
    return verdict


def _of_house_rule(diagnostics: list[Diagnostic], rules: Rules, play: bool, finder: Finder) -> list[Diagnostic]:
    """The game's own errors stay where they are, and its own warnings are left to it. The rest point into the house rule."""
    base = rules.main.base
    assert base
    below = {layer.source for layer in base.lineage()}
    own = [found for found in diagnostics if found.span.source not in below]
    others = [found for found in diagnostics if found.span.source in below and found.code not in _IDLE]
    if not others:
        return own
    path = base.source.path
    in_base = set(map(identity, _layers(merge(path, finder=finder), path, play, finder).diagnostics))
    own += [blamed(found, rules) for found in others if identity(found) not in in_base]
    return own + [found for found in others if identity(found) in in_base and found.severity == "error"]
