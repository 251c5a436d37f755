"""Moves a fault that a game has only under a house rule to that rule's line that most likely causes it."""

import re
from dataclasses import replace

from patamat.dsl.diagnostics import Diagnostic, Note, Span
from patamat.dsl.merge.rules import Change, Part, Rules, entry_name
from patamat.dsl.parse.sentence_tree import WORD
from patamat.dsl.read.nodes import Block, Node
from patamat.interpreter.lint.request import answerable

_VERBS = {"add": "Adding", "replace": "Replacing", "remove": "Removing"}


def blamed(found: Diagnostic, rules: Rules) -> Diagnostic:
    layers = answerable(rules)
    changes = [change for change in rules.changes if change.layer in layers and change.path[0] != "look"]
    shows = Note(f"It shows at {found.span}:", found.span)
    parts = rules.parts()
    closeness = {change.span: _closeness(change, found, parts) for change in changes}
    likeliest = max(changes, key=lambda change: closeness[change.span], default=None)
    is_telling = found.code != "claim"  # a claim's words say nothing of the rule that broke it
    if likeliest and ((is_telling and closeness[likeliest.span]) or len(changes) == 1):
        span, cause = likeliest.span, f"{_VERBS[likeliest.kind]} {_named(likeliest.path)}"
    else:
        span, cause = (layers[-1].root.get("extends") or layers[-1].root).span, "This house rule"
    message = f"{cause} leads to a fault. {found.message}"
    return replace(found, span=span, message=message, fix=None, notes=(shows, *found.notes))


def _named(path: tuple[str, ...]) -> str:
    """An added condition may have no name but its file's."""
    return f"a condition of `{path[-3]}`" if path[-2:-1] in (("if",), ("until",)) else f"`{path[-1]}`"


def _closeness(change: Change, found: Diagnostic, parts: list[Part]) -> int:
    quoted = _words(" ".join(re.findall("`([^`]*)`", found.message)))
    names = {*change.path[1:], change.path[-1]}
    if names & quoted:
        return 5 if change.path[-1] in quoted else 4
    if change.old and (_keys(change.old) | _words(change.old.span.text)) & (quoted | {found.subject}):
        return 3
    holders = {part.path[-1] for part in parts if len(part.path) == 2 and _holds(part.entry.value.span, found.span)}
    new = _words(" ".join(part.entry.value.span.text for part in parts if part.path == change.path))
    if new & {found.subject, *quoted, *holders}:
        return 3
    used = _words(found.span.source.line_text(found.line))
    if names & used:
        return 2
    through = [part.entry.value.span.text for part in parts if len(part.path) == 2 and part.path[1] in used]
    return 1 if names & _words(" ".join(through)) else 0


def _holds(outer: Span, inner: Span) -> bool:
    return outer.source == inner.source and outer.start <= inner.start < outer.end


def _words(text: str) -> set[str]:
    return {match[0] for match in WORD.finditer(text)}


def _keys(node: Node) -> set[str]:
    entries = list(node) if isinstance(node, Block) else []
    return {entry_name(entry) for entry in entries}.union(*(_keys(entry.value) for entry in entries))
