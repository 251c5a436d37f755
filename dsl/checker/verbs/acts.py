"""What the built-in verbs are made with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from patamat.dsl.checker.nouns import Use
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.signatures import Word
from patamat.dsl.diagnostics import Span
from patamat.dsl.model import builders
from patamat.dsl.model.entities import Kind
from patamat.dsl.model.statements import ForEach, Let, Script
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.values import Constant, Value, row_of
from patamat.dsl.parse.game_tree import WrittenDie
from patamat.dsl.parse.sentence_tree import Sentence

VERBS: dict[str, list[Word[Script]]] = {}


class Callees(Protocol):
    """What a verb can hand on to."""

    def choose(self, menu: Sentence, scope: Scope) -> Script: ...
    def perform(self, card: Value, scope: Scope, span: Span) -> Script: ...
    def roll(self, die: WrittenDie, scope: Scope, span: Span) -> Script: ...


@dataclass(frozen=True)
class Act(Use):
    """Where a built-in verb is used."""

    callees: Callees

    def of_kind(self, kind: Kind) -> Value:
        return builders.things(self.world.things.of_kind(kind))


def for_each(source: Value, span: Span, body: Callable[[Value], Script], name: str = "it") -> Script:
    if len(row_of(source)) == 1:
        return body(source)
    binding = Binding(name, source.type.member())
    return (ForEach(span, binding, source, body(builders.ref(binding))),)


def let(value: Value, span: Span, body: Callable[[Value], Script], name: str = "it") -> Script:
    if isinstance(value, Constant):
        return body(value)
    binding = Binding(name, value.type)
    return (Let(span, binding, value, body(builders.ref(binding))),)


def is_the_supply(place: Value, scope: Scope) -> bool:
    """To the author the supply is one zone, but each kind of item has its own part of it."""
    return bool(row_of(place)) and row_of(place) == tuple(scope.world.supplies.values())


def verb_about(topic: str, signature: str, meaning: str) -> Callable[[Callable[..., Script]], Callable[..., Script]]:
    def register(build: Callable[..., Script]) -> Callable[..., Script]:
        VERBS.setdefault(signature.split()[0], []).append(Word(signature, meaning, build, topic))
        return build

    return register
