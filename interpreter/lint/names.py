"""Layer 2: what is declared, and used in none of the game's settings."""

import re
from collections.abc import Iterator, Sequence

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.diagnostics import Diagnostic, Span, warning
from patamat.dsl.look.styles import WORDING_KEYS
from patamat.dsl.model.entities import Kind
from patamat.dsl.model.statements import Roll
from patamat.dsl.parse.sentence_tree import WORD
from patamat.dsl.read.nodes import Block, Node
from patamat.dsl.wording import nearest

_NEED_A_USE = ("a definition", "a walk", "a die", "a variable", "a zone", "an option")
_MANY = 50  # so many unused names are no misspellings

_GAP = re.compile("<[^<>]*>")


def unused_names(checked_games: Sequence[CheckedGame]) -> Iterator[Diagnostic]:
    used = set[str]().union(*(checked.used for checked in checked_games))
    reached = {(origin.kind, origin.name) for checked in checked_games for origin in checked.reached}
    used |= {name for kind, name in reached if kind in ("definition", "walk", "die")}
    used |= {s.origin.name for checked in checked_games for s in checked.statements() if isinstance(s, Roll)}
    zones = [thing for checked in checked_games for thing in checked.world.things.all if thing.kind is Kind.ZONE]
    used |= {zone.family for zone in zones if zone.name in used}  # `column-3` is a use of `column`
    used |= {zone.name for zone in zones if zone.name != zone.family}
    aside = _words_aside(checked_games[0])
    found: dict[tuple[str, str], Span] = {}
    for checked in checked_games:
        world, outline = checked.world, checked.world.outline
        jumps = {world.things[way].name for way in world.board.jumps}
        for name, declared in world.names.items():
            if (declared.what in _NEED_A_USE or name in jumps) and name not in used and name not in aside:
                found[declared.what.split()[-1], name] = declared.span
        for origin in [written.origin for written in outline.actions.values()] + [
            menu.origin for menu in outline.menus.values()
        ]:
            if (origin.kind, origin.name) not in reached:
                found[origin.kind, origin.name] = origin.span
    for (kind, name), span in found.items():
        cure = f"Write `choose from {name}` in the turn" if kind == "menu" else "Use it"
        like = nearest(name, used) if kind == "definition" and len(found) < _MANY else None
        hint = f" Is it meant to be `{like}`?" if like and abs(len(like) - len(name)) < 2 else ""
        yield warning("unused", span, f"Nothing uses the {kind} `{name}`.{hint} {cure}, or take it out.", name)


def _words_aside(checked: CheckedGame) -> set[str]:
    """A name that serves only an example or the look is used all the same."""
    roots = [layer.root for layer in checked.rules.layers]
    examples = [entry.value for root in roots if isinstance(block := root.get("examples"), Block) for entry in block]
    nodes = [example.get(key) for example in examples if isinstance(example, Block) for key in ("given", "then")]
    texts = [node.span.text for node in nodes if node]
    texts += (text for root in roots if (look := root.get("look")) for text in _said_in(look))
    return {match[0] for text in texts for match in WORD.finditer(text)}


def _said_in(look: Node, is_prose: bool = False) -> Iterator[str]:
    """Of the sentences that a look tells, only the values and the conditions speak of names."""
    if not isinstance(look, Block):
        yield from _GAP.findall(look.span.text) if is_prose else [look.span.text]
        return
    for entry in look:
        key = entry.key.text
        yield key
        yield from _said_in(entry.value, key in WORDING_KEYS or (is_prose and key != "if"))
