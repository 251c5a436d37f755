"""Layer 3: runs the examples, plays seeded games, and reports what went wrong or never happened in them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.diagnostics import Diagnostic, Note, Origin, warning
from patamat.dsl.parse.game_tree import WrittenRule
from patamat.dsl.wording import counted
from patamat.interpreter.examples.suite import run_examples
from patamat.interpreter.lint.difference import changes_nothing
from patamat.interpreter.lint.probe import STANDSTILL, Ending
from patamat.interpreter.lint.request import answerable
from patamat.interpreter.lint.sample import Sample, Witness
from patamat.interpreter.lint.settings import Reading, Setting, spread
from patamat.interpreter.lint.twins import crowding
from patamat.interpreter.lint.verdict import Verdict, identity
from patamat.interpreter.lint.witness import notes_for, shrunk

#: Effort is counted in the module, so that the same games are played on any machine. See `probing.EFFORT`.
EFFORT = 4_000_000
#: While something has yet to happen, so many times as much is spent on waiting for it.
_PATIENCE = 15
_MOST_SETTINGS = 16
_MOST_FAULTS = 5
#: A seat is said never to win only if fair play would do that to it less often than this.
_FLUKE = 1e-6
_FAR_TOO_LONG = 20  # times the usual length of a game
_NEVER_IN_PLAY = {
    "forbid": "never forbade a move",
    "prefer": "never ruled a move out",
    "move": "was never made",
    "card": "was never carried out",
}


def play_through(reading: Reading, verdict: Verdict) -> list[Setting]:
    """Gives the settings that it played."""
    examples = run_examples(reading.rules)
    verdict.diagnostics += examples.diagnostics
    if examples.count and not examples.diagnostics:
        verdict.proved.append(f"{counted(examples.count, 'example')} hold{'s' * (examples.count == 1)}")
    awaited = _awaited(reading.checked_games)
    samples = _play(reading.checked_games, set(awaited) - examples.fired)
    verdict.sampled.append(_account(samples, len(reading.checked_games)))
    _report(reading, verdict, samples, awaited, examples.fired)
    return [sample.setting for sample in samples]


def _report(
    reading: Reading,
    verdict: Verdict,
    samples: list[Sample],
    awaited: Mapping[tuple[str, str], tuple[Origin, str]],
    fired_in_examples: set[tuple[str, str]],
) -> None:
    game = [verdict.file, *reading.request.house]
    if faults := _faults(samples, game):
        verdict.diagnostics += faults
        return
    if not any(found.code == "no-ending" for found in verdict.diagnostics):
        verdict.diagnostics += _endless(samples, game)
    if any(found.code in ("no-ending", "endless") for found in verdict.diagnostics):
        return  # what never happened would have had its turn in a game that ends
    fired = fired_in_examples.union(*(sample.probe.fired() for sample in samples))
    games = counted(sum(sample.games for sample in samples), "game")
    verdict.diagnostics += _never_wins(samples)
    idle = [_never_in_play(origin, what, games) for key, (origin, what) in awaited.items() if key not in fired]
    if not idle and changes_nothing(reading.rules, samples, fired):
        message = f"This house rule made no difference in {games}, nor in an example. If it is rare, add an example."
        top = answerable(reading.rules)[-1].root
        verdict.diagnostics.append(warning("no-change", (top.get("extends") or top).span, message))
    verdict.diagnostics += idle


def _play(checked_games: Mapping[Setting, CheckedGame], awaited: set[tuple[str, str]]) -> list[Sample]:
    """Making a module is the dearest step, so the first round takes few settings. The rest join if need be."""
    settings = spread(list(checked_games), _MOST_SETTINGS)
    samples: dict[Setting, Sample] = {}
    for round in range(1 + _PATIENCE):
        for setting in _covering(settings) if not round else settings if awaited else ():
            if setting not in samples:
                samples[setting] = Sample(setting, checked_games[setting])
        for sample in samples.values():
            if not sample.games or ((awaited or _may_never_win(sample)) and not _is_faulty(sample)):
                sample.spend(EFFORT // len(samples))
        awaited = awaited.difference(*(sample.probe.fired() for sample in samples.values()))
    return list(samples.values())


def _covering(settings: Sequence[Setting]) -> list[Setting]:
    """The first, and enough of the others to have each number of players and each option's value once."""
    chosen = [settings[0]]
    for setting in sorted(settings, key=lambda each: -len(each.options)):
        has_players = any(each.players == setting.players for each in chosen)
        if not has_players or not set(setting.options) <= {pair for each in chosen for pair in each.options}:
            chosen.append(setting)
    return [setting for setting in settings if setting in chosen]


def _account(samples: Sequence[Sample], settings: int) -> str:
    games, moves = sum(sample.games for sample in samples), sum(sample.moves for sample in samples)
    remarks = {
        "by the hints": sum(sample.by_hints for sample in samples),
        "unfinished": sum(sample.unfinished for sample in samples),
    }
    details = [f"{count:,} {what}" for what, count in remarks.items() if count]
    if len(samples) < settings:
        details.append(f"in {len(samples)} of the settings")
    if not all(sample.probe.compares_twins for sample in samples):
        details.append("moves of one spelling not compared")
    return f"{counted(games, 'game')}, {counted(moves, 'move')}" + (f" ({', '.join(details)})" if details else "")


