"""All that one run of `check` found, for each format to print."""

from dataclasses import dataclass
from functools import cached_property

from patamat.dsl.diagnostics import Diagnostic
from patamat.dsl.wording import counted
from patamat.interpreter.lint.verdict import Verdict, each_once


@dataclass(frozen=True)
class Outcome:
    verdicts: list[Verdict]
    strict: bool
    played: bool

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """A fault in a game shows in each of its house rules, and is given once."""
        return each_once(found for verdict in self.verdicts for found in verdict.diagnostics)

    def is_failure(self, found: Diagnostic) -> bool:
        return self.strict or found.severity == "error"

    @property
    def fails(self) -> bool:
        return any(map(self.is_failure, self.diagnostics))

    @property
    def summary(self) -> str:
        errors = sum(found.severity == "error" for found in self.diagnostics)
        counts = [(errors, "error"), (len(self.diagnostics) - errors, "warning")]
        faults = " and ".join(counted(count, noun) for count, noun in counts if count) or "No faults"
        strictly = " With --strict, a warning fails the check." if self.fails and not errors else ""
        return f"{faults} in {counted(len(self.verdicts), 'file')}.{strictly}"

    @property
    def certainty(self) -> str:
        if not self.played:
            return "Nothing was played (--static)."
        proved = sum(verdict.proved_settings for verdict in self.verdicts)
        sampled = sum(verdict.sampled_settings for verdict in self.verdicts)
        if proved and sampled:
            return f"Play was proved in {counted(proved, 'setting')}, and sampled in {sampled:,}."
        return "Play was proved, in every position." if proved else "Play was only sampled." if sampled else ""
