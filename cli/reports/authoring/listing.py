"""Lists the merged rules, each line with the place that it came from, and the names that a house rule can use."""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from patamat.cli.reports.authoring.names import PartPath, short_names
from patamat.cli.reports.authoring.places import Places, short_path
from patamat.dsl.diagnostics import Source, Span
from patamat.dsl.merge.rules import Rules, entry_name
from patamat.dsl.read.nodes import REMARK_KEYS, Block, Entry, Items, Node, Scalar, prose

ADDED, REPLACING, GONE = "+", "~", "-"
_WIDTH = 100


class Row(NamedTuple):
    mark: str
    span: Span
    text: str


def changes(rules: Rules, language: str = "en") -> Iterator[str]:
    sections = [_changed(rows) for rows in _sections(rules, language)]
    yield from _lines(rules, sections)
    if not any(sections):
        yield from ["", "No house rule changes these rules."]


def _changed(rows: list[Row]) -> list[Row]:
    """The marked rows, each with the headings that it stands under."""
    kept, depth = [], 0
    for row in reversed(rows):
        indent = len(row.text) - len(row.text.lstrip())
        if row.mark != " " or indent < depth:
            kept.append(row)
            depth = indent
    return kept[::-1]


def _sections(rules: Rules, language: str) -> list[list[Row]]:
    lister = _Lister(rules, language)
    return [*(list(lister.entry(entry, (), "", " ")) for entry in rules.root.entries), list(lister.removed((), ""))]


def _lines(rules: Rules, sections: list[list[Row]]) -> Iterator[str]:
    for layer in rules.layers:
        kind = "house rule" if layer.base else "part" if layer.is_part else "game"
        yield f"{kind:<10}  {short_path(layer.source.path)}"
    if rules.house_rules:
        yield f"Marks: {ADDED} added, {REPLACING} replaces the line above, {GONE} no longer holds"
    place = Places(rules)
    width = max((len(place(row.span)) for rows in sections for row in rows), default=0)
    for rows in sections:
        yield from [""] if rows else []
        yield from (f"{place(row.span):<{width}} {row.mark} {row.text}" for row in rows)


def listing(rules: Rules, language: str = "en") -> Iterator[str]:
    yield from _lines(rules, _sections(rules, language))
    yield from ["", "Names for `replace:` and `remove:`. In brackets are the parts of each."]
    yield from _names(rules)
    if examples := [entry.key.text for layer in rules.layers for entry in _examples(layer.root)]:
        yield from ["", "Examples. A house rule can call one `outdated`, or write it anew."]
        yield from (f"  {name}" for name in dict.fromkeys(examples))


def _examples(root: Block) -> list[Entry]:
    examples = root.get("examples")
    return [entry for entry in examples if isinstance(entry.value, Block)] if isinstance(examples, Block) else []


def _names(rules: Rules) -> Iterator[str]:
    names = short_names(part.path for part in rules.parts())
    for section, name in ((path, name) for path, name in names.items() if len(path) == 1):
        groups: dict[PartPath, list[str]] = {}
        for path in (path for path in names if path[:1] == section and len(path) > 1):
            # A no-break space keeps each name on one line.
            groups.setdefault(path[:2], []).append(names[path].replace(" ", "\u00a0"))
        listed = [f"{first} ({', '.join(rest)})" if rest else first for first, *rest in groups.values()]
        yield f"  {name}" + ":" * bool(listed)
        indent = " " * 4
        for text in listed if any(len(group) > 1 for group in groups.values()) else [", ".join(listed)]:
            lines = textwrap.wrap(
                text, _WIDTH, initial_indent=indent, subsequent_indent=indent + "  ", break_on_hyphens=False
            )
            yield from (line.replace("\u00a0", " ") for line in lines)


