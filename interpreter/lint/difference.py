"""Looks for a difference that a house rule makes, by playing the same games without it."""

from collections.abc import Sequence

from patamat.dsl.diagnostics import RulesError
from patamat.dsl.examples.example_reader import examples_of
from patamat.dsl.merge.layers import Layer
from patamat.dsl.merge.merger import alone
from patamat.dsl.merge.rules import Rules
from patamat.dsl.pipeline import type_check
from patamat.dsl.read.nodes import REMARK_KEYS
from patamat.interpreter.examples.playback import Bench, Trial
from patamat.interpreter.lint.request import answerable, base_of
from patamat.interpreter.lint.sample import Sample

#: A house rule that changes these is not meant to change the play.
_BESIDE_PLAY = frozenset({"look", "hints", "secret", "seen-by", *REMARK_KEYS})


def changes_nothing(rules: Rules, samples: Sequence[Sample], fired: set[tuple[str, str]]) -> bool:
    below, layers = base_of(rules), answerable(rules)
    if below is None:
        return False
    paths = [change.path for change in rules.changes if change.layer in layers]
    if any(layer.root.get("look") for layer in layers) or any(_BESIDE_PLAY & set(path) for path in paths):
        return False
    if not paths and any(example.always for layer in layers for example in examples_of(layer.root)[0]):
        return False  # it is only there to claim something of its base
    written = samples[0].probe.checked.world.outline.rules
    reactions = [name for name, rule in written.items() if rule.op not in ("forbid", "prefer")]
    if any(("rules", name) in paths and ("rule", name) in fired for name in reactions):
        return False
    try:
        base = alone(below)
        return all(_plays_alike(base, sample) for sample in samples) and all(_hold(each, base) for each in layers)
    except RulesError:
        return False  # the base has no such setting or name, or has a fault that the house rule mends


def _plays_alike(base: Rules, sample: Sample) -> bool:
    known = type_check(base, sample.setting.players).world.options
    options = {name: value for name, value in sample.setting.options if name in known}
    without = Sample(sample.setting, type_check(base, sample.setting.players, options))
    if any(without.play_one().signature != signature for signature in sample.signatures):
        return False
    # A signature does not hear how moves are spelt.
    return _spelt(sample) == _spelt(without)


def _spelt(sample: Sample) -> list[object]:
    world = sample.probe.checked.world
    return [
        [world.things[seat].name for seat in world.seats],
        [[texts.as_data() for texts in s.texts] for s in sample.probe.compiled.spellings.shapes],
    ]


def _hold(house_rule: Layer, base: Rules) -> bool:
    """Whether its examples hold without it."""
    examples, outdated = examples_of(house_rule.root)
    games = [example for example in examples if not example.always]
    benches = (Bench(type_check(base, example.players, example.options, [example])) for example in games)
    return not outdated and not any(Trial(bench, 0).run() for bench in benches)
