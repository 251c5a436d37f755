"""Which words a game's sentences use. None of it depends on the players or the options."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import networkx as nx

from patamat.dsl.diagnostics import Origin
from patamat.dsl.parse.game_tree import WALK_NAMES, WALK_ROLES, Outline, Template
from patamat.dsl.parse.sentence_tree import Sentence, right_edge

_IMPLIED = {"walk": WALK_NAMES, "die": ("face",), "card": ("card",)}
#: The names that the language gives where they apply.
IMPLIED_NAMES = frozenset({"origin"}.union(*_IMPLIED.values()))


class Vocabulary:
    def __init__(self, outline: Outline, built_in: Mapping[str, frozenset[str]]) -> None:
        """`built_in` has the prepositions of each built-in word that gives a value."""
        self.outline = outline
        self.sentences = dict(_sentences(outline))
        self._parts = {
            origin: [part for sentence in sentences for part in sentence.walk()]
            for origin, sentences in self.sentences.items()
        }
        self.words = {
            origin: frozenset(part.text for part in parts if part.form in ("word", "verb"))
            for origin, parts in self._parts.items()
        }
        #: The names that each part of the rules gives to values, and all of them together.
        self.own_names = {origin: self._own_names(origin) for origin in self.sentences}
        self.given_names = IMPLIED_NAMES.union(*self.own_names.values())
        #: The prepositions that each word which gives a value can take.
        self.prepositions = {
            **built_in,
            **{name: frozenset(definition.parameters) for name, definition in outline.definitions.items()},
            **{name: frozenset({*walk.parameters, *WALK_ROLES}) for name, walk in outline.walks.items()},
        }
        valued: dict[str, list[Origin]] = defaultdict(list)
        for origin in self.sentences:
            if origin.kind in ("definition", "walk", "die", "formula"):
                valued[origin.name].append(origin)
        self._uses: nx.DiGraph[Origin] = nx.DiGraph()
        self._uses.add_nodes_from(self.words)
        for origin, words in self.words.items():
            self._uses.add_edges_from((origin, used) for word in words for used in valued.get(word, ()))
        self._words_under: dict[Origin, frozenset[str]] = {}

    def _said(self, verb: str) -> Iterator[Sentence]:
        actions = (part for parts in self._parts.values() for part in parts if part.form == "action")
        return (action for action in actions if action.parts[0].text == verb and verb not in self.outline.actions)

    @cached_property
    def can_be_won(self) -> bool:
        """Whether some sentence says `win` or `rank ... next`, under whatever condition."""
        return any(self._said("win")) or any([*right_edge(each)][-1].word == "next" for each in self._said("rank"))

    @cached_property
    def gives_places(self) -> bool:
        return any(self._said("win")) or any(self._said("rank"))

    def words_after(self, *verbs: str) -> frozenset[str]:
        """The words of every statement that has one of these built-in verbs."""
        return frozenset(word.text for verb in verbs for action in self._said(verb) for word in action.walk())

    @cached_property
    def ever_set(self) -> frozenset[str]:
        """The words that some `set` has as its object."""
        objects = (first for action in self._said("set") for first in action.parts[1:2])
        return frozenset(word.text for first in objects for word in first.walk())

    def words_under(self, origin: Origin) -> frozenset[str]:
        """Every word of a definition, and of all the values that it uses."""
        if origin not in self._words_under:
            used = (self.words[other] for other in nx.descendants(self._uses, origin))
            self._words_under[origin] = self.words[origin].union({"me"}, *used)
        return self._words_under[origin]

    def _own_names(self, origin: Origin) -> set[str]:
        names = {part.text for part in self._parts[origin] if part.form == "name"}
        if origin.kind == "move" and "piece" in names:
            names.add("origin")
        return names.union(_IMPLIED.get(origin.kind, ()))


def _sentences(outline: Outline) -> Iterator[tuple[Origin, list[Sentence]]]:
    for group in (
        outline.definitions,
        outline.actions,
        outline.cards,
        outline.setup,
        outline.turn,
        outline.formulas,
    ):
        yield from ((written.origin, [written.body, *written.parameters.values()]) for written in group.values())
    yield from ((criterion.origin, [criterion.body]) for criterion in outline.ranking)
    for walk in outline.walks.values():
        lines = [line.value for line in (*walk.conditions, *walk.until)]
        yield walk.origin, [*lines, *walk.parameters.values(), *filter(None, (walk.along, walk.cost))]
    for die in outline.dice.values():
        yield die.origin, [die.faces, *_fields(die.reads)]
    for rule in outline.rules.values():
        yield rule.origin, [rule.body, *(line.value for line in rule.conditions)]
    for menu in outline.menus.values():
        yield menu.origin, []
        for move in menu.moves:
            lines = [part for line in move.lines for part in (line.name, line.value, line.sizes) if part]
            yield move.origin, [*lines, *_fields(move.reads), *filter(None, [move.do])]


def _fields(template: Template | None) -> Iterable[Sentence]:
    return (part for word in template or () for part in word if isinstance(part, Sentence))
