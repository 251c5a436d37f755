"""Finds the part of the rules that each line of `tells` and `asks` is about."""

from collections.abc import Mapping, Sequence

from patamat.dsl.checker.vocabulary import Vocabulary
from patamat.dsl.diagnostics import Faults, Origin, RulesError, fault, unknown
from patamat.dsl.parse.moments import Moment
from patamat.dsl.parse.tellings import WrittenTellings
from patamat.dsl.wording import listed

#: By a name, with or without its section: each thing that it may mean, by its full name.
Names = Mapping[str, Mapping[str, Origin]]


def told_parts(
    lines: Sequence[WrittenTellings], names: Names, vocabulary: Vocabulary
) -> dict[Origin, list[WrittenTellings]]:
    """A later line takes the place of an earlier one."""
    found: dict[Origin, dict[Moment, WrittenTellings]] = {}
    faults = Faults()
    for line in lines:
        try:
            full_name, origin = _find(line, names, vocabulary)
        except RulesError as error:
            if not line.later:
                faults.add(error)
            continue
        if not _is_outdated(line, full_name, origin, vocabulary):
            found.setdefault(origin, {})[line.moment] = line
    faults.raise_any()
    return {origin: list(by_moment.values()) for origin, by_moment in found.items()}


def _find(line: WrittenTellings, names: Names, vocabulary: Vocabulary) -> tuple[str, Origin]:
    name, is_question = line.subject, line.moment is Moment.ASKING

    def fits(origin: Origin) -> bool:
        if origin.kind == "rule":
            return not is_question and vocabulary.outline.rules[origin.name].op not in ("forbid", "prefer")
        return origin.kind in (("menu", "die") if is_question else ("step", "move", "action", "card"))

    found = {full_name: origin for full_name, origin in names.get(name.text, {}).items() if fits(origin)}
    if not found:
        what = "menu or die" if is_question else "step, move, action, or card or rule with a `do`,"
        known = [origin.name for meant in names.values() for origin in meant.values() if fits(origin)]
        raise unknown("unknown-name", name.span, name.text, f"The game has no {what} named `{name.text}`.", known)
    if len(found) > 1:
        raise fault("ambiguous-name", name.span, f"Several things are named `{name.text}`. Write {listed(found)}.")
    return found.popitem()


def _is_outdated(line: WrittenTellings, full_name: str, origin: Origin, vocabulary: Vocabulary) -> bool:
    """Whether a later file has changed the part, or an action that it uses, so that the words may be untrue."""
    section, actions = full_name.rpartition(" of ")[2], vocabulary.outline.actions
    paths: list[tuple[str, ...]]
    if origin.kind == "menu":
        paths = [("moves",) if origin.name == "moves" else ("menus", origin.name)]
    else:
        paths = [("menus",) * (origin.kind == "move" and section != "moves") + (section, origin.name)]
    pending = [origin]
    while pending:
        for word in vocabulary.words.get(pending.pop(), ()):
            if word in actions and ("actions", word) not in paths:
                paths.append(("actions", word))
                pending.append(actions[word].origin)
    changed = (change.path for change in line.later if change.kind != "add")
    return any(one[: len(path)] == path[: len(one)] for one in changed for path in paths)
