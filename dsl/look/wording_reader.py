"""Reads `offers` and `forms` in a file's `look`: what a move is called on offer, and how words are declined."""

from typing import NamedTuple

from patamat.dsl.diagnostics import Faults, RulesError, fault, unknown
from patamat.dsl.merge.rules import Rules
from patamat.dsl.parse.game_tree import Outline, WrittenMove
from patamat.dsl.parse.outline import choice
from patamat.dsl.parse.tellings import LANGUAGE, later_changes, look_entries, texts_of
from patamat.dsl.parse.templates import FORMS, Gap, Piece
from patamat.dsl.read.nodes import Entry, as_block, as_list, as_scalar
from patamat.dsl.wording import listed

GENDERS = ("masculine", "feminine", "neuter", "plural")
#: A word's forms by their names, its `gender`, and under `counted` its forms after numbers, joined by `|`.
Forms = dict[str, str]


class Offer(NamedTuple):
    #: The move's spelling: its fixed words, and None for the others.
    words: list[str | None]
    #: Which word spells each value.
    spelt: dict[str, int]
    texts: dict[str, list[Piece]]


def forms_of(rules: Rules) -> dict[str, dict[str, Forms]]:
    """By language, then by the word as a title has it."""
    found: dict[str, dict[str, Forms]] = {}
    faults = Faults()
    for _, _, language in look_entries(rules, "forms"):
        with faults.caught():
            if not LANGUAGE.fullmatch(language.key.text):
                raise fault("unknown-key", language.key.span, "`forms` lists words under a language, such as `cs:`.")
            for word in as_block(language.value, "words and their forms").entries:
                with faults.caught():
                    found.setdefault(language.key.text, {}).setdefault(word.key.text, {}).update(_forms(word))
    faults.raise_any()
    return found


def _forms(word: Entry) -> Forms:
    block = as_block(word.value, "the word's forms").allow(("gender", "counted", *FORMS[1:]), "a word's forms")
    choice(block, "gender", GENDERS)
    return {
        entry.key.text: "|".join(
            as_scalar(node, "a form of the word").text
            for node in (as_list(entry.value) if entry.key.text == "counted" else [entry.value])
        )
        for entry in block
    }


def offers_of(rules: Rules, outline: Outline) -> list[Offer]:
    """A player knows a move only by its spelling, so one that another could be taken for keeps its usual words."""
    moves = {
        f"{move.origin.name} of {menu.origin.name}": move for menu in outline.menus.values() for move in menu.moves
    }
    offers, faults = {name: _unworded(move) for name, move in moves.items()}, Faults()
    for layer, _, entry in look_entries(rules, "offers"):
        later = later_changes(rules, layer)
        try:
            name = _move_named(entry, moves)
            if not any(moves[name].origin.name in change.path[1:] for change in later if change.kind != "add"):
                offers[name] = _worded(offers[name], entry)
        except RulesError as error:
            if not later:
                faults.add(error)
    faults.raise_any()
    return [one for one in offers.values() if one.texts and sum(_are_alike(one, it) for it in offers.values()) == 1]


def _move_named(entry: Entry, moves: dict[str, WrittenMove]) -> str:
    key = entry.key
    found = [name for name, move in moves.items() if key.text in (name, move.origin.name)]
    if not found:
        names = [move.origin.name for move in moves.values()]
        raise unknown("unknown-name", key.span, key.text, f"The game has no move named `{key.text}`.", names)
    if len(found) > 1:
        raise fault("ambiguous-name", key.span, f"Several moves are named `{key.text}`. Write {listed(found)}.")
    return found[0]


def _unworded(move: WrittenMove) -> Offer:
    if move.reads is None:
        picks = [line.name.text for line in move.lines if line.name and line.op in ("pick", "some")]
        spelt = {"origin" if name == "piece" else name: at for at, name in enumerate(picks, 1)}
        return Offer([move.origin.name, *[None] * len(picks)], spelt, {})
    alone = [word[0] if len(word) == 1 else None for word in move.reads]
    spelt = {part.span.text.strip(): at for at, part in enumerate(alone) if part and not isinstance(part, str)}
    return Offer([part if isinstance(part, str) else None for part in alone], spelt, {})


def _worded(offer: Offer, entry: Entry) -> Offer:
    texts = texts_of(entry.value)
    for value in (piece.value for pieces in texts.values() for piece in pieces if isinstance(piece, Gap)):
        if value.text not in offer.spelt:
            has = listed(offer.spelt, "and") if offer.spelt else "none"
            message = f"An offer can show only the values that its move spells, and `{entry.key.text}` has {has}."
            raise unknown("unknown-name", value.span, value.text, message, offer.spelt)
    return offer._replace(texts=texts)


def _are_alike(one: Offer, other: Offer) -> bool:
    pairs = zip(one.words, other.words, strict=False)
    return len(one.words) == len(other.words) and all(None in (a, b) or a == b for a, b in pairs)
