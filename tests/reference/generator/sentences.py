"""Makes up a sentence of a given type, by filling the holes of forms."""

import re
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random

from .forms import HOLE, KINDS, by_type, form, kind_of, words_for
from .statement_forms import STATEMENTS
from .value_forms import VALUES

FORMS = by_type(*VALUES, STATEMENTS)
#: What can stand in for each type.
_NARROWER = {f"{kind}s": f"{kind}?" for kind in KINDS} | {f"{kind}?": kind for kind in KINDS} | {"statement": "act"}
_OWN_WEIGHT = 10  # of a form that calls what the game itself defines


class Grammar:
    """The forms of one game: a random share of the language's, and those for its own names."""

    def __init__(self, random: Random):
        self.random, self._numbers = random, count(1)
        share = random.choice([0.4, 0.7, 1])
        self.forms = {
            type: [each._replace(weight=each.weight * (1 if random.random() < share else 0.02)) for each in forms]
            for type, forms in FORMS.items()
        }

    def add(self, type, *lines, needing=frozenset()):
        forms = [form(line, _OWN_WEIGHT) for line in lines]
        self.forms.setdefault(type, []).extend(each._replace(needs=each.needs | needing) for each in forms)

    def favour(self, words):
        """Makes likelier the forms that say one of the words, or a game would seldom use a feature that it has."""
        for forms in self.forms.values():
            forms[:] = [each._replace(weight=4) if each.needs & set(words.split()) else each for each in forms]

    def new_name(self, stem):
        return f"{stem}{next(self._numbers)}"


@dataclass(frozen=True)
class Scope:
    """What a sentence may say at some place of the file."""

    grammar: Grammar
    words: frozenset[str]
    #: The type of each name that a sentence, a heading or a move has given.
    names: dict[str, str] = field(default_factory=dict)

    def knowing(self, words):
        return replace(self, words=self.words | set(words.split()))

    def without(self, words):
        return replace(self, words=self.words - set(words.split()))

    def naming(self, name, type):
        return replace(self, words=self.words | {name}, names={**self.names, name: type})

    def unnaming(self, name):
        return replace(self, names={other: type for other, type in self.names.items() if other != name})

    def can_say(self, type):
        return words_for(type) <= self.words

    def one_of(self, *types):
        return self.grammar.random.choice([type for type in types if self.can_say(type)])

    def say(self, type, depth=2, about=None):
        random = self.grammar.random
        names = [name for name, its_type in self.names.items() if its_type in (type, _NARROWER.get(type))]
        if names and random.random() < 0.45:
            return random.choice(names)
        if type.endswith("-test") and not about:
            about = _bracketed(self.say(kind_of(type) + "?", depth - 1))
        forms = [each for each in self.grammar.forms.get(type, ()) if each.needs <= self.words]
        if depth <= 0 or random.random() < 0.15:
            # With no atom, a form is taken that needs no other of its type, so that the sentence comes to an end.
            atoms = [each for each in forms if each.is_atom]
            forms = atoms or ([] if type in _NARROWER else [each for each in forms if _is_shallow(each, type)])
        narrower_share = 0.5 if type == "statement" else 0.3 if type.endswith("?") else 0.08
        if type in _NARROWER and (not forms or random.random() < narrower_share):
            return self.say(_NARROWER[type], depth)
        [chosen] = random.choices(forms, [each.weight for each in forms])
        return self.fill(chosen.text, depth - (type != "statement"), about)

    def fill(self, text, depth=1, about=None):
        text = text.replace("@", self.grammar.new_name("v")) if "@" in text else text

        def filled(hole):
            type, given = hole.groups()
            name, _, kind = given.partition(":")
            inner = self if name in ("", "$") else self.naming(name, kind or kind_of(type))
            sentence = inner.say(type, depth - (type == "statement"), about if name == "$" else name)
            return sentence if type in ("statement", "act") else _bracketed(sentence)

        return HOLE.sub(filled, text).replace("$", about or "")

    def condition(self, depth=2):
        """Mostly about a name that was given here, the latest most of all."""
        random = self.grammar.random
        names = [name for name, type in self.names.items() if type in KINDS]
        if not names or random.random() < 0.25:
            return self.say("truth", depth)
        name = random.choice([*names, names[-1]])
        return self.say(f"{self.names[name]}-test", depth, name)


def _is_shallow(candidate, type):
    return all(hole != type and hole != "truth" for hole, _ in HOLE.findall(candidate.text))


def _bracketed(sentence):
    return sentence if re.fullmatch(r"\w[\w-]*", sentence) else f"({sentence})"
