"""Lowers what the examples say must always hold."""

from patamat.dsl import limits
from patamat.dsl.diagnostics import Origin
from patamat.dsl.examples.example_checker import Claim
from patamat.interpreter.ir.nodes import load, negated
from patamat.interpreter.lower.dispatch import FunctionWriter
from patamat.interpreter.lower.unit import Unit


def lower_claims(unit: Unit) -> None:
    """`test_claims` fails at the first that does not hold, and leaves its number in `layout.claim`."""
    if not unit.checked.claims:
        return
    f, layout = FunctionWriter(unit, "test_claims", None), unit.layout
    for index, claim in enumerate(unit.checked.claims):
        with f.b.when(load(layout.is_claim_off + index).eq(0)):
            f.b.store(layout.claim, index + 1)
            _test(f, claim)
    f.b.store(layout.claim, 0)
    f.finish()


def _test(f: FunctionWriter, claim: Claim) -> None:
    layout, me, span = f.layout, f.unit.checked.me, claim.sentence.span
    origin = Origin("claim", claim.written.name, span)
    with f.b.count(1, 1 + (layout.seats if me in claim.holds.free else 1)) as seat, f.inside(origin):
        f.bind(me, seat)
        f.b.store(layout.claimant, seat)
        f.b.store(layout.work, limits.WORK)
        f.fail_if(negated(f.truth(claim.holds, origin)), "claim", "it does not hold", span)
