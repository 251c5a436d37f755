"""Says why a word means nothing where it stands, and what may have been meant."""

from collections.abc import Collection

from patamat.dsl.checker.nouns import NOUNS
from patamat.dsl.checker.scope import Scope
from patamat.dsl.diagnostics import RulesError, already_reported, fault, unknown
from patamat.dsl.model.board import COMPASS
from patamat.dsl.parse.sentence_tree import KEYWORDS, Sentence

#: What a newcomer is likely to write, and no nearest spelling would mend.
_ENGLISH = {
    **dict.fromkeys(("the", "an", "all", "every"), "Leave it out."),
    **dict.fromkeys(("greater", "bigger", "higher"), "Write `is more than`."),
    **dict.fromkeys(("smaller", "fewer", "lower"), "Write `is less than`."),
    **dict.fromkeys(("equals", "equal"), "Write `is`."),
    **dict.fromkeys(("opponent", "opponents"), "Write `others`, or `opposing pieces`."),
    "up": "For `up to 3`, write `1..3` or `0..3`.",
    "opposite": "The opposite of a way is `reverse of` it.",
    "yes": "Write `true`.",
    "empty": "Write `no cards in ...` of a zone, or `is free` of a cell.",
    "top": "The top card is `first of cards in ...`.",
}
_ENGLISH_VERBS = {
    "move": "send ... to ...",
    "draw": "deal 1 from ... to my hand",
    "lose": "rank me last",
    "skip": "miss a turn",
    "throw": "roll ...",
    "go": "repeat from ...",
}


def unknown_name(name: Sentence, scope: Scope, labels: Collection[str] = ()) -> RulesError:
    word, session = name.text, scope.session
    if word in session.unknown_words:
        return already_reported()
    session.unknown_words.add(word)
    if word == "it":
        message = "`it` and `their` stand for each value before a `where` or `sorted by`, or that a verb moves."
        if scope.within and (last := scope.within[-1]).kind == "definition":
            message += f" Let the definition take a value: `{last.name} of thing`."
        else:
            message += " Elsewhere, write `... for each NAME in ...`, or `my` and `... as PLAYERS`."
        return fault("name-not-here", name.span, message)
    if word == "me":
        message = "There is no `me` here: this is worked out once, before play, and for no one player."
        if scope.used_at:
            message = f"`{scope.within[0].name}` needs `me` ({name.span}). {message}"
        return fault("name-not-here", scope.used_at or name.span, f"{message} To follow the play, `set` it in a step.")
    if word == "usual":
        return fault("name-not-here", name.span, "`usual` stands for what was replaced, so only under `replace`.")
    names = labels or [*(local for local in scope.names if "#" not in local), *scope.world.names, *NOUNS, *KEYWORDS]
    menus = [name for name, menu in scope.world.outline.menus.items() if word in (m.origin.name for m in menu.moves)]
    if menus and word not in session.vocabulary.given_names and not labels:
        message = f"`{word}` is a move. It can stand alone after `forbid` or `prefer`, beside `covers: {menus[0]}`."
        return fault("name-not-here", name.span, message)
    if word in _ENGLISH and word not in session.vocabulary.given_names:
        return fault("unknown-name", name.span, f"I do not know `{word}`. {_ENGLISH[word]}")
    if word in scope.world.outline.actions and word not in session.vocabulary.given_names:
        return fault("wrong-type", name.span, f"`{word}` is an action: it does something, and gives no value.")
    if word in session.vocabulary.given_names:
        uses = [origin for origin in scope.within if origin.kind in ("move", "step", "action", "card", "formula")]
        where = f"the {uses[-1].kind} `{uses[-1].name}` ({uses[-1].span})" if uses else "this place"
        message = f"`{word}` is needed here, but {where} has no such name."
        if any(origin.kind == "rule" for origin in scope.within) and uses and uses[-1].kind == "move":
            message += " Say which moves the rule is for: after `covers`, `before` or `after`."
        return unknown("name-not-here", name.span, word, message, (local for local in scope.names if "#" not in local))
    if any(word == family for family, _ in scope.world.supplies) and word not in scope.world.names:
        message = f"`{word}` stands for pieces or cards that are not made yet, so it cannot be used here."
        return fault("name-not-here", name.span, f"{message} To name a kind, use a word of its own: `{word}-kind`.")
    if misnamed := _misnamed_between(name, scope):
        return misnamed
    if "-" in word and all(part in names or part.isdigit() for part in word.split("-")):
        spaced = word.replace("-", " - ")
        return fault("unknown-name", name.span, f"I do not know `{word}`. To subtract, write `{spaced}`.", spaced)
    otherwise = "Declare it under `define`, or list it under `words`."
    return unknown("unknown-name", name.span, word, f"I do not know `{word}`.", names, otherwise)


def _misnamed_between(name: Sentence, scope: Scope) -> RulesError | None:
    """An edge or a corner can be described from each cell that it touches, but it has only one name."""
    things, word = scope.world.things, name.text
    touched = [[things[cell].name for cell in cells] for cells in scope.world.board.between.cells.values()]
    for cells in touched:
        if word == "-".join(reversed(cells)) and (edge := "-".join(cells)) in scope.world.names:
            return fault("unknown-name", name.span, f"I do not know `{word}`. That edge is named `{edge}`.", edge)
    for cell in {cell for cells in touched for cell in cells if word.startswith(f"{cell}-")}:
        if (way := word.removeprefix(f"{cell}-")) in COMPASS:
            phrase = f"{'edge' if way in scope.world.board.sides else 'corner'} of {cell} at {way}"
            return fault("unknown-name", name.span, f"I do not know `{word}`. Write `({phrase})`.")
    return None


def unknown_verb(name: Sentence, scope: Scope, built_in: Collection[str]) -> RulesError:
    if name.text == "usual":
        return fault("name-not-here", name.span, "`usual` takes nothing. Under `replace`, it is what was replaced.")
    if f"to {name.text}" in scope.session.unknown_words:
        return already_reported()
    scope.session.unknown_words.add(f"to {name.text}")
    verbs = [*scope.world.outline.actions, *built_in, "let"]
    message = f"I do not know how to `{name.text}`."
    if name.text in _ENGLISH_VERBS:
        return fault("unknown-name", name.span, f"{message} Write `{_ENGLISH_VERBS[name.text]}`, or declare an action.")
    return unknown("unknown-name", name.span, name.text, message, verbs, "Declare it under `actions`.")
