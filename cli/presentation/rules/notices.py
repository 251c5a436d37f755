"""Puts into words what house rules do: beside each passage that they touch, and under their own names."""

from collections.abc import Iterator

from patamat.cli.presentation.narration.prose import Prose
from patamat.cli.presentation.narration.vocabulary import house_rule_title
from patamat.cli.presentation.phrases.catalogue import say
from patamat.cli.presentation.plain_text import one_line, plain
from patamat.cli.presentation.rules.format import Notice
from patamat.cli.presentation.rules.quoting import written
from patamat.dsl.merge.layers import Layer
from patamat.dsl.merge.rules import Change
from patamat.dsl.parse.sentence_tree import is_number
from patamat.dsl.prose.amendments import Amendment, Amendments
from patamat.dsl.prose.clauses import Clause
from patamat.dsl.read.nodes import Block, prose


class Notices:
    def __init__(self, amendments: Amendments, texts: Prose) -> None:
        self._amendments, self._texts, self._language = amendments, texts, texts.language
        #: The changes that stand beside some passage.
        self._told: list[Change] = []

    def beside(self, clause: Clause, found: list[Amendment], is_quoted: bool) -> list[Notice]:
        notices, known = [], self._amendments
        authors = {known.author(remark.value) for remark in clause.remarks}
        for rule in known.rules.house_rules:
            own = [each for each in found if each.house_rule is rule]
            stale = [each for each in own if each.is_stale or (is_quoted and each.bearing in ("changed", "instead"))]
            self._told += [each.change for each in own]
            notices += [self._change(each) for each in stale]
            if not stale and (own or (rule in authors and clause.path)):
                is_new = any(each.bearing == "added" for each in own)
                notices.append(self._notice("added" if is_new else "changed", rule))
        return [notice for index, notice in enumerate(notices) if notice not in notices[:index]]

    def under(self, rule: Layer) -> Iterator[Notice]:
        """What it removes; and, if it has no words of its own, the changes that no passage has shown."""
        for change in self._amendments.changes:
            if self._amendments.house_rule(change.layer) is not rule:
                continue
            if change.kind == "remove" and change.path in self._amendments.clauses:
                continue  # a step that has been moved
            words = self._texts.text(change.old) or self._texts.text(change.old, "ruling")
            if change.kind == "remove" and (words or not rule.root.get("text")) and change.old:
                code = "" if words else plain(written(change.old, change.path[-1]))
                yield self._notice("removed", rule, words, before=code)
            elif change.kind == "replace" and change not in self._told and not rule.root.get("text"):
                yield self._detailed("changes", rule, change, "")

    def _change(self, amendment: Amendment) -> Notice:
        rule, change = amendment.house_rule, amendment.change
        summary = self._texts.text(rule.root)
        if amendment.bearing != "instead":
            return self._detailed("outdated" if amendment.is_stale else "changes", rule, change, summary)
        node = self._amendments.clauses[change.path[:2]].node
        words = self._texts.text(node) or summary
        key = "exception" if isinstance(node, Block) and node.get("if") else "instead"
        return self._notice(key, rule, words, after="" if words else plain(written(node)))

    def _detailed(self, key: str, rule: Layer, change: Change, summary: str) -> Notice:
        now, name = self._amendments.now(change), change.path[-1]
        before, after = (written(node) if node else "" for node in (change.old, now))
        if is_number(before) and is_number(after):
            title = prose(now, "title", self._language) or prose(change.old, "title", self._language)
            numbers = say(self._language, "rulebook", "number", old=before, new=after)
            named = f"{one_line(title or name.replace('-', ' '))}: {numbers}"
            return self._notice(key, rule, f"{summary} ({numbers})" if summary else named)
        if summary:
            return self._notice(key, rule, summary)
        before, after = (plain(written(node, name)) if node else "" for node in (change.old, now))
        return self._notice(key, rule, "", before, after)

    def _notice(self, key: str, rule: Layer, text: str = "", before: str = "", after: str = "") -> Notice:
        lead = say(self._language, "rulebook", key, rule=house_rule_title(rule, self._language))
        return Notice(lead=lead, text=text, before=before, after=after)
