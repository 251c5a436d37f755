"""A game while it is being made up."""

from typing import NamedTuple

from .sentences import Grammar, Scope
from .value_forms import PLAIN_WORDS


class Subject(NamedTuple):
    """Something that a rule can be about."""

    name: str
    kind: str
    #: What a rule about it may say. It knows only what was declared earlier, so that rules do not set themselves off.
    scope: Scope


class Draft:
    def __init__(self, random, features):
        self.random, self.features = random, features
        self.grammar = Grammar(random)
        self.scope = Scope(self.grammar, frozenset([*PLAIN_WORDS.split(), *(f"[{name}]" for name in features)]))
        #: The file, as YAML's blocks and lists.
        self.root = {"patamat": 1}
        self.subjects: list[Subject] = []
        #: The type and the scope of each definition that a house rule can replace.
        self.definitions: dict[str, tuple[str, Scope]] = {}
        self.seats: list[str] = []
        self.player_counts: list[int] = []
        self.cells: list[str] = []
        self.players = 0
        self.options = {}

    def has(self, feature):
        return feature in self.features

    def chance(self, share):
        return self.random.random() < share

    def any_of(self, *choices):
        return self.random.choice(choices)

    def several(self, least, most):
        return range(self.random.randint(least, most))

    def learn(self, words):
        self.scope = self.scope.knowing(words)

    def declare(self, section, heading, body, words=None):
        """From now on, sentences may say its name, or else these words."""
        self.root.setdefault(section, {})[heading] = body
        self.learn(heading.split()[0] if words is None else words)

    def subjects_of(self, *kinds):
        return [subject for subject in self.subjects if subject.kind in kinds]
