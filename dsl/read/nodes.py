"""A rules file's structure: texts, lists and blocks, each with its place in the file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches

from patamat.dsl.diagnostics import Span, fault, unknown
from patamat.dsl.wording import listed

PROSE_KEYS = ("title", "text", "ruling")
#: Keys that may stand at any depth, and never affect play.
REMARK_KEYS = (*PROSE_KEYS, "waive")
RESERVED_KEYS = (*REMARK_KEYS, "examples", "hints", "look", "patamat", "extends")


@dataclass(eq=False)
class Node:
    span: Span
    #: What a house rule replaced with this node. The word `usual` stands for it.
    replaced: "Node | None" = field(default=None, kw_only=True, repr=False)


@dataclass(eq=False)
class Scalar(Node):
    text: str

    def span_of(self, start: int, end: int) -> Span:
        """Where a part of the text stands in the file, in spite of quotes and folded lines."""
        written = self.span.source.text
        if written.startswith(self.text, self.span.start):
            return Span(self.span.source, self.span.start + start, self.span.start + end)
        places, at = [], self.span.start
        for character in self.text[:end]:
            found = at if character.isspace() else written.find(character, at, self.span.end)
            places.append(max(found, at))
            at = max(found + 1, at) if not character.isspace() else at
        return Span(self.span.source, places[start], at) if start < len(places) else self.span


@dataclass(eq=False)
class Items(Node):
    items: list[Node]


@dataclass(eq=False)
class Entry:
    key: Scalar
    value: Node


@dataclass(eq=False)
class Block(Node):
    entries: list[Entry]

    def __iter__(self) -> Iterator[Entry]:
        """The entries that are no remarks."""
        return (entry for entry in self.entries if entry.key.text not in REMARK_KEYS)

    def entry(self, key: str) -> Entry | None:
        return next((entry for entry in self.entries if entry.key.text == key), None)

    def get(self, key: str) -> Node | None:
        entry = self.entry(key)
        return entry.value if entry else None

    def need(self, key: str, owner: Scalar) -> Node:
        value = self.get(key)
        if value is None:
            raise fault("missing-key", owner.span, f"`{owner.text}` needs a line `{key}: ...`.")
        return value

    def allow(self, keys: Iterable[str], what: str) -> "Block":
        keys = list(keys)
        for entry in self:
            if entry.key.text not in keys:
                message = f"`{entry.key.text}` is not a key of {what}."
                known = [*keys, *remarks_like(entry.key.text)]
                raise unknown("unknown-key", entry.key.span, entry.key.text, message, known, f"Use {listed(keys)}.")
        return self


def remarks_like(key: str) -> list[str]:
    """A remark fits in any block, so it is suggested only for a near miss: `tries` is no slip for `title`."""
    return get_close_matches(key.lower(), REMARK_KEYS, cutoff=0.7)


def _shape(node: Node) -> str:
    if isinstance(node, Scalar):
        return f"`{node.text}`"
    return "a list" if isinstance(node, Items) else "a block of `key: value` lines"


def as_scalar(node: Node, wanted: str) -> Scalar:
    if not isinstance(node, Scalar):
        raise fault("wrong-shape", node.span, f"I expected {wanted} here, but found {_shape(node)}.")
    return node


def as_block(node: Node, wanted: str) -> Block:
    if not isinstance(node, Block):
        message = f"I expected {wanted} here, as `key: value` lines, but found {_shape(node)}."
        raise fault("wrong-shape", node.span, message)
    return node


def as_list(node: Node | None) -> list[Node]:
    """One value is a list of one."""
    if node is None:
        return []
    return node.items if isinstance(node, Items) else [node]


def unwrapped(node: Node, key: str) -> Node:
    """A value may stand under `is` or `do`, to make room for a `text` beside it."""
    if isinstance(node, Block) and [entry.key.text for entry in node] == [key]:
        inner = next(iter(node)).value
        inner.replaced = inner.replaced or node.replaced
        return inner
    return node


def prose(node: Node | None, key: str, language: str = "en") -> str | None:
    """A block's `title`, `text` or `ruling`, in the language asked for if it has that."""
    value = node.get(key) if isinstance(node, Block) else None
    if isinstance(value, Block) and value.entries:
        value = value.get(language) or value.get("en") or value.entries[0].value
    return value.text.strip() if isinstance(value, Scalar) else None
