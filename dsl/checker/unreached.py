"""What nothing uses has no types to check, but each of its words must still mean something."""

from dataclasses import replace

from patamat.dsl.checker.nouns import NOUNS
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.session import Session
from patamat.dsl.checker.unknown import unknown_name, unknown_verb
from patamat.dsl.checker.verbs import VERBS
from patamat.dsl.model.board import run_names
from patamat.dsl.parse.sentence_tree import KEYWORDS, Sentence


def check_every_word(session: Session) -> None:
    written, scope = session.world.outline, Scope(session)
    nouns = {*session.world.names, *NOUNS, *KEYWORDS, *session.vocabulary.given_names} - {"usual"}
    # What a verb takes that is no value: `end turn`, `repeat from throw`, `choose from moves`.
    labels = {name: {particle for word in words for particle in word.particles} for name, words in VERBS.items()}
    labels |= {"repeat": {*written.turn, *written.setup}, "choose": set(written.menus)}

    def visit(part: Sentence, allowed: set[str]) -> None:
        if part.form == "action":
            verb = part.parts[0]
            if verb.text not in written.actions and verb.text not in VERBS:
                session.faults.add(unknown_verb(verb, scope, VERBS))
                return
            allowed = labels.get(verb.text, set())
        if part.form == "run" or (part.word and part.word not in nouns):
            with session.faults.caught():
                for word in run_names(part.text, part.span) if part.form == "run" else [part.text]:
                    if word not in nouns and word not in allowed:
                        raise unknown_name(replace(part, text=word), scope, allowed)
        for inner in part.parts:
            visit(inner, allowed)

    moves = {move.origin.name for menu in written.menus.values() for move in menu.moves}
    for origin, sentences in session.vocabulary.sentences.items():
        for sentence in sentences:
            visit(sentence, moves if origin.kind == "rule" and sentence.form != "script" else set())
    session.faults.raise_any()
