"""Runs a game's `examples`, and says what a house rule has done to those of its base."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from patamat.dsl.diagnostics import Diagnostic, RulesError, Span
from patamat.dsl.examples.example_reader import OUTDATED, Example, FiledExample, filed_examples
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
    """Those of the game and of its house rules, less the outdated ones and the claims."""
    return [each.example for each in filed_examples(rules) if not (each.outdated_at or each.example.always)]


def example_state(rules: Rules, example: Example) -> State:
    """The position after the example's `given` and `play`. Raises `RulesError` if it cannot be reached."""
    trial = Trial(_bench(rules, [replace(example, then=[])]), 0)
    trial.play()
    return trial.state


def run_examples(rules: Rules) -> Report:
    """Faults come back as diagnostics, and are never raised."""
    report = Report()
    try:
        filed = [each for each in filed_examples(rules) if not each.example.always]
        # The last file answers for the game, unless it is one of several that were stacked.
        top = rules.layers[-1] if len(rules.layers[-1].lineage()) == len(rules.layers) else None
        filed = [each for each in filed if not each.outdated_at or _is_named_in(each, top)]
        failures = _failures(rules, [each.example for each in filed], report.fired)
    except RulesError as error:
        return Report(error.diagnostics)
    report.count = sum(not each.outdated_at for each in filed)
    below = [layer for base in top.bases for layer in base.lineage()] if top else rules.layers
    broken = [each for each in filed if each.layer in below and not each.outdated_at and failures[each.example]]
    broken_before = _failing_alone(broken)
    for each in filed:
        found = failures[each.example]
        if each.outdated_at and not _errors(found):
            message = f"The example `{each.example.name}` still holds, so it is not outdated. Take this line out."
            report.diagnostics.append(Diagnostic("example", message, each.outdated_at.span, "warning"))
        elif each.outdated_at:
            continue
        elif each.layer not in below or each in broken_before:
            report.diagnostics += found
        elif _errors(found):
            report.diagnostics.append(_made_untrue(each, _errors(found)[0], top, rules))
    report.diagnostics = list(dict.fromkeys(report.diagnostics))
    return report


def _is_named_in(filed: FiledExample, layer: Layer | None) -> bool:
    """An example that this very file calls outdated, by name, is run to see that it is."""
    at = filed.outdated_at
    return bool(layer and at and at.span.source is layer.source and at.text == filed.example.name)


def _errors(found: Sequence[Diagnostic]) -> list[Diagnostic]:
    return [diagnostic for diagnostic in found if diagnostic.severity == "error"]


def _failing_alone(filed: Sequence[FiledExample]) -> list[FiledExample]:
    """Those that no house rule is to blame for, since they fail in their own file too."""
    failing = []
    for layer in dict.fromkeys(each.layer for each in filed if not each.layer.is_part):
        own = [each for each in filed if each.layer is layer]
        try:
            failures = _failures(alone(layer), [each.example for each in own], set())
        except RulesError:
            continue  # the house rule has mended its base
        failing += [each for each in own if _errors(failures[each.example])]
    return failing


def _made_untrue(filed: FiledExample, failure: Diagnostic, top: Layer | None, rules: Rules) -> Diagnostic:
    name, reason = filed.example.name, failure.message.removeprefix(f"In the example `{filed.example.name}`: ")
    if top is None:
        others = ", ".join(layer.name for layer in rules.house_rules if layer not in filed.layer.lineage())
        message = f"The example `{name}` does not hold together with {others}: {reason}"
        return Diagnostic("example", message, filed.example.span, "warning")
    message = (
        f"With this house rule, the example `{name}` ({filed.example.span}) no longer holds: {reason} "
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