class _Lister:
    def __init__(self, rules: Rules, language: str) -> None:
        self.rules, self.language = rules, language
        self.house: set[Source] = {layer.source for layer in rules.house_rules}
        self.removals = [change for change in rules.changes if change.kind == "remove" and change.old]

    def entry(self, entry: Entry, above: PartPath, indent: str, mark: str) -> Iterator[Row]:
        key, value, path = entry.key, entry.value, (*above, entry_name(entry))
        if any(change.path == path and change.span == value.span for change in self.removals):
            return  # a removed step, which stays as an anchor
        if key.text in REMARK_KEYS:
            yield from self.remark(entry, above, indent, mark)
            return
        if value.replaced and mark != GONE:
            was = Entry(Scalar(value.replaced.span, key.text) if value.replaced.replaced else key, value.replaced)
            yield from self.entry(was, above, indent, GONE)
            key, mark = Scalar(value.span, key.text), REPLACING
        elif mark == " " and key.span.source in self.house:
            mark = ADDED
        if isinstance(value, Scalar) or (_is_one_line(value, key.span) and not self.is_changed(path)):
            yield Row(mark, key.span, f"{indent}{key.text}: {_inline(value)}")
        else:
            yield Row(mark, key.span, f"{indent}{key.text}:")
            yield from self.inside(value, path, indent + "  ", mark)

    def remark(self, entry: Entry, above: PartPath, indent: str, mark: str) -> Iterator[Row]:
        """Only the `text`, and in one language, or the prose would bury the rules."""
        key, span = entry.key.text, entry.value.span
        if key == "text" or (key == "title" and not above):
            text = " ".join((prose(Block(span, [entry]), key, self.language) or "").split())
            own = ADDED if mark == " " and span.source in self.house else mark
            yield Row(own, entry.key.span if entry.key.span.source is span.source else span, f"{indent}{key}: {text}")

    def inside(self, node: Node, path: PartPath, indent: str, mark: str) -> Iterator[Row]:
        if isinstance(node, Block):
            gone = list(self.removed(path, indent)) if mark != GONE else []
            for entry in node.entries:
                while gone and gone[0].span.source is entry.key.span.source and gone[0].span.line < entry.key.span.line:
                    yield gone.pop(0)
                yield from self.entry(entry, path, indent, mark)
            yield from gone
        for item in node.items if isinstance(node, Items) else ():
            own = ADDED if mark == " " and item.span.source in self.house else mark
            if isinstance(item, Scalar) or _is_bracketed(item):
                yield Row(own, item.span, f"{indent}- {_inline(item)}")
            else:
                for number, row in enumerate(self.inside(item, (*path, "-"), indent + "  ", own)):
                    yield row if number else row._replace(text=f"{indent}- {row.text.lstrip()}")

    def removed(self, above: PartPath, indent: str) -> Iterator[Row]:
        place = Places(self.rules)
        for change in self.removals:
            if change.path[:-1] == above and change.old:
                keys = (key for layer in self.rules.layers for key in _keys_of(change.old, layer.root))
                key = next(keys, Scalar(change.old.span, change.path[-1]))
                yield Row(GONE, key.span, f"{indent}{key.text}: removed at {place(change.span)}")

    def is_changed(self, path: PartPath) -> bool:
        changes = (change for change in self.rules.changes if change.layer.base or change.kind != "add")
        return any(change.path[: len(path)] == path and len(change.path) > len(path) for change in changes)


def _keys_of(value: Node, block: Block) -> Iterator[Scalar]:
    for entry in block:
        if entry.value.span == value.span:
            yield entry.key
        elif isinstance(entry.value, Block):
            yield from _keys_of(value, entry.value)


def _is_bracketed(node: Node) -> bool:
    return node.span.source.text.startswith(("[", "{"), node.span.start)


def _is_one_line(node: Node, key: Span) -> bool:
    inner = (
        node.items if isinstance(node, Items) else [e.value for e in node.entries] if isinstance(node, Block) else []
    )
    is_short = isinstance(node, Scalar) or _is_bracketed(node)
    return is_short and node.span.source is key.source and all(_is_one_line(each, key) for each in inner)


def _inline(node: Node) -> str:
    if isinstance(node, Items):
        return f"[{', '.join(map(_inline, node.items))}]"
    if isinstance(node, Block):
        return "{" + ", ".join(f"{entry.key.text}: {_inline(entry.value)}" for entry in node.entries) + "}"
    assert isinstance(node, Scalar)
    is_quoted = node.span.source.text.startswith(('"', "'"), node.span.start)
    return node.span.text if is_quoted else " ".join(node.text.split())
