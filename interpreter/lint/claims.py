"""The claims of a game's files, and which file answers for one that does not hold."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.checker.declare.seats import WrongSetting
from patamat.dsl.diagnostics import Diagnostic, Note, RulesError, Span
from patamat.dsl.examples.example_reader import OUTDATED, Example, filed_examples
from patamat.dsl.merge.rules import Rules
from patamat.dsl.model.world import OptionValue
from patamat.dsl.pipeline import type_check
from patamat.interpreter.lint.request import answerable


class Claims:
    """One of the base game that a house rule breaks is only a warning, since that may be just what was meant."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.own, self.inherited = rules, list[Example](), list[Example]()
        #: For each inherited one that makes no sense any more.
        self.warnings: list[Diagnostic] = []
        own_layers = answerable(rules)
        with suppress(RulesError):  # running the examples reports it
            for each in filed_examples(rules):
                if each.example.always and not each.outdated_at:
                    (self.own if each.layer in own_layers else self.inherited).append(each.example)

    def checked_with(self, players: int, options: dict[str, OptionValue], examples: Sequence[Example]) -> CheckedGame:
        def checked(inherited: Sequence[Example]) -> CheckedGame:
            return type_check(self.rules, players, options, [*examples, *self.own, *inherited])

        try:
            return checked(self.inherited)
        except RulesError as error:
            if isinstance(error, WrongSetting) or not self.inherited:
                raise
        checked(())
        for example in list(self.inherited):
            try:
                checked([example])
            except RulesError as error:
                self.inherited.remove(example)
                first = error.diagnostics[0]
                self.warnings.append(self.fault(example, first.span, f"can no longer be read. {first.message}"))
        return checked(self.inherited)

    def fault(self, example: Example, span: Span, text: str, notes: Sequence[Note] = ()) -> Diagnostic:
        found = Diagnostic("claim", f"The claim `{example.name}` {text}", span, subject=example.name, notes=(*notes,))
        if example in self.own:
            return found
        advice = f"If that is as you meant it, add the line `{example.name}: {OUTDATED}` under `examples:`."
        return replace(found, severity="warning", message=f"{found.message} {advice}")
