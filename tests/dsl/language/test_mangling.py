"""No mangling of a rules file gives a traceback or a hang: it plays, or it gives errors that say where."""

import random
import re

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import GAMES

import patamat
from patamat.dsl.checker.nouns import NOUNS
from patamat.dsl.checker.verbs import VERBS
from patamat.dsl.parse.sentence_tree import KEYWORDS

_REMARKS = re.compile(r"(?m)^( *)(title|text|ruling|waive|examples|look):.*\n(\1 .*\n|\n)*|^ *#.*\n")
TEXTS = [
    _REMARKS.sub(lambda found: f"{found[1]}text: x\n" if found[1] and found[2] == "text" else "", text)
    for text in (path.read_text(encoding="utf-8") for path in sorted(GAMES.rglob("*.rules")))
]
TEXTS = [text for text in TEXTS if not re.search(r"(?m)^(extends|use|part):", text) and len(text) < 4000]
STRANGE = [
    "0",
    "1",
    "-1",
    "999999999",
    "1..0",
    "(",
    ")",
    "[]",
    "{}",
    "[",
    ":",
    ",",
    "..",
    "+",
    "/",
    '""',
    "\0",
    "²",
    "\n",
]
WORD = re.compile(r"[\w-]+")


def mangled(text, chance):
    """Mostly changes that still parse, since those reach the checker and the engines."""
    lines = text.splitlines(keepends=True)
    words = list(WORD.finditer(text))
    values = list(re.finditer(r"(?<=: )[^\n{}\[\],]+(?=[\n,}])|(?<=- )[^\n:]+(?=\n)", text))
    kind, at = chance.randrange(10), chance.randrange(len(lines))
    if kind == 0:
        return "".join(lines[:at] + lines[at + 1 :])
    if kind == 1:
        return "".join([*lines[:at], chance.choice(lines), *lines[at:]])
    if kind < 4:
        old, new = chance.choice(values), chance.choice([chance.choice(values)[0], "none", "[]", "{}", "true"])
    else:
        known = (
            [word[0] for word in words] if kind < 7 else [*NOUNS, *VERBS] if kind < 9 else [*sorted(KEYWORDS), *STRANGE]
        )
        old, new = chance.choice(words), chance.choice(known)
    return text[: old.start()] + new + text[old.end() :]


@settings(
    max_examples=100,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.integers(0, 2**32))
def test_a_mangled_game_plays_or_says_what_is_wrong(tmp_path, seed):
    chance = random.Random(seed)
    text = chance.choice(TEXTS)
    for _ in range(chance.choice([1, 1, 2])):
        text = mangled(text, chance)
    path = tmp_path / "game.rules"
    path.write_text(text, encoding="utf-8")
    try:
        game = patamat.load(path, engine=chance.choice(["python", "wasm"]))
        state = game.start()
        for _ in range(60):
            if not state.over:
                state.play(chance.choice(state.moves()))
        assert state.view(game.players[0])["seat"] == game.players[0]
    except patamat.RulesError as error:
        assert error.diagnostics
        assert all(found.file == str(path) and 1 <= found.line <= text.count("\n") + 1 for found in error.diagnostics)


def test_types_settle_when_a_list_is_never_given_a_value(play):
    game = """
        seats: 2
        variables: {throws: {holds: 4}}
        turn: {copy: [set throws to none, add throws to throws], stop: end game}
    """
    assert play(game).over
