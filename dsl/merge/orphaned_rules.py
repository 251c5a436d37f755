"""A rule about something that a house rule has removed goes with it."""

from patamat.dsl.diagnostics import Span
from patamat.dsl.merge.layers import Layer
from patamat.dsl.merge.rules import SCRIPTS, Change, Rules, entry_name, paths_named
from patamat.dsl.read.nodes import Block, Items, Node, Scalar, as_list

#: The keys by which a rule says what it is about, and the sections of all that it can be about.
SUBJECT_KEYS = ("before", "instead", "after", "covers")
_SUBJECT_SECTIONS = ("moves", "menus", "actions", "cards", "dice", "rules", *SCRIPTS)


def drop_idle_rule(rules: Rules) -> bool:
    """Says whether one went, since that may leave another idle."""
    section = rules.root.get("rules")
    removals = [change for change in rules.changes if change.kind == "remove" and _is_subject(change.path)]
    if not removals or not isinstance(section, Block):
        return False
    left = [part.path for part in rules.parts() if _is_subject(part.path)]

    def removal(subject: Node) -> Change | None:
        if not isinstance(subject, Scalar) or paths_named(subject.text, left):
            return None
        # A file that names what it has itself removed, or what its base has, is still told so.
        later = (change for change in removals if not _rests_on(rules, subject.span, change.layer))
        return next((change for change in later if paths_named(subject.text, [change.path])), None)

    for rule in section:
        for line in rule.value if isinstance(rule.value, Block) else ():
            subjects = as_list(line.value) if line.key.text in SUBJECT_KEYS else []
            gone = {subject: change for subject in subjects if (change := removal(subject))}
            if gone and len(gone) == len(subjects):
                section.entries.remove(rule)
                cause = gone[subjects[0]]
                rules.changes.append(Change("remove", ("rules", entry_name(rule)), cause.layer, cause.span, rule.value))
                return True
            if gone:
                line.value = Items(line.value.span, [subject for subject in subjects if subject not in gone])
    return False


def _is_subject(path: tuple[str, ...]) -> bool:
    return path[0] in _SUBJECT_SECTIONS and len(path) in ((2, 3) if path[0] == "menus" else (2,))


def _rests_on(rules: Rules, span: Span, below: Layer) -> bool:
    return any(layer.source is span.source and below in layer.lineage() for layer in rules.layers)
