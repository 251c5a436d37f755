"""The editors' highlighting keeps step with the language."""

import json
import re

from support import ROOT

from patamat.cli.editors import grammar
from patamat.dsl.parse import parser
from patamat.dsl.parse.sentence_tree import KEYWORDS, WORD

EXTENSION = ROOT / "cli/editors/vscode"


def test_the_highlighting_is_up_to_date():
    for path, text in grammar.files().items():
        assert path.read_text(encoding="utf-8") == text, "run: python -m patamat.cli.editors.grammar"


def test_every_keyword_of_the_grammar_is_highlighted_but_not_inside_a_name():
    rules = json.loads((EXTENSION / "syntaxes/patamat.tmLanguage.json").read_text(encoding="utf-8"))["patterns"]
    scopes = ("keyword.control.patamat", "constant.language.patamat")
    highlighted = re.compile("|".join(rule["match"] for rule in rules if rule.get("name") in scopes))
    terminals = [terminal.pattern.value for terminal in parser.grammar().terminals]
    phrases = {" ".join(words) for pattern in terminals for words in re.findall(r"([a-z]+)\\s\+([a-z]+)", pattern)}
    assert phrases == set(grammar.PHRASES)
    for word in {*KEYWORDS, *phrases, *filter(WORD.fullmatch, terminals)}:
        assert highlighted.fullmatch(word), word
    assert not highlighted.search("in-play pawns could-go-on žádný")


def test_the_extension_has_the_files_that_it_names():
    manifest = json.loads((EXTENSION / "package.json").read_text(encoding="utf-8"))
    (language,), (syntax,) = manifest["contributes"]["languages"], manifest["contributes"]["grammars"]
    assert (EXTENSION / manifest["main"]).is_file()
    assert json.loads((EXTENSION / language["configuration"]).read_text(encoding="utf-8"))["comments"]
    assert json.loads((EXTENSION / syntax["path"]).read_text(encoding="utf-8"))["scopeName"] == syntax["scopeName"]
