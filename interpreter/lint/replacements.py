"""Layer 2: what a house rule loses by replacing a whole block."""

from collections.abc import Iterator

from patamat.dsl.diagnostics import Diagnostic, warning
from patamat.dsl.merge.rules import Rules
from patamat.dsl.read.nodes import Block
from patamat.dsl.wording import listed

#: The depth at which each section has blocks of fixed keys.
_DEPTHS = {
    **dict.fromkeys(("options", "zones", "pieces", "cards", "dice", "variables", "walks", "moves", "rules"), 2),
    "grid": 1,
    "menus": 3,
}
#: Without these a block still works, but otherwise than it did.
_EASILY_LOST = (
    *("per", "copies", "begins", "seen-by", "has", "holds", "lasts", "needs", "directions"),
    *("spare", "sides", "in", "on"),
    *("reads", "secret", "if", "until", "cost", "gives", "covers"),
)


def dropped_keys(rules: Rules) -> Iterator[Diagnostic]:
    whole = [c for c in rules.changes if c.kind == "replace" and _DEPTHS.get(c.path[0]) == len(c.path)]
    if not whole:
        return
    now = {part.path for part in rules.parts()}
    kept_or_removed = now | {change.path for change in rules.changes if change.kind == "remove"}
    for change in whole:
        if not isinstance(change.old, Block) or change.path not in now:
            continue
        keys = (entry.key.text for entry in change.old if entry.key.text in _EASILY_LOST)
        if lost := [key for key in keys if (*change.path, key) not in kept_or_removed]:
            name = change.path[-1]
            message = (
                f"Replacing all of `{name}` drops its {listed(lost, 'and')}. To keep it, add `{lost[0]}: usual`; "
                f"to drop it, name `{lost[0]} of {name}` under `remove`."
            )
            yield warning("dropped-key", change.span, message, name)
