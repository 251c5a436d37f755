"""How a word is called: its name, and what it takes after each preposition."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from patamat.dsl.checker.scope import Scope
from patamat.dsl.diagnostics import RulesError, fault
from patamat.dsl.parse.sentence_tree import PREPOSITIONS, Sentence, bracketed, right_edge, split_at_in
from patamat.dsl.wording import listed

Result = TypeVar("Result")
Given = Mapping[str, Sentence]


class Parameter(NamedTuple):
    #: A word that `Scope.expect` knows, or "name" for a sentence that the word reads for itself.
    wanted: str
    #: It takes a collection as a whole, where any other is called once for each member.
    whole: bool = False


@dataclass(frozen=True)
class Word(Generic[Result]):
    """A built-in word. In its signature, capitals stand for values: a plural is taken whole."""

    signature: str
    meaning: str
    build: Callable[..., Result]
    #: The docs list it under this heading, and in the order of these numbers.
    topic: str = ""
    number: int = field(default_factory=count().__next__)

    @property
    def name(self) -> str:
        return self.signature.split()[0]

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        words, found = self.signature.split(), {}
        for before, word in zip(["", "", *words[1:]], words, strict=False):
            if word.isupper():
                noun = word.lower()
                named = noun in ("variable", "secret", "die", "menu", "step", "aspects") or noun.startswith("(")
                parameter = Parameter("name" if named else noun.removesuffix("s"), noun.endswith("s"))
                found["in" if before == "on" else before] = parameter
        return found

    @cached_property
    def particles(self) -> list[str]:
        """The fixed words at a verb's end, as in `rank PLAYERS next`."""
        joining = (*PREPOSITIONS, "of", "in", "on")
        return [word for word in self.signature.split()[1:] if word.islower() and word not in joining]


def arguments_of(parts: Sequence[Sentence], scope: Scope) -> dict[str, Sentence]:
    given: dict[str, Sentence] = {}
    for argument in parts:
        if argument.text in given:
            cure = missing_brackets([(part.text, part.parts[0]) for part in parts], scope)
            message = f"`{argument.text}` stands twice here. {cure or 'Put brackets round the inner phrase.'}"
            raise fault("grouping", argument.span, message)
        given[argument.text] = argument.parts[0]
    return given


def fitted(given: Given, prepositions: Iterable[str]) -> Given | None:
    """The arguments, if they are those that a word takes. `in` and `on` are cut out of the one before them."""
    order = list(prepositions)
    if "in" in order[1:] and "in" not in given:
        before = order[order.index("in") - 1]
        if before in given and (split := split_at_in(given[before])):
            # `position of it in cards in deck` reads one way only, but `stack jokers in deck on pile` does not.
            is_plain = split[0].word or (before == "at" and split[0].form in ("number", "group", "range", "arithmetic"))
            if (again := split_at_in(split[1])) and not (before and is_plain):
                whole = given[before]
                one, other = bracketed(whole, whole, again[0]), bracketed(whole, split[1], whole)
                raise fault("grouping", whole.span, f"This can be read two ways. Write `{one}`, or `{other}`.")
            given = {**given, before: split[0], "in": split[1]}
    return given if set(given) == set(order) else None


def missing_brackets(arguments: Iterable[tuple[str, Sentence]], scope: Scope) -> str:
    """The cure for `send pawn to walk from spot by 2`, in which the outer word has got the inner one's prepositions."""
    found = list(arguments)
    for index, (_, argument) in enumerate(found):
        for inner in reversed(list(right_edge(argument))):
            word = inner.parts[0] if inner.form == "of" else inner
            open_roles, end = set(scope.session.vocabulary.prepositions.get(word.word or "", ())), None
            for role, later in found[index + 1 :]:
                if role not in open_roles:
                    break
                open_roles.remove(role)
                end = later
            if end:
                return f"Put brackets round the inner phrase: `({inner.span.through(end.span).text})`."
    return ""


def _swallowed_by_where(given: Given) -> str:
    """The cure for `send cards where it is red to pile`."""
    for argument in given.values():
        phrases = [inner for inner in right_edge(argument) if inner.form == "phrase"]
        if argument.form in ("where", "sorted_by") and phrases:
            narrowed = argument.span.through(phrases[-1].parts[0].span).text
            return f"`{argument.form.replace('_', ' ')}` takes all to its right, so write `({narrowed})`."
    return ""


def wrong_call(name: Sentence, given: Given, ways: Iterable[str], scope: Scope) -> RulesError:
    cure = missing_brackets(given.items(), scope) or _swallowed_by_where(given)
    return fault(
        "grouping" if cure else "wrong-call", name.span, f"`{name.text}` is written {listed(ways)}. {cure}".strip()
    )


def written_as(name: str, parameters: Mapping[str, Sentence]) -> str:
    return " ".join(f"{name} {' '.join(f'{role} {word.text.upper()}' for role, word in parameters.items())}".split())
