"""Runs a game's `examples`, and says what a house rule has done to those of its base."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from patamat.dsl.diagnostics import Diagnostic, RulesError, Span
from patamat.dsl.examples.example_reader import OUTDATED, Claim, Example, claims_of
from patamat.dsl.merge.layers import Layer
from patamat.dsl.merge.merger import alone
from patamat.dsl.merge.rules import Rules
from patamat.dsl.pipeline import type_check
from patamat.interpreter.examples.playback import Bench, Trial
from patamat.interpreter.play.game import State


@dataclass
class Report:
    diagnostics: list[Diagnostic] = field(default_factory=list)
    #: The `(kind, name)` of each step, move, action, card and rule that came into play.
    fired: set[tuple[str, str]] = field(default_factory=set)
    #: How many examples are not outdated, those of the files below included.
    count: int = 0


def all_examples(rules: Rules) -> list[Example]:
    """Those of the game and of its house rules, less the outdated ones."""
    return [claim.example for claim in claims_of(rules) if not claim.outdated_at]


def example_state(rules: Rules, example: Example) -> State:
    """The position after the example's `given` and `play`. Raises `RulesError` if it cannot be reached."""
    trial = Trial(_bench(rules, [replace(example, then=[])]), 0)
    trial.play()
    return trial.state


def run_examples(rules: Rules) -> Report:
    """Faults come back as diagnostics, and are never raised."""
    report = Report()
    try:
        claims = claims_of(rules)
        # The last file answers for the game, unless it is one of several that were stacked.
        top = rules.layers[-1] if len(rules.layers[-1].lineage()) == len(rules.layers) else None
        claims = [claim for claim in claims if not claim.outdated_at or _is_named_in(claim, top)]
        failures = _failures(rules, [claim.example for claim in claims], report.fired)
    except RulesError as error:
        return Report(error.diagnostics)
    report.count = sum(not claim.outdated_at for claim in claims)
    below = [layer for base in top.bases for layer in base.lineage()] if top else rules.layers
    broken = [claim for claim in claims if claim.layer in below and not claim.outdated_at and failures[claim.example]]
    broken_before = _failing_alone(broken)
    for claim in claims:
        found = failures[claim.example]
        if claim.outdated_at and not _errors(found):
            message = f"The example `{claim.example.name}` still holds, so it is not outdated. Take this line out."
            report.diagnostics.append(Diagnostic("example", message, claim.outdated_at.span, "warning"))
        elif claim.outdated_at:
            continue
        elif claim.layer not in below or claim in broken_before:
            report.diagnostics += found
        elif _errors(found):
            report.diagnostics.append(_made_untrue(claim, _errors(found)[0], top, rules))
    report.diagnostics = list(dict.fromkeys(report.diagnostics))
    return report


def _is_named_in(claim: Claim, layer: Layer | None) -> bool:
    """An example that this very file calls outdated, by name, is run to see that it is."""
    at = claim.outdated_at
    return bool(layer and at and at.span.source is layer.source and at.text == claim.example.name)


def _errors(found: Sequence[Diagnostic]) -> list[Diagnostic]:
    return [diagnostic for diagnostic in found if diagnostic.severity == "error"]


def _failing_alone(claims: Sequence[Claim]) -> list[Claim]:
    """Those that no house rule is to blame for, since they fail in their own file too."""
    failing = []
    for layer in dict.fromkeys(claim.layer for claim in claims if not claim.layer.is_part):
        own = [claim for claim in claims if claim.layer is layer]
        try:
            failures = _failures(alone(layer), [claim.example for claim in own], set())
        except RulesError:
            continue  # the house rule has mended its base
        failing += [claim for claim in own if _errors(failures[claim.example])]
    return failing


def _made_untrue(claim: Claim, failure: Diagnostic, top: Layer | None, rules: Rules) -> Diagnostic:
    name, reason = claim.example.name, failure.message.removeprefix(f"In the example `{claim.example.name}`: ")
    if top is None:
        others = ", ".join(layer.name for layer in rules.house_rules if layer not in claim.layer.lineage())
        message = f"The example `{name}` does not hold together with {others}: {reason}"
        return Diagnostic("example", message, claim.example.span, "warning")
    message = (
        f"With this house rule, the example `{name}` ({claim.example.span}) no longer holds: {reason} "
        f"If that is as you meant it, add the line `{name}: {OUTDATED}` under `examples:` in this file."
    )
    return Diagnostic("example", message, (top.root.get("extends") or top.root).span, "warning")


def _failures(
    rules: Rules, examples: Sequence[Example], fired: set[tuple[str, str]]
) -> dict[Example, list[Diagnostic]]:
    """Raises the faults of the game itself."""
    settings: dict[object, list[Example]] = defaultdict(list)
    for example in examples:
        settings[example.players, frozenset(example.options.items())].append(example)
    failures: dict[Example, list[Diagnostic]] = {}
    for group in settings.values():
        for bench in _benches(rules, group, failures):
            for index, each in enumerate(bench.examples):
                failures[each.written] = Trial(bench, index).run()
            fired |= bench.fired()
    return failures


def _bench(rules: Rules, group: Sequence[Example]) -> Bench:
    return Bench(type_check(rules, group[0].players, group[0].options, group))


def _benches(rules: Rules, group: list[Example], failures: dict[Example, list[Diagnostic]]) -> Iterator[Bench]:
    """One for the whole group if it can be. An example that cannot be read keeps no other from running."""
    if not group:
        return
    try:
        yield _bench(rules, group)
        return
    except RulesError as error:
        found = error.diagnostics
    own = {example: [each for each in found if _lies_in(each.span, example.extent)] for example in group}
    if any(own.values()):
        failures |= {example: faults for example, faults in own.items() if faults}
        yield from _benches(rules, [example for example in group if not own[example]], failures)
        return
    type_check(rules)
    if len(group) == 1 or all(each.code in ("players", "option") for each in found):
        for example in group:
            message = f"In the example `{example.name}`: {found[0].message}"
            elsewhere = "" if found[0].code in ("players", "option") else f" ({found[0].span})"
            failures[example] = [Diagnostic("example", message + elsewhere, example.span)]
        return
    for half in (group[: len(group) // 2], group[len(group) // 2 :]):
        yield from _benches(rules, half, failures)


def _lies_in(span: Span, extent: Span) -> bool:
    return span.source is extent.source and extent.start <= span.start < extent.end
