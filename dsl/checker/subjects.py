"""What each rule is about, and which names each script takes from the place where it is used."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from patamat.dsl.checker.nouns import NOUNS
from patamat.dsl.checker.told_parts import told_parts
from patamat.dsl.checker.verbs import VERBS
from patamat.dsl.checker.vocabulary import Vocabulary
from patamat.dsl.diagnostics import Faults, Origin, Span, fault, unknown
from patamat.dsl.parse.game_tree import Outline, WrittenRule
from patamat.dsl.parse.tellings import WrittenTellings
from patamat.dsl.read.nodes import Scalar
from patamat.dsl.wording import listed

_BARE_VERBS = frozenset(word.signature for words in VERBS.values() for word in words if not word.parameters)


class Subjects:
    def __init__(self, outline: Outline, turn_span: Span, tellings: Sequence[WrittenTellings]) -> None:
        self.outline = outline
        roles = {name: frozenset(role for word in words for role in word.parameters) for name, words in NOUNS.items()}
        self.vocabulary = Vocabulary(outline, roles)
        self.turn = Origin("turn", "turn", turn_span)
        self.rules: dict[Origin, list[WrittenRule]] = defaultdict(list)
        self._order = {rule: number for number, rule in enumerate(outline.rules.values())}
        #: The built-in verbs that some rule reacts to, by their signatures.
        self.verbs: dict[str, Origin] = {}
        self._by_name: dict[str, dict[str, Origin]] = defaultdict(dict)
        for part, origin in self._named():
            full_name = f"{origin.name} of {part}"
            self._by_name[origin.name][full_name] = self._by_name[full_name][full_name] = origin
        faults = Faults()
        for rule in outline.rules.values():
            for name in rule.subjects:
                with faults.caught():
                    self.rules[self._find(name, rule)].append(rule)
        faults.raise_any()
        self.tellings = told_parts(tellings, self._by_name, self.vocabulary)
        self.needs = self._needs()

    def rules_on(self, *subjects: Origin) -> list[WrittenRule]:
        """In the order in which they were written."""
        found = {rule for subject in subjects for rule in self.rules.get(subject, [])}
        return sorted(found, key=self._order.__getitem__)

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

        def fits(origin: Origin) -> bool:
            return not legality or origin.kind in ("menu", "move")

        found = {full_name: origin for full_name, origin in self._by_name[name.text].items() if fits(origin)}
        if not found and not legality and name.text in _BARE_VERBS:
            if rule.op == "after" and name.text in ("win", "end game"):
                message = f"Nothing happens after the game has ended. Write `before: {name.text}`."
                raise fault("wrong-type", name.span, message)
            return self.verbs.setdefault(name.text, Origin("action", name.text, name.span))
        if not found:
            what = "move or menu" if legality else "move, menu, step, action, card, die or rule"
            message = f"The game has no {what} named `{name.text}`."
            known = [origin.name for _, origin in self._named() if fits(origin)]
            raise unknown("unknown-name", name.span, name.text, message, known)
        if len(found) > 1:
            raise fault("ambiguous-name", name.span, f"Several things are named `{name.text}`. Write {listed(found)}.")
        (origin,) = found.values()
        if origin.kind == "rule" and self.outline.rules[origin.name].op in ("forbid", "prefer"):
            raise fault("wrong-type", name.span, f"`{name.text}` only says what is legal, so nothing can react to it.")
        return origin

    def _needs(self) -> dict[Origin, set[str]]:
        """A cautious guess: each name that a script, or something that it uses, might take from outside."""
        outline, vocabulary = self.outline, self.vocabulary
        by_word: dict[str, list[Origin]] = defaultdict(list)
        for origin in vocabulary.sentences:
            if origin.kind in ("definition", "walk", "die", "menu", "action"):
                by_word[origin.name].append(origin)
        for signature, verb in self.verbs.items():
            by_word[signature.split()[0]] += [rule.origin for rule in self.rules_on(verb)]
        by_word["perform"] += [card.origin for card in outline.cards.values()]
        by_word["stuck"] += by_word["moves"]
        uses: dict[Origin, list[Origin]] = {}
        needs: dict[Origin, set[str]] = {}
        for origin, words in vocabulary.words.items():
            told = (each for line in self.tellings.get(origin, ()) for case in line.cases for each in case.sentences)
            words |= {part.text for sentence in told for part in sentence.walk() if part.form == "word"}
            uses[origin] = [used for word in words for used in by_word.get(word, [])]
            uses[origin] += [rule.origin for rule in self.rules_on(origin) if origin.kind != "menu"]
            needs[origin] = set(words & vocabulary.given_names) - vocabulary.own_names[origin]
        for menu in outline.menus.values():
            for move in menu.moves:
                uses[menu.origin].append(move.origin)
                uses[move.origin] += [rule.origin for rule in self.rules_on(menu.origin)]
        grew = True
        while grew:
            grew = False
            for origin, used in uses.items():
                more = (
                    set[str]().union(*(needs[other] for other in used)) - vocabulary.own_names[origin] - needs[origin]
                )
                needs[origin] |= more
                grew |= bool(more)
        return needs
