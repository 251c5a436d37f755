"""Whether two stacked files can both change one thing. It looks at them as they are written, before any merging."""

from patamat.dsl.diagnostics import Diagnostic, Span, warning
from patamat.dsl.merge.layers import Layer
from patamat.dsl.merge.rules import Change, entry_name, is_script, parts_of
from patamat.dsl.merge.usual import is_usual, mentions_usual
from patamat.dsl.read.nodes import Block, Entry, Items, Node, Scalar, unwrapped

#: A value or a script may stand under one of these, to make room for a `text`.
_WRAPPERS = ("is", "do")


def written(change: Change) -> Entry:
    """The line by which its file adds or replaces."""
    return next(part.entry for part in parts_of(change.layer.root, ()) if part.entry.key.span == change.span)


def adds(layer: Layer, path: tuple[str, ...]) -> bool:
    """Whether the file has this part among what it adds, with more than prose in it."""
    found = (part.entry.value for part in parts_of(layer.root, ()) if part.path == path)
    return any(not isinstance(value, Block) or list(value) for value in found)


def say_the_same(one: Node, other: Node) -> bool:
    """Prose and spaces do not count."""
    one, other = _bare(one), _bare(other)
    if isinstance(one, Scalar) and isinstance(other, Scalar):
        return one.text.split() == other.text.split()
    if isinstance(one, Items) and isinstance(other, Items):
        return len(one.items) == len(other.items) and all(map(say_the_same, one.items, other.items))
    if isinstance(one, Block) and isinstance(other, Block):
        return len(list(one)) == len(list(other)) and all(map(are_one_line, one, other))
    return False


def are_one_line(one: Entry, other: Entry) -> bool:
    return one.key.text.split() == other.key.text.split() and say_the_same(one.value, other.value)


def is_repeated(rival: Change, path: tuple[str, ...], value: Node) -> bool:
    """Whether a replacement says what the rival's has said."""
    is_same_part = rival.kind == "replace" and _sentence_path(rival.path) == _sentence_path(path)
    return is_same_part and say_the_same(written(rival).value, value)


def composes(rival: Change, path: tuple[str, ...], value: Node) -> bool:
    """Whether, in either order, each of the two replacements keeps all that the other says."""
    if rival.kind != "replace":
        return False
    (outer_path, outer), (inner_path, inner) = sorted(
        [(rival.path, written(rival).value), (path, value)], key=lambda each: len(each[0])
    )
    for name in inner_path[len(outer_path) :]:
        lines = {entry_name(line): line.value for line in outer} if isinstance(outer, Block) else {}
        if name in lines:
            outer = lines[name]
        elif not is_usual(outer) and (lines or name not in _WRAPPERS):
            return False
    return _keep_each_other(outer, inner, inner_path)


def _keep_each_other(one: Node, other: Node, path: tuple[str, ...]) -> bool:
    one, other = _bare(one), _bare(other)
    if is_usual(one) or is_usual(other):
        return True
    if is_script(path) or not (isinstance(one, Block) or isinstance(other, Block)):
        return mentions_usual(one) and mentions_usual(other)
    if not (isinstance(one, Block) and isinstance(other, Block)):
        return False
    lines, others = ({line.key.text: line.value for line in block} for block in (one, other))
    return lines.keys() == others.keys() and all(
        say_the_same(line, others[key]) or _keep_each_other(line, others[key], (*path, key))
        for key, line in lines.items()
    )


def _bare(node: Node) -> Node:
    return unwrapped(unwrapped(node, "is"), "do")


def _sentence_path(path: tuple[str, ...]) -> tuple[str, ...]:
    """`throw` and `do of throw` are one script."""
    return path[:-1] if path[-1] == "is" or (path[-1] == "do" and is_script(path[:-1])) else path


def dropped(span: Span, removal: Change) -> Diagnostic:
    name = removal.path[-1]
    return warning("dropped-change", span, f"This change is dropped, since {removal.span} removes `{name}`.", name)
