"""Short ways to say where in its files a piece of the rules stands."""

from collections import Counter
from pathlib import Path, PurePath

from patamat.dsl.diagnostics import Span
from patamat.dsl.merge.rules import Rules


def short_path(path: str) -> str:
    return str(Path(path).relative_to(Path.cwd())) if Path(path).is_relative_to(Path.cwd()) else path


class Places:
    """A file goes by its name alone, unless the game has another of that name."""

    def __init__(self, rules: Rules) -> None:
        self._files = Counter(PurePath(layer.source.path).name for layer in rules.layers)

    def __call__(self, span: Span) -> str:
        name = PurePath(span.source.path).name
        return f"{name if self._files[name] == 1 else short_path(span.source.path)}:{span.line}"
