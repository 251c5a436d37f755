"""Tells which values differ only in their names, as two uses of one definition do."""

from collections.abc import Hashable

from patamat.dsl import limits
from patamat.dsl.diagnostics import Span
from patamat.dsl.model.symbols import Binding, Table
from patamat.dsl.model.values import Node, Ref, Value


def free_names(value: Value) -> list[Binding]:
    """The names that it takes from outside, in an order that is the same for values of one shape."""
    refs = (part for part in value.descendants() if isinstance(part, Ref))
    return list(dict.fromkeys(ref.binding for ref in refs if ref.binding in value.free))


def shape_of(value: Value, with_spans: bool) -> Hashable:
    """Where it was written counts only for a value that can fail."""
    names: dict[Binding, int] = {}

    def of(content: object) -> Hashable:
        match content:
            case Node():
                return type(content).__name__, content.type, *map(of, content.contents())
            case Binding():
                return names.setdefault(content, len(names)), content.type
            case Table() if len(content.rows) <= limits.SEATS:
                return tuple(content.rows.items())
            case Span() if not with_spans:
                return None
            case (Node() | Binding(), *_):
                return tuple(map(of, content))
        return content

    return of(value)
