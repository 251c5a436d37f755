"""Says where a key belongs that stands at the top of a file, and means nothing there."""

from collections.abc import Sequence

from patamat.dsl.diagnostics import RulesError, fault, unknown
from patamat.dsl.merge.rules import Part, entry_name
from patamat.dsl.read.nodes import Block, Entry, remarks_like
from patamat.dsl.wording import listed, nearest

#: Keys that show which section their block belongs in.
_TELLTALES = {
    **dict.fromkeys(("forbid", "prefer", "before", "instead", "after", "covers"), "rules"),
    **dict.fromkeys(("pick", "let"), "moves"),
    **dict.fromkeys(("given", "then", "legal", "illegal", "only"), "examples"),
    **dict.fromkeys(("default", "choices"), "options"),
    "faces": "dice",
    "plural": "pieces",
}


def stray_key(entry: Entry, keys: Sequence[str], changeable: Sequence[Part]) -> RulesError:
    """`changeable` is all that the file could replace."""
    key, name = entry.key, entry_name(entry)
    message = f"`{key.text}` is not a key of a rules file."
    named = {part.path[-1] for part in changeable if len(part.path) == 2}
    if name in named:
        return fault("unknown-key", key.span, f"{message} To change the game's `{name}`, indent it under `replace:`.")
    if section := _TELLTALES.get(_first_word(entry)):
        return fault(
            "unknown-key", key.span, f"{message} Indent it under a name of your own, and that under `{section}:`."
        )
    guess = nearest(name, [*keys, *remarks_like(name), *named])
    inner = map(_first_word, entry.value if isinstance(entry.value, Block) else ())
    if section := next((_TELLTALES[word] for word in inner if word in _TELLTALES), None):
        return fault("unknown-key", key.span, f"{message} Indent it, with its lines, under `{section}:`.")
    if guess in named and guess not in keys:
        return fault("unknown-key", key.span, f"{message} To change the game's `{guess}`, name it under `replace:`.")
    return unknown("unknown-key", key.span, key.text, message, [*keys, *remarks_like(name)], f"Use {listed(keys)}.")


def _first_word(entry: Entry) -> str:
    return entry.key.text.partition(" ")[0]
