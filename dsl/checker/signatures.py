"""How a word is called: its name, and what it takes after each preposition."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from patamat.dsl.diagnostics import fault, listed
from patamat.dsl.syntax import PREPOSITIONS, Sentence, split_at_in

Result = TypeVar("Result")
Given = Mapping[str, Sentence]


@dataclass(frozen=True)
class Parameter:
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

    @property
    def name(self) -> str:
        return self.signature.split()[0]

    @property
    def parameters(self) -> dict[str, Parameter]:
        words, found = self.signature.split(), {}
        for before, word in zip(["", "", *words[1:]], words, strict=False):
            if word.isupper():
                noun = word.lower()
                named = noun in ("variable", "secret", "die", "menu", "step")
                parameter = Parameter("name" if named else noun.removesuffix("s"), noun.endswith("s"))
                found["in" if before == "on" else before] = parameter
        return found

    @property
    def particles(self) -> list[str]:
        """The fixed words at a verb's end, as in `rank PLAYERS next`."""
        joining = (*PREPOSITIONS, "of", "in", "on")
        return [word for word in self.signature.split()[1:] if word.islower() and word not in joining]


def arguments_of(parts: Iterable[Sentence]) -> dict[str, Sentence]:
    given: dict[str, Sentence] = {}
    for argument in parts:
        if argument.text in given:
            message = f"`{argument.text}` stands twice here. Put brackets round the inner phrase."
            raise fault("grouping", argument.span, message)
        given[argument.text] = argument.parts[0]
    return given


def fitted(given: Given, prepositions: Iterable[str]) -> Given | None:
    """The arguments, if they are those that a word takes. `in` and `on` are cut out of the one before them."""
    order = list(prepositions)
    if "in" in order[1:] and "in" not in given:
        before = order[order.index("in") - 1]
        if before in given and (split := split_at_in(given[before])):
            given = {**given, before: split[0], "in": split[1]}
    return given if set(given) == set(order) else None


def wrong_call(name: Sentence, given: Given, ways: Iterable[str]) -> Exception:
    message = f"`{name.text}` is written {listed(ways)}."
    for argument in list(given.values())[:-1]:
        last = argument
        while last.form in ("of", "within", "without", "arithmetic"):
            last = last.parts[-1]
        if (last.word and len(given) > 1 and argument is not last) or last.word in ("walk", "path", "distance", "next"):
            message += f" If the words after `{last.span.text}` belong to it, put brackets round that phrase."
            break
    return fault("wrong-call", name.span, message)


def written_as(name: str, parameters: Mapping[str, Sentence]) -> str:
    return " ".join(f"{name} {' '.join(f'{role} {word.text.upper()}' for role, word in parameters.items())}".split())
