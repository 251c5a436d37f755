"""Phrases of everyday English, and how the language says them."""

import re

from patamat.dsl.checker.nouns import NOUNS
from patamat.dsl.checker.scope import Scope
from patamat.dsl.diagnostics import RulesError, fault
from patamat.dsl.parse.sentence_tree import KEYWORDS, Sentence

_AGAIN = "For another turn, write `play again`. To go back to a step of this turn, write `repeat from {step}`."
_STATEMENTS = {
    r"(roll|throw|go|move)( \S+| the \S+)? (again|once more)|reroll( \S+)?|repeat( the)?( turn)?": _AGAIN,
    r"(take|get|have) (another|an extra|extra) (turn|roll|throw)": _AGAIN,
    r"(miss|skip|lose)( a| the| one)?( next)? (turn|round)": "Write `miss a turn`.",
    r"(end|finish|stop)( the| my| this)? turn|pass( the turn)?": "Write `end turn`.",
    r"(end|finish|stop)( the| this)? game|game over": "Write `end game`.",
    r"win (the )?game": "Write `win`.",
    r"lose( the)?( game)?": "Write `rank me last`.",
}


def meant_statement(sentence: Sentence, scope: Scope) -> RulesError | None:
    """For a statement that has a fault."""
    text, outline = sentence.span.text, scope.world.outline
    cure = next((cure for phrase, cure in _STATEMENTS.items() if re.fullmatch(phrase, text)), None)
    if cure is None or sentence.parts[0].text in outline.actions:
        return None
    rolling = (name for name, step in outline.turn.items() if any(part.text == "roll" for part in step.body.walk()))
    cure = cure.format(step=next(rolling, "STEP"))
    return fault("unknown-name", sentence.span, f"I do not know how to `{text}`. {cure}")


def refuse_two_word_name(nouns: Sentence, scope: Scope) -> None:
    """For words side by side, such as `aunt Mary` or `turn number`, of which some mean nothing."""

    def is_known(word: str) -> bool:
        return any(word in names for names in (scope.names, scope.world.names, NOUNS, KEYWORDS))

    if not all(part.word for part in nouns.parts) or all(is_known(part.text) for part in nouns.parts):
        return
    joined = "-".join(part.text for part in nouns.parts)
    # Among attributes and faces, a new word needs no declaring.
    is_declaring = (
        scope.within[-1].kind == "die" if scope.within else "me" not in scope.names and not scope.world.begins
    )
    if is_known(joined) or is_declaring:
        scope.session.unknown_words.update(part.text for part in nouns.parts if not is_known(part.text))
        cure = f"Write `{joined}`." if is_known(joined) else f"Write `{joined}`; a `title` may have more words."
        raise fault(
            "unknown-name", nouns.span, f"`{nouns.span.text}` is no name, since a name is one word. {cure}", joined
        )
