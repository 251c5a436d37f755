"""Layer 2: texts that tell the players something other than what is played."""

from collections.abc import Iterator

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.diagnostics import Diagnostic, Note, RulesError, warning
from patamat.dsl.parse.sentence_tree import WORD
from patamat.dsl.parse.templates import Gap, pieces_of
from patamat.dsl.prose.amendments import Amendment, Amendments
from patamat.dsl.prose.clauses import Clause, clause_at, translations
from patamat.dsl.prose.shown_values import ShownValues
from patamat.dsl.read.nodes import Scalar


def prose_faults(checked: CheckedGame) -> Iterator[Diagnostic]:
    values = ShownValues(checked)
    amendments = Amendments(checked, values)
    for clause in amendments.clauses.values():
        stale = [each for each in amendments.of(clause) if each.is_stale and _can_mend(each, clause, amendments)]
        for amendment in {each.house_rule: each for each in reversed(stale)}.values():
            yield _stale(amendment, clause)
    own = [clause_at((), Scalar(rule.root.span, ""), rule.root) for rule in checked.rules.house_rules]
    for clause in [*amendments.clauses.values(), *own]:
        for text in (text for remark in clause.remarks for text in translations(remark)):
            yield from _unshown(text, values)


def _can_mend(amendment: Amendment, clause: Clause, amendments: Amendments) -> bool:
    """Not the text of a house rule that is only stacked with this one. The game's own is answered by the rule's."""
    rule = amendment.house_rule
    if not clause.path:
        return not rule.root.get("text")
    return any(amendments.author(remark.value) in rule.lineage() for remark in clause.remarks)


def _stale(amendment: Amendment, clause: Clause) -> Diagnostic:
    change, remark = amendment.change, clause.remarks[0]
    told = Note("Players are told this:", translations(remark)[0].span if translations(remark) else remark.key.span)
    if not clause.path:
        message = f"The game's `text` has a number that `{change.path[-1]}` changes. Give this file a `text` too."
        return warning("stale-text", change.span, message, "text", (told,))
    name, key = clause.path[-1], remark.key.text
    effect = f"is played instead of `{name}`" if amendment.bearing == "instead" else f"changes what `{name}` rests on"
    message = f"`{change.path[-1]}` {effect}, so its `{key}` may no longer be true."
    if change.path == clause.path:
        message = f"`{name}` is replaced, so its `{key}` may no longer be true."
    lines = [f"{'  ' * depth}{word}:" for depth, word in enumerate(clause.path)]
    lines += [f"{'  ' * len(lines)}{each}: ..." for each in dict.fromkeys(it.key.text for it in clause.remarks)]
    cure = Note("Give it new words in this file, or write `usual` for words that still hold:", lines="\n".join(lines))
    return warning("stale-text", change.span, message, name, (told, cure))


def _unshown(text: Scalar, values: ShownValues) -> Iterator[Diagnostic]:
    """Only what looks like a value: `a < b` is plain prose."""
    gaps: list[Gap] = []

    def is_shown(gap: Gap) -> bool:
        gaps.append(gap)
        return values.shown(gap) is not None

    pieces_of(text, is_shown)
    for gap in gaps:
        written = gap.value.text
        if WORD.match(written) and written == written.strip() and not written[0].isdigit():
            try:
                values.read(gap.value)
            except RulesError as error:
                why = "".join(f" {found.message}" for found in error.diagnostics[:1])
                yield warning("misread", gap.value.span, f"Players will read `<{written}>` as it stands.{why}", written)
