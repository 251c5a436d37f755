"""`waive: {CODE: reason}` silences one warning in the block where it stands."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from patamat.dsl.codes import ERRORS, STATIC_WARNINGS, WARNINGS
from patamat.dsl.diagnostics import Diagnostic, Faults, Source, Span, fault, unknown, warning
from patamat.dsl.merge.layers import Layer
from patamat.dsl.read.nodes import Block, Entry, Items, Node, Scalar
from patamat.dsl.wording import listed

_FORM = "Write the warning's code and your reason: `waive: {unused: kept for the house rules}`."


class Waiver(NamedTuple):
    code: str
    subject: str
    span: Span
    #: The block and its key; None at the top of a file, from where it speaks of the whole game.
    within: Span | None

    def covers(self, found: Diagnostic) -> bool:
        block = self.within
        places = [found.span, *(note.span for note in found.notes if note.span)]
        inside = block is None or any(p.source == block.source and block.start <= p.start < block.end for p in places)
        return inside and found.code == self.code and self.subject in ("", found.subject)


def waivers_of(layers: Iterable[Layer]) -> list[Waiver]:
    faults, found = Faults(), []
    for layer in layers:
        for entry, within in _written(layer.root, None):
            with faults.caught():
                if not isinstance(entry.value, Block) or not entry.value.entries:
                    raise fault("waive", entry.value.span, _FORM)
                for line in entry.value.entries:
                    with faults.caught():
                        found.append(_waiver(line, within))
    faults.raise_any()
    return found


def _written(node: Node, within: Span | None) -> Iterator[tuple[Entry, Span | None]]:
    if isinstance(node, Items):
        for item in node.items:
            yield from _written(item, item.span)
    for entry in node.entries if isinstance(node, Block) else ():
        if entry.key.text == "waive":
            yield entry, within
        else:
            yield from _written(entry.value, entry.key.span.through(entry.value.span))


def _waiver(line: Entry, within: Span | None) -> Waiver:
    code, _, subject = line.key.text.partition(" ")
    span = line.key.span_of(0, len(code))
    if code in ERRORS:
        raise fault("waive", span, f"`{code}` is an error, and only warnings can be waived.")
    if code not in WARNINGS:
        raise unknown("waive", span, code, f"There is no warning `{code}`.", WARNINGS, _FORM)
    if not isinstance(line.value, Scalar) or line.value.text.strip() in ("", "true", "yes"):
        raise fault("waive", line.value.span, f"Say in a few words why `{code}` is no fault here.")
    return Waiver(code, subject.strip(), line.key.span, within)


def waived(diagnostics: Sequence[Diagnostic], waivers: Sequence[Waiver], own: Source | None) -> list[Diagnostic]:
    """What is left. A waiver in the file `own` must also have something to silence."""
    silenced: list[Diagnostic] = []
    complaints = []
    for waiver in waivers:
        covered = [found for found in diagnostics if found.severity == "warning" and waiver.covers(found)]
        names = sorted({found.subject for found in covered})
        if len(names) > 1:
            choices = listed(f"{waiver.code} {name}" for name in names[:3])
            message = f"A `waive` silences one warning, and this fits {len(names)}. Say which: {choices}."
            complaints.append(warning("needless-waive", waiver.span, message))
        elif covered:
            silenced += covered
        elif waiver.span.source == own and waiver.code in STATIC_WARNINGS:
            message = f"There is no warning `{waiver.span.text}` here to silence. Take the `waive` out."
            complaints.append(warning("needless-waive", waiver.span, message))
    return [found for found in diagnostics if found not in silenced] + complaints
