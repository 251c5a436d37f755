"""Finds games that cannot end, and seats that cannot win: for sure where there is a proof, and else by the sample."""

from collections.abc import Iterator, Sequence

from patamat.dsl.diagnostics import Diagnostic, Note, warning
from patamat.dsl.wording import counted
from patamat.interpreter.lint.probe import Ending
from patamat.interpreter.lint.sample import Sample
from patamat.interpreter.lint.witness import notes_for, shrunk

#: A seat is said never to win only if fair play would do that to it less often than this.
_FLUKE = 1e-6
_FAR_TOO_LONG = 20  # times the usual length of a game


def endless(samples: Sequence[Sample], game: Sequence[str]) -> list[Diagnostic]:
    for sample in samples:
        if sample.dead_end is not None:
            message = "Play can come to a position from which no moves lead to the end."
            if not sample.dead_end:
                message = "No game can come to an end: the rule that ends it never applies."
            notes = notes_for(sample, sample.dead_end, game, is_shortest=True)
            return [warning("endless", sample.probe.checked.turn.span, message, notes=notes)]
    return next(([found] for sample in samples if not sample.proof and (found := _unfinished(sample, game))), [])


def _unfinished(sample: Sample, game: Sequence[str]) -> Diagnostic | None:
    witness, checked = sample.witnesses.get(Ending.UNFINISHED), sample.probe.checked
    if witness is None or (sample.lengths and witness.played.length < _FAR_TOO_LONG * sample.usual_length):
        return None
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
    return warning("endless", checked.turn.span, message, notes=notes)


def may_never_win(sample: Sample) -> bool:
    return not sample.proof and sample.decided > 0 and len(sample.wins) < sample.setting.players


def never_wins(samples: Sequence[Sample]) -> Iterator[Diagnostic]:
    named = set()
    for sample in samples:
        world, (seats, finding) = sample.probe.checked.world, _losers(sample)
        for name in (world.things[seat].name for seat in seats):
            if name not in named:
                notes = (Note(f"This shows with {sample.setting}."),)
                yield warning("never-wins", world.names[name].span, f"The seat `{name}` {finding}.", name, notes)
            named.add(name)


def _losers(sample: Sample) -> tuple[list[int], str]:
    checked, proof = sample.probe.checked, sample.proof
    if proof and (proof.winners or checked.vocabulary.can_be_won):
        finding = f"can never win: it does in none of the game's {counted(proof.positions, 'position')}"
        return [seat for seat in checked.world.seats if seat not in proof.winners], finding
    if may_never_win(sample) and (1 - 1 / max(sample.probe.layout.sides, 2)) ** sample.decided <= _FLUKE:
        finding = f"won none of the {sample.decided:,} games that somebody won"
        return [seat for seat in checked.world.seats if seat not in sample.wins], finding
    return [], ""
