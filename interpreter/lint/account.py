"""Says what `check` has proved of a game's play, and what it has only sampled."""

from collections.abc import Sequence

from patamat.dsl.wording import counted
from patamat.interpreter.lint.probe import Ending
from patamat.interpreter.lint.sample import Sample
from patamat.interpreter.lint.verdict import Verdict


def give_account(verdict: Verdict, samples: Sequence[Sample], settings: int) -> None:
    """`settings` counts all that were read. The verdict must know by now whether every rule has fired."""
    proved = [sample for sample in samples if sample.proof]
    sampled = [sample for sample in samples if not sample.proof]
    verdict.proved_settings, verdict.sampled_settings = len(proved), settings - len(proved)
    if proved:
        verdict.proved.append(_proved(proved, len(proved) == settings, verdict))
    if sampled:
        verdict.sampled.append(_sampled(sampled, settings))
    elif len(proved) < settings:
        verdict.sampled.append(f"nothing of {counted(settings - len(proved), 'other setting')}")


def _claims(samples: Sequence[Sample]) -> int:
    """How many held throughout."""
    tested = {claim.written for sample in samples for claim in sample.probe.checked.claims}
    broken = {each.probe.checked.claims[it.played.claim - 1].written for each in samples for it in each.broken_claims}
    return len(tested - broken)


def _proved(samples: Sequence[Sample], is_all: bool, verdict: Verdict) -> str:
    proofs = [(sample.setting, sample.proof) for sample in samples if sample.proof]
    claims = _claims(samples)
    facts = {
        "no rule fails": True,
        "nobody is ever stuck": not any(Ending.STANDSTILL in sample.witnesses for sample in samples),
        "the game can always end": all(sample.dead_end is None for sample in samples),
        "each seat can win": all(len(proof.winners) == setting.players for setting, proof in proofs),
        "each rule can fire": verdict.has_all_fired,
        f"{counted(claims, 'claim')} hold{'s' * (claims == 1)}": claims > 0,
    }
    positions = counted(sum(proof.positions for _, proof in proofs), "position")
    settings = "" if is_all else f" with {' or '.join(str(setting) for setting, _ in proofs)}"
    return f"all {positions}{settings} ({', '.join(fact for fact, holds in facts.items() if holds)})"


def _sampled(samples: Sequence[Sample], settings: int) -> str:
    games, moves = sum(sample.games for sample in samples), sum(sample.moves for sample in samples)
    remarks = {
        "by the hints": sum(sample.by_hints for sample in samples),
        "unfinished": sum(sample.unfinished for sample in samples),
    }
    details = [f"{count:,} {what}" for what, count in remarks.items() if count]
    if claims := _claims(samples):
        details.append(f"{counted(claims, 'claim')} held")
    if len(samples) < settings:
        details.append(f"in {len(samples)} of the settings")
    if not all(sample.probe.compares_twins for sample in samples):
        details.append("moves of one spelling not compared")
    return f"{counted(games, 'game')}, {counted(moves, 'move')}" + (f" ({', '.join(details)})" if details else "")
