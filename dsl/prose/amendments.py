"""What house rules do to each clause, and whether its words are older than that."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.merge.layers import Layer
from patamat.dsl.merge.rules import Change, paths_named
from patamat.dsl.prose.clauses import CALLED, Clause, Path, clauses_of, sentences, translations, words_in, words_under
from patamat.dsl.prose.numerals import spells
from patamat.dsl.prose.shown_values import ShownValues
from patamat.dsl.read.nodes import REMARK_KEYS, Block, Entry, Node, Scalar, as_list

#: `shown`: the text has the new value in it. `instead`: the change adds a rule that is played in the clause's place.
Bearing = Literal["added", "changed", "instead", "shown"]
_DECLARED = ("seats", "grid", "board", "zones", "pieces", "cards", "dice", "variables", "options")


@dataclass(frozen=True)
class Amendment:
    change: Change
    bearing: Bearing
    #: The house rule itself, also where a part that it uses makes the change.
    house_rule: Layer
    #: The clause has words, and they may no longer be true.
    is_stale: bool


class Amendments:
    def __init__(self, checked: CheckedGame, values: ShownValues | None = None) -> None:
        self.rules, self.clauses = checked.rules, clauses_of(checked.rules)
        self._values = values or ShownValues(checked)
        game = self.rules.main.game.lineage()
        self.changes = [
            change
            for change in self.rules.changes
            if change.layer not in game and change.path[0] != "hints" and change.path[-1] not in REMARK_KEYS
        ]
        self._now = {part.path: part.entry.value for part in self.rules.parts()} if self.changes else {}

    def now(self, change: Change) -> Node | None:
        return None if change.kind == "remove" else self._now.get(change.path)

    def house_rule(self, layer: Layer) -> Layer:
        return next(rule for rule in self.rules.house_rules if layer in rule.lineage())

    def author(self, node: Node) -> Layer:
        return next(layer for layer in self.rules.layers if layer.source is node.span.source)

    def of(self, clause: Clause) -> list[Amendment]:
        if not self.changes:
            return []
        covered = self._covered(clause)
        rests_on = words_under((word for each in covered for word in each.words), self.clauses)
        gaps = (gap for remark in clause.remarks for text in translations(remark) for gap in self._values.gaps(text))
        shown = words_under(words_in(gap.value.text for gap in gaps), self.clauses)
        found = []
        for change in self.changes:
            rule, names = self.house_rule(change.layer), self._names(change)
            older = [remark for remark in clause.remarks if rule not in self.author(remark.value).lineage()]
            bearing = self._bearing(change, clause, covered, rests_on)
            if bearing != "instead" and change.path[0] in (*_DECLARED, "define") and names & shown:
                bearing = "shown"
            is_stale = bearing in ("changed", "instead") and len(older) == len(clause.remarks) > 0
            if (bearing or not clause.path or names & rests_on) and self._spells_old_number(change, older):
                bearing, is_stale = "instead" if bearing == "instead" else "changed", True
            if bearing:
                found.append(Amendment(change, bearing, rule, is_stale))
        return found

    def _covered(self, clause: Clause) -> list[Clause]:
        """The clause, and the entries of it that have no words of their own."""
        depth = len(clause.path)
        inner = (each for each in self.clauses.values() if depth and each.path[:-1] == clause.path)
        return [clause, *(each for each in inner if clause.remarks and not each.remarks)]

    def _bearing(self, change: Change, clause: Clause, covered: list[Clause], rests_on: set[str]) -> Bearing | None:
        path, paths = change.path, [each.path for each in covered]
        if not clause.path:
            return None
        if path == clause.path[: len(path)]:
            return "added" if change.kind == "add" else "changed"
        if any(subject in paths for subject in self._played_instead(change)):
            return "instead"
        if path[0] == "options":
            return None  # a rulebook says what each option is set to
        if any(path[: len(each.path)] == each.path and not each.is_group for each in covered):
            return None if change.kind == "add" and path in paths else "changed"
        if change.kind == "remove" and path[:-1] == clause.path and change.old:
            return None if isinstance(change.old, Block) and change.old.get("text") else "changed"
        called = self.clauses.get(path[:2])
        if path[0] in CALLED and called and called.path[-1] in rests_on and (change.kind != "add" or path[2:]):
            return "changed" if path[0] == "define" or not called.has_text else None
        return None

    def _played_instead(self, change: Change) -> Iterator[Path]:
        rule = self.clauses.get(change.path[:2]) if change.path[0] == "rules" else None
        if rule and isinstance(rule.node, Block) and self.now(change) and change.path[2:] in ((), ("instead",)):
            told = [path for path in self.clauses if path and path[0] not in ("define", "variables", "zones")]
            for subject in as_list(rule.node.get("instead")):
                yield from paths_named(subject.text, told) if isinstance(subject, Scalar) else ()

    def _names(self, change: Change) -> set[str]:
        """By which a sentence would use what has changed."""
        declared = self._now.get(change.path[:2])
        plural = declared.get("plural") if isinstance(declared, Block) else None
        return {*change.path[1:2], change.path[-1], *(sentences(plural) if plural else ())}

    def _spells_old_number(self, change: Change, remarks: list[Entry]) -> bool:
        new = self.now(change)
        if change.kind != "replace" or not change.old or not new:
            return False
        before, after = (" ".join(sentences(node)) for node in (change.old, new))
        if isinstance(new, Scalar):
            after = new.text  # with `usual + 2`, the old number is no longer the value
        gone = set(_numbers(before)) - set(_numbers(after)) - ({1} if before != "1" else set())
        return any(spells(text.text, number) for remark in remarks for text in translations(remark) for number in gone)


def _numbers(text: str) -> Iterator[int]:
    """A row such as `s1..s64` counts by its end."""
    return map(int, re.findall(r"\b[0-9]{1,9}\b|(?<=[a-z])[0-9]{1,9}$" if ".." in text else r"\b[0-9]{1,9}\b", text))
