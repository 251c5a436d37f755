"""A house rule may hide a built-in word, but not from a file that knows nothing of it."""

from collections.abc import Callable, Collection, Iterable

from patamat.dsl.checker.session import Hiding
from patamat.dsl.diagnostics import Faults, RulesError, Span, fault
from patamat.dsl.merge.layers import Layer
from patamat.dsl.merge.rules import Rules


def refuse_hiding(rules: Rules, uses: Iterable[Hiding], declared_in: Callable[[Layer], Collection[str]]) -> None:
    """`declared_in` gives the names that a file has without those that rest on it."""
    faults = Faults()
    for use in uses:
        user = _answerable(rules, use.used_at)
        if not user or _answerable(rules, use.declared_at) in user.lineage():
            continue
        try:
            is_built_in = use.word not in declared_in(user)
        except RulesError:
            continue  # the file makes no game by itself
        if is_built_in:
            message = f"`{use.word}` is a built-in word, and {use.used_at} uses it as such. Choose another name here."
            faults.add(fault("duplicate-name", use.declared_at, message))
    faults.raise_any()


def _answerable(rules: Rules, span: Span) -> Layer | None:
    """The file that has this text; or, since a part sees the names of its user, the first that uses it."""
    files = (layer for layer in rules.layers if not layer.is_part)
    return next((layer for layer in files if any(each.source is span.source for each in layer.lineage())), None)
