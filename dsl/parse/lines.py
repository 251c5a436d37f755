"""The keys `pick` and `let`, which name values in a move or in a definition."""

import re
from typing import NamedTuple

from patamat.dsl.parse.sentence_tree import KEYWORDS, Sentence, check_name
from patamat.dsl.read.nodes import Scalar

_KEY = re.compile(r"\s*(?:(?P<op>let|pick)|pick\s+(?P<how_many>\S.*?))\s+(?P<name>\S+)\s*", re.DOTALL)


class NamingKey(NamedTuple):
    #: let, pick, or some
    op: str
    name: Sentence
    #: How many values it picks at once, if it says so.
    sizes: Scalar | None


def naming_key(key: Scalar) -> NamingKey | None:
    match = _KEY.fullmatch(key.text)
    if not match or match["how_many"] in KEYWORDS:
        return None
    span = key.span_of(*match.span("name"))
    name, how_many = Sentence("name", span, check_name(match["name"], span)), match["how_many"]
    sizes = None if how_many in (None, "some") else Scalar(key.span_of(*match.span("how_many")), how_many)
    return NamingKey(match["op"] or "some", name, sizes)
