"""The terminal's explanations: why a move is refused, the help, and the rules."""

from collections.abc import Iterator
from itertools import groupby

from patamat.cli.presentation.narration.typed_moves import spellings_meant
from patamat.cli.presentation.narration.vocabulary import house_rule_title
from patamat.cli.presentation.phrases.catalogue import phrases
from patamat.cli.presentation.plain_text import one_line
from patamat.cli.presentation.rules.format import Passage, heading
from patamat.cli.presentation.rules.passages import passages_of
from patamat.cli.terminal.menu import ROLL, Menu
from patamat.cli.terminal.wording import Wording
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.wording import nearest
from patamat.interpreter.explain.refusals import why_not
from patamat.interpreter.play.game import State

#: A paragraph and its Rich style.
Paragraph = tuple[str, str]
_MOST_QUOTED = 40


def refusal(state: State, wording: Wording, menu: Menu, typed: str) -> str:
    """It tells no more than the seat to move sees."""
    quoted = typed if len(typed) <= _MOST_QUOTED else f"{typed[:_MOST_QUOTED]}…"
    if menu.moves == [ROLL]:
        return wording.say("ask-roll")
    if typed.isdigit():
        return wording.say("no-number", typed=quoted)
    readings = list(spellings_meant(wording.narrator, typed))
    readings.append(" ".join([*menu.common, readings[-1]]))
    refusals = (why_not(state, reading) for reading in [typed, *readings])
    found = next((each for each in refusals if each and each.reason != "unknown"), None)
    if found is None:
        known = [*map(wording.narrator.move, state.moves()), *phrases(wording.language)["commands"].values()]
        guess = nearest(quoted, known)
        text = wording.say("unknown", typed=quoted)
        return f"{text} {wording.say('guess', guess=guess)}" if guess else text
    name = found.origin.name if found.origin else ""
    text = wording.say(
        found.reason, typed=quoted, rule=wording.narrator.vocabulary["reasons"].get(f"rule {name}", name)
    )
    if found.span and found.reason != "not-now" and (rule := wording.texts.checked.rules.house_rule_of(found.span)):
        text += f" {wording.say('by-house-rule', rule=house_rule_title(rule, wording.language))}"
    if explanation := found.text(wording.language):
        return f"{text} {one_line(wording.texts.filled(explanation))}"
    if found.origin and found.span:
        key = found.reason if found.origin.kind == "rule" else found.origin.span.text
        return f"{text} {wording.say('rule-says', sentence=f'`{key}: {found.span.text}`')}"
    return text


def help_page(wording: Wording) -> Iterator[Paragraph]:
    yield wording.say("help"), ""
    yield "", ""
    for command, word in phrases(wording.language)["commands"].items():
        yield f"  {word:10}{wording.say(f'help-{command}')}", ""
    yield "", ""


def rules_page(checked: CheckedGame, wording: Wording) -> Iterator[Paragraph]:
    yield wording.title, "bold"
    passages = passages_of(checked, wording.scene, wording.narrator.vocabulary)
    for chapter, told in groupby(passages, lambda passage: passage["chapter"]):
        yield from [("", ""), (phrases(wording.language)["chapters"][chapter], "bold")]
        for passage in told:
            yield from _paragraphs(passage)
    yield "", ""


def _paragraphs(passage: Passage) -> Iterator[Paragraph]:
    words = one_line(" ".join([heading(passage), passage["text"], *passage["rulings"]]))
    yield f"{'  -' if passage['nested'] else '•'} {words}", "dim" if passage["stale"] else ""
    yield from ((f"    {line}", "") for line in passage["code"].splitlines())
    for notice in passage["notices"]:
        yield f"  ! {notice['lead']} {one_line(notice['text'])}".rstrip(), "yellow"
        for sign, code in (("-", notice["before"]), ("+", notice["after"])):
            yield from ((f"    {sign} {line}", "yellow") for line in code.splitlines())
