"""What each rule is about, and which names each script takes from the place where it is used."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from patamat.dsl.checker.verbs import VERBS
from patamat.dsl.checker.walks import WALK_NAMES
from patamat.dsl.diagnostics import Faults, Span, fault, listed, unknown
from patamat.dsl.nodes import Scalar
from patamat.dsl.syntax import Sentence
from patamat.dsl.tree import Origin
from patamat.dsl.written import Outline, Template, WrittenRule

_BARE_VERBS = frozenset(word.signature for words in VERBS.values() for word in words if not word.parameters)


class Subjects:
    def __init__(self, outline: Outline, turn_span: Span) -> None:
        self.outline = outline
        self.turn = Origin("turn", "turn", turn_span)
        self.rules: dict[Origin, list[WrittenRule]] = defaultdict(list)
        self.sentences: dict[Origin, list[Sentence]] = dict(self._sentences())
        self.own_names = {origin: self._own_names(origin) for origin in self.sentences}
        self.given_names = frozenset({"origin", "card", "face", *WALK_NAMES}.union(*self.own_names.values()))
        #: The built-in verbs that some rule reacts to, by their signatures.
        self.verbs: dict[str, Origin] = {}
        faults = Faults()
        for rule in outline.rules.values():
            for name in rule.subjects:
                with faults.caught():
                    self.rules[self._find(name, rule)].append(rule)
        faults.raise_any()
        self.needs = self._needs()

    @cached_property
    def ever_set(self) -> frozenset[str]:
        parts = (part for sentences in self.sentences.values() for sentence in sentences for part in sentence.walk())
        settings = (part.parts[1:] for part in parts if part.form == "action" and part.parts[0].text == "set")
        return frozenset(word.text for arguments in settings for first in arguments[:1] for word in first.walk())

    def rules_on(self, *subjects: Origin) -> list[WrittenRule]:
        """In the order in which they were written."""
        found = {rule for subject in subjects for rule in self.rules.get(subject, [])}
        return [rule for rule in self.outline.rules.values() if rule in found]

    def _named(self) -> Iterator[tuple[str, Origin]]:
        outline = self.outline
        yield "game", self.turn
        for section in ("turn", "setup", "actions", "cards", "rules", "dice"):
            yield from ((section, written.origin) for written in getattr(outline, section).values())
        for name, menu in outline.menus.items():
            yield "menus", menu.origin
            yield from ((name, move.origin) for move in menu.moves)

    def _find(self, name: Scalar, rule: WrittenRule) -> Origin:
        legality = rule.op in ("forbid", "prefer")
        named = [(part, origin) for part, origin in self._named() if not legality or origin.kind in ("menu", "move")]
        found = {
            f"{origin.name} of {part}": origin
            for part, origin in named
            if name.text in (origin.name, f"{origin.name} of {part}")
        }
        if not found and not legality and name.text in _BARE_VERBS:
            return self.verbs.setdefault(name.text, Origin("action", name.text, name.span))
        if not found:
            what = "move or menu" if legality else "move, menu, step, action, card, die or rule"
            message = f"The game has no {what} named `{name.text}`."
            raise unknown("unknown-name", name.span, name.text, message, [origin.name for _, origin in named])
        if len(found) > 1:
            raise fault("ambiguous-name", name.span, f"Several things are named `{name.text}`. Write {listed(found)}.")
        (origin,) = found.values()
        if origin.kind == "rule" and self.outline.rules[origin.name].op in ("forbid", "prefer"):
            raise fault("wrong-type", name.span, f"`{name.text}` only says what is legal, so nothing can react to it.")
        return origin

    def _sentences(self) -> Iterator[tuple[Origin, list[Sentence]]]:
        outline = self.outline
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
                lines = [part for line in move.lines for part in (line.name, line.value) if part]
                yield move.origin, [*lines, *_fields(move.reads), *filter(None, [move.do])]

    def _own_names(self, origin: Origin) -> set[str]:
        names = {part.text for sentence in self.sentences[origin] for part in sentence.walk() if part.form == "name"}
        implied = {"walk": WALK_NAMES, "die": ("face",), "card": ("card",), "move": ("origin",) * ("piece" in names)}
        return names.union(implied.get(origin.kind, ()))

    def _needs(self) -> dict[Origin, set[str]]:
        """A cautious guess: each name that a script, or something that it uses, might take from outside."""
        outline = self.outline
        by_word: dict[str, list[Origin]] = defaultdict(list)
        for origin in self.sentences:
            if origin.kind in ("definition", "walk", "die", "menu", "action"):
                by_word[origin.name].append(origin)
        for signature, verb in self.verbs.items():
            by_word[signature.split()[0]] += [rule.origin for rule in self.rules_on(verb)]
        by_word["perform"] += [card.origin for card in outline.cards.values()]
        by_word["stuck"] += by_word["moves"]
        uses: dict[Origin, list[Origin]] = {}
        needs: dict[Origin, set[str]] = {}
        for origin, sentences in self.sentences.items():
            words = {part.text for sentence in sentences for part in sentence.walk() if part.form in ("word", "verb")}
            uses[origin] = [used for word in words for used in by_word.get(word, [])]
            uses[origin] += [rule.origin for rule in self.rules_on(origin) if origin.kind != "menu"]
            needs[origin] = (words & self.given_names) - self.own_names[origin]
        for menu in outline.menus.values():
            for move in menu.moves:
                uses[menu.origin].append(move.origin)
                uses[move.origin] += [rule.origin for rule in self.rules_on(menu.origin)]
        grew = True
        while grew:
            grew = False
            for origin, used in uses.items():
                more = set[str]().union(*(needs[other] for other in used)) - self.own_names[origin] - needs[origin]
                needs[origin] |= more
                grew |= bool(more)
        return needs


def _fields(template: Template | None) -> Iterable[Sentence]:
    return (part for word in template or () for part in word if isinstance(part, Sentence))
