"""Layer 3: runs the examples, walks or plays the game, and reports what went wrong or never happened in them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.diagnostics import Diagnostic, Note, Origin, warning
from patamat.dsl.parse.game_tree import WrittenRule
from patamat.dsl.wording import counted
from patamat.interpreter.examples.suite import run_examples
from patamat.interpreter.lint import proof
from patamat.interpreter.lint.account import give_account
from patamat.interpreter.lint.broken_claims import broken_claims
from patamat.interpreter.lint.difference import changes_nothing
from patamat.interpreter.lint.endings import endless, may_never_win, never_wins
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
#: So many times as much may go into walking every position.
_PROVING = 3
_MOST_SETTINGS = 16
_MOST_FAULTS = 5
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
    _report(reading, verdict, samples, awaited, examples.fired)
    give_account(verdict, samples, len(reading.checked_games))
    return [sample.setting for sample in samples]


def _report(
    reading: Reading,
    verdict: Verdict,
    samples: list[Sample],
    awaited: Mapping[tuple[str, str], tuple[Origin, str]],
    fired_in_examples: set[tuple[str, str]],
) -> None:
    game = [verdict.file, *reading.request.house]
    verdict.diagnostics += broken_claims(reading.claims, samples, game)
    if faults := _faults(samples, game):
        verdict.diagnostics += faults
        return
    if not any(found.code == "no-ending" for found in verdict.diagnostics):
        verdict.diagnostics += endless(samples, game)
    if any(found.code in ("no-ending", "endless") for found in verdict.diagnostics):
        return  # what never happened would have had its turn in a game that ends
    fired = fired_in_examples.union(*(sample.probe.fired() for sample in samples))
    games = counted(sum(sample.games for sample in samples), "game")
    is_proved = len(samples) == len(reading.checked_games) and all(sample.proof for sample in samples)
    verdict.diagnostics += never_wins(samples)
    idle = [_never_in_play(*part, None if is_proved else games) for key, part in awaited.items() if key not in fired]
    verdict.has_all_fired = not idle
    if not idle and changes_nothing(reading.rules, samples, fired):
        message = f"This house rule made no difference in {games}, nor in an example. If it is rare, add an example."
        top = answerable(reading.rules)[-1].root
        verdict.diagnostics.append(warning("no-change", (top.get("extends") or top).span, message))
    verdict.diagnostics += idle


def _play(checked_games: Mapping[Setting, CheckedGame], awaited: set[tuple[str, str]]) -> list[Sample]:
    """Making a module is the dearest step, so the first round takes few settings. The rest join if need be."""
    settings = spread(list(checked_games), _MOST_SETTINGS)
    first = _covering(settings, checked_games)
    samples = _prove([*first, *(setting for setting in settings if setting not in first)], checked_games)
    for round in range(1 + _PATIENCE):
        for setting in first if not round else settings if awaited else ():
            if setting not in samples:
                samples[setting] = Sample(setting, checked_games[setting])
        for sample in samples.values():
            is_open = (awaited and not sample.proof) or may_never_win(sample)
            if not sample.games or (is_open and not _is_faulty(sample)):
                sample.spend(EFFORT // len(samples))
        awaited = awaited.difference(*(sample.probe.fired() for sample in samples.values()))
    return list(samples.values())


def _prove(settings: Sequence[Setting], checked_games: Mapping[Setting, CheckedGame]) -> dict[Setting, Sample]:
    """It goes on to the next setting only for as long as each has been walked whole."""
    samples, effort = {}, _PROVING * EFFORT
    for setting in settings:
        sample = samples[setting] = Sample(setting, checked_games[setting], proof.ROOM)
        effort = proof.prove(sample, effort)
        if not sample.proof:
            break
    return samples


def _covering(settings: Sequence[Setting], checked_games: Mapping[Setting, CheckedGame]) -> list[Setting]:
    """The first, and enough of the others to have each number of players, each option's value and each claim once."""

    def claims(*of: Setting) -> set[object]:
        return {claim.written for setting in of for claim in checked_games[setting].claims}

    chosen = [settings[0]]
    for setting in sorted(settings, key=lambda each: -len(each.options)):
        has_players = any(each.players == setting.players for each in chosen)
        has_options = set(setting.options) <= {pair for each in chosen for pair in each.options}
        if not (has_players and has_options and claims(setting) <= claims(*chosen)):
            chosen.append(setting)
    return [setting for setting in settings if setting in chosen]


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


def _never_in_play(origin: Origin, what: str, games: str | None) -> Diagnostic:
    """With no `games`, every position was walked."""
    message = f"The {origin.kind} `{origin.name}` {_NEVER_IN_PLAY.get(what, 'never did anything')}"
    if games:
        message += f" in {games}, nor in an example. If it is only rare, add an example that shows it."
    else:
        message += " in any position that play can come to, nor in an example."
    return warning("never-in-play", origin.span, message, origin.name)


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
        replace(found, notes=(*found.notes, *notes_for(sample, shrunk(sample, witness), game, witness.is_shortest)))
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