def _awaited(checked_games: Mapping[Setting, CheckedGame]) -> dict[tuple[str, str], tuple[Origin, str]]:
    """What ought to come into play. A house rule answers only for what it adds."""
    found = {}
    for checked in checked_games.values():
        outline, own = checked.world.outline, {layer.source for layer in answerable(checked.rules)}
        menus = [menu for menu in outline.menus.values() if menu.origin in checked.reached]
        # A rule that is there only for moves that are tried leaves no trace in play.
        played = (rule for rule in outline.rules.values() if not _is_for_trials(rule, checked))
        parts = [(rule.origin, rule.op) for rule in played]
        parts += [(move.origin, "move") for menu in menus for move in menu.moves]
        parts += [(card.origin, "card") for name, card in outline.cards.items() if checked.world.families[name]]
        for origin, what in parts:
            if origin.span.source in own:
                found[origin.kind, origin.name] = origin, what
    return found


def _is_for_trials(rule: WrittenRule, checked: CheckedGame) -> bool:
    return "looking-ahead" in checked.vocabulary.words_under(rule.origin) - checked.world.names.keys()


def _never_in_play(origin: Origin, what: str, games: str) -> Diagnostic:
    message = (
        f"The {origin.kind} `{origin.name}` {_NEVER_IN_PLAY.get(what, 'never did anything')} in {games}, nor in an"
    )
    cure = "If it is only rare, add an example that shows it."
    return warning("never-in-play", origin.span, f"{message} example. {cure}", origin.name)


def _is_faulty(sample: Sample) -> bool:
    return not sample.lengths or any(each.played.ending is not Ending.UNFINISHED for each in sample.witnesses.values())


def _faults(samples: Sequence[Sample], game: Sequence[str]) -> list[Diagnostic]:
    shortest: dict[object, tuple[Diagnostic, Sample, Witness]] = {}
    cases = [(sample, witness) for sample in samples for witness in sample.witnesses.values()]
    for sample, witness in sorted(cases, key=lambda case: case[1].played.length):
        if witness.played.ending is not Ending.UNFINISHED:
            found = _fault(sample, witness)
            shortest.setdefault(identity(found), (found, sample, witness))
    return [
        replace(found, notes=(*found.notes, *notes_for(sample, shrunk(sample, witness), game)))
        for found, sample, witness in list(shortest.values())[:_MOST_FAULTS]
    ]


def _fault(sample: Sample, witness: Witness) -> Diagnostic:
    probe, played = sample.probe, witness.played
    if played.error:
        return played.error
    if played.ending is Ending.STANDSTILL:
        message = (
            f"Play comes to a standstill: in {STANDSTILL:,} moves of chance, nobody had a move and nothing changed."
        )
        return Diagnostic("stuck", message, probe.checked.turn.span)
    probe.replay(witness.moves, played.twin)
    one, other = probe.twins()
    spelt = probe.compiled.spellings.text(played.twin)
    message = f"`{spelt}` stands for two moves that do different things, and a player can only have the first."
    notes = (Note(f"The other is the move `{one.name}`:", one.span),) if one != other else ()
    cause = crowding(probe, spelt.split()) if one == other else None
    cure = cause or "Let `reads` spell what tells them apart."
    return Diagnostic("two-effects", f"{message} {cure}", other.span, notes=notes)


def _endless(samples: Sequence[Sample], game: Sequence[str]) -> Iterator[Diagnostic]:
    for sample in samples:
        witness, checked = sample.witnesses.get(Ending.UNFINISHED), sample.probe.checked
        if witness is None or (sample.lengths and witness.played.length < _FAR_TOO_LONG * sample.usual_length):
            continue
        message = f"{sample.unfinished:,} of {counted(sample.games, 'game')} had not ended after"
        message += f" {counted(witness.played.length, 'move')}"
        if sample.lengths:
            message += f", though most take about {sample.usual_length:,}. Some position leaves no way to the end."
            notes = notes_for(sample, shrunk(sample, witness), game)
        else:
            message += ". The rule that ends the game may never apply."
            if "progress" in checked.formulas:
                message += f" Or the hint at {checked.formulas['progress'].origin.span} leads the bots astray."
            else:
                message += " Or it takes good play: then tell the bots what `progress` is, under `hints`."
            notes = (Note(f"This shows with {sample.setting}."),)
        yield warning("endless", checked.turn.span, message, notes=notes)
        return


def _may_never_win(sample: Sample) -> bool:
    return sample.decided > 0 and len(sample.wins) < sample.setting.players


def _never_wins(samples: Sequence[Sample]) -> Iterator[Diagnostic]:
    named = set()
    for sample in samples:
        world = sample.probe.checked.world
        if not _may_never_win(sample) or (1 - 1 / max(sample.probe.layout.sides, 2)) ** sample.decided > _FLUKE:
            continue
        for name in (world.things[seat].name for seat in world.seats if seat not in sample.wins):
            message = f"The seat `{name}` won none of the {sample.decided:,} games that somebody won."
            notes = (Note(f"This shows with {sample.setting}."),)
            if name not in named:
                yield warning("never-wins", world.names[name].span, message, name, notes)
            named.add(name)
