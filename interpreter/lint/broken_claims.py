"""Reports each claim that a game has broken, with that game and what the claim's parts give after it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from patamat.dsl.diagnostics import Diagnostic, RulesError
from patamat.interpreter.examples.asking import answer_after
from patamat.interpreter.lint.claims import Claims
from patamat.interpreter.lint.sample import Sample, Witness
from patamat.interpreter.lint.witness import MOST_SHOWN, notes_for, shrunk

_MOST_FAULTS = 5


def broken_claims(claims: Claims, samples: Sequence[Sample], game: Sequence[str]) -> Iterator[Diagnostic]:
    cases = [(sample, witness) for sample in samples for witness in sample.broken_claims]
    shortest = {}
    for sample, witness in sorted(cases, key=lambda case: -case[1].played.length):
        shortest[sample.probe.checked.claims[witness.played.claim - 1].sentence.span] = sample, witness
    for sample, witness in list(shortest.values())[-_MOST_FAULTS:]:
        yield _fault(claims, sample, witness, game)
    for sample in samples:
        sample.probe.test_only(0)


def _fault(claims: Claims, sample: Sample, witness: Witness, game: Sequence[str]) -> Diagnostic:
    probe, played = sample.probe, witness.played
    claim, world = probe.checked.claims[played.claim - 1], probe.checked.world
    probe.test_only(played.claim)
    moves = shrunk(sample, witness)
    notes = notes_for(sample, moves, game, witness.is_shortest, with_example=False)
    assert played.error
    if played.error.code != "claim":
        reason = played.error.message.removeprefix(f"In the claim `{claim.written.name}`, ")
        text = f"cannot be worked out: {reason}"
        return claims.fault(claim.written, claim.sentence.span, text, notes)
    text = "does not hold"
    if moves is not None and len(moves) <= MOST_SHOWN:
        seat = world.things[probe.replay(moves).claimant].name
        text += f" for {seat}" * (probe.checked.me in claim.holds.free)
        with suppress(RulesError):  # a part may fail that the whole claim never came to
            found = answer_after(claim.sentence, probe.checked, map(probe.compiled.spellings.text, moves), None, seat)
            text += f": {'; '.join(found.findings)}" * bool(found.findings)
    return claims.fault(claim.written, claim.sentence.span, f"{text}.", notes)
