"""The terminal's explanations: why a move is refused, the help, and the rules."""

from collections.abc import Iterator

from patamat.cli.presentation.phrases.catalogue import phrases
from patamat.cli.presentation.plain_text import one_line
from patamat.cli.terminal.menu import ROLL, Menu, folded
from patamat.cli.terminal.wording import Wording
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.read.nodes import prose
from patamat.dsl.wording import nearest
from patamat.interpreter.explain.refusals import why_not
from patamat.interpreter.play.game import State

#: A paragraph and its Rich style.
Paragraph = tuple[str, str]
_MOST_QUOTED = 40
_CHAPTERS = {"moves": "moves", "menus": "moves", "rules": "rules", "cards": "cards"}


def refusal(state: State, wording: Wording, menu: Menu, typed: str) -> str:
    """It tells no more than the seat to move sees."""
    quoted = typed if len(typed) <= _MOST_QUOTED else f"{typed[:_MOST_QUOTED]}…"
    if menu.moves == [ROLL]:
        return wording.say("ask-roll")
    if typed.isdigit():
        return wording.say("no-number", typed=quoted)
    readings = [_as_spelt(wording, typed), " ".join([*menu.common, _as_spelt(wording, typed)])]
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
    if explanation := found.text(wording.language):
        return f"{text} {one_line(explanation)}"
    if found.origin and found.span:
        key = found.reason if found.origin.kind == "rule" else found.origin.span.text
        return f"{text} {wording.say('rule-says', sentence=f'`{key}: {found.span.text}`')}"
    return text


def _as_spelt(wording: Wording, typed: str) -> str:
    """A move that was typed in the words that are shown, in the words of the file."""
    vocabulary, scene, rest, words = wording.narrator.vocabulary, wording.scene, f"{folded(typed)} ", list[str]()
    things = {folded(wording.narrator.word(name)): name for name in (*scene["cells"], *scene["words"], *scene["cards"])}
    verbs = {folded(shown): verb for verb, shown in vocabulary["verbs"].items()}
    while rest.strip():
        known = things if words else things | verbs
        shown = max((each for each in known if rest.startswith(f"{each} ")), key=len, default=rest.split(" ")[0])
        words.append(known.get(shown, shown))
        rest = rest[len(shown) + 1 :]
    return " ".join(words)


def help_page(wording: Wording) -> Iterator[Paragraph]:
    yield wording.say("help"), ""
    yield "", ""
    for command, word in phrases(wording.language)["commands"].items():
        yield f"  {word:10}{wording.say(f'help-{command}')}", ""
    yield "", ""


def rules_page(checked: CheckedGame, wording: Wording) -> Iterator[Paragraph]:
    rules, language = checked.rules, wording.language
    yield wording.title, "bold"
    yield prose(rules.root, "text", language) or wording.say("no-rules"), ""
    chapters: dict[str, list[str]] = {"variants": [], "options": [], "moves": [], "rules": [], "cards": []}
    for layer in rules.house_rules:
        title, text = prose(layer.root, "title", language) or layer.name, prose(layer.root, "text", language)
        chapters["variants"].append(f"{title}: {text}" if text else title)
    for part in rules.parts():
        section, name, node = part.path[0], part.path[-1], part.entry.value
        title, text = prose(node, "title", language) or name, prose(node, "text", language)
        if section == "options" and len(part.path) == 2:
            value = wording.name(checked.world.options[name].value)
            chapters["options"].append(f"{title} = {value}" + (f": {text}" if text else ""))
        elif text and len(part.path) > 1 and section not in ("look", "hints", "options"):
            chapters[_CHAPTERS.get(section, "rules")].append(f"{title}: {text}")
    for chapter, entries in chapters.items():
        if entries:
            yield from [("", ""), (wording.say(chapter), "bold"), *((f"• {one_line(each)}", "") for each in entries)]
    yield "", ""
