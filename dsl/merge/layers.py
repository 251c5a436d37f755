"""Follows `extends` and `use`, and puts a game's files in their one fixed order."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from patamat.dsl import limits
from patamat.dsl.diagnostics import Source, Span, fault
from patamat.dsl.read.files import Finder
from patamat.dsl.read.nodes import Block, Scalar, as_list, as_scalar
from patamat.dsl.read.yaml_reader import read

VERSION = "1"


@dataclass(eq=False)
class Layer:
    """One file: a game, a part or a house rule."""

    source: Source
    root: Block
    base: "Layer | None" = None
    #: The further house rules of `extends: [a, b]`.
    stacked: list["Layer"] = field(default_factory=list)
    parts: list["Layer"] = field(default_factory=list)
    #: The file that each name after `extends` or `use` led to.
    links: dict[str, Source] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return PurePath(self.source.path).stem

    @property
    def is_part(self) -> bool:
        marker = self.root.get("part")
        return isinstance(marker, Scalar) and marker.text == "true"

    @property
    def game(self) -> "Layer":
        return self.base.game if self.base else self

    @property
    def bases(self) -> list["Layer"]:
        return _in_fixed_order([self.base, *self.stacked]) if self.base else []

    def lineage(self) -> list["Layer"]:
        """All that this file rests on, and then itself."""
        order: dict[Layer, None] = {}

        def visit(layer: Layer) -> None:
            if layer not in order:
                for below in [*layer.bases, *layer.parts]:
                    visit(below)
                order[layer] = None

        visit(self)
        return list(order)


def stack(path: str, house: Sequence[str], finder: Finder) -> tuple[list[Layer], list[Layer]]:
    """The files that were asked for, and all files in the order in which they apply."""
    opener = _Opener(finder)
    main, *extras = asked = [opener.open(name, None) for name in (path, *house)]
    if main.game.is_part:
        raise fault("part", Span(main.source), f"`{main.name}` is a part, not a game. A game can `use` it.")
    for extra in extras:
        extends = extra.root.get("extends")
        if extends is None:
            message = f"`{extra.name}` is no house rule: it has no line `extends: {main.game.name}`."
            raise fault("other-game", Span(extra.source), message)
        _check_same_game(extra, main, extends.span)
    return asked, list(dict.fromkeys(layer for top in [main.game, *_in_fixed_order(asked)] for layer in top.lineage()))


def _in_fixed_order(layers: Sequence[Layer]) -> list[Layer]:
    return sorted(layers, key=lambda layer: (layer.name, layer.source.text))


def _check_same_game(rule: Layer, main: Layer, span: Span) -> None:
    if rule.game is not main.game:
        message = f"The house rule `{rule.name}` is for `{rule.game.source.path}`, not for `{main.game.source.path}`."
        raise fault("other-game", span, message)


class _Opener:
    def __init__(self, finder: Finder) -> None:
        self.finder = finder
        # A file is known by its name and text, so that a copy of a shipped game is that game.
        self.opened: dict[tuple[str, str], Layer] = {}
        self.opening: list[Layer] = []

    def open(self, name: str, asked_at: Span | None) -> Layer:
        source = self.finder.open(name, asked_at)
        identity = (PurePath(source.path).name, source.text)
        if layer := self.opened.get(identity):
            if layer in self.opening and asked_at:
                circle = " → ".join(link.name for link in [*self.opening[self.opening.index(layer) :], layer])
                raise fault("extends-cycle", asked_at, f"These files rest on each other in a circle: {circle}.")
            return layer
        if len(self.opening) > limits.NESTING and asked_at:
            raise fault("too-large", asked_at, f"Files may rest on each other {limits.NESTING} deep at most.")
        layer = self.opened[identity] = Layer(source, read(source))
        _check_version(layer)
        self.opening.append(layer)
        extends = layer.root.get("extends")
        if extends and not as_list(extends):
            raise fault("missing-value", extends.span, "`extends` needs a game's name or path.")
        for link in as_list(extends):
            base = self.follow(layer, as_scalar(link, "a game's name or path"), part=False)
            if layer.base:
                _check_same_game(base, layer.base, link.span)
                layer.stacked.append(base)
            else:
                layer.base = base
        for used in as_list(layer.root.get("use")):
            layer.parts.append(self.follow(layer, as_scalar(used, "a part's name or path"), part=True))
        self.opening.pop()
        return layer

    def follow(self, layer: Layer, link: Scalar, part: bool) -> Layer:
        linked = self.open(link.text, link.span)
        if linked.is_part and not part:
            raise fault("part", link.span, f"`{link.text}` is a part. Write `use`, not `extends`.")
        if part and not linked.is_part:
            raise fault(
                "part", link.span, f"`{link.text}` does not say `part: true`. To change a game, write `extends`."
            )
        layer.links[link.text] = linked.source
        return linked


def _check_version(layer: Layer) -> None:
    version = layer.root.get("patamat")
    if version is None:
        raise fault("version", Span(layer.source), f"A rules file needs the line `patamat: {VERSION}`.")
    if as_scalar(version, "the language's version").text != VERSION:
        message = f"This Patamat reads version {VERSION} of the language, not `{version.span.text}`."
        raise fault("version", version.span, message)
    marker = layer.root.get("part")
    if marker and not layer.is_part:
        raise fault("part", marker.span, "A part says `part: true`. Any other file leaves the line out.")
