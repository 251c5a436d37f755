"""Writes the editors' highlighting from the language's own words: `python -m patamat.cli.editors.grammar`."""

import json
import re
from pathlib import Path

from patamat.dsl.merge.merger import FILE_KEYS, SECTIONS
from patamat.dsl.parse.sentence_tree import KEYWORDS
from patamat.dsl.read.nodes import PROSE_KEYS

_CONSTANTS = ("true", "false", "none", "me", "it", "usual")
#: The grammar's keywords of two words.
PHRASES = ("at least", "at most", "more than", "less than", "one of", "none of")
_KEYWORDS = (*PHRASES, *sorted(KEYWORDS.difference(_CONSTANTS)))
_TOP_KEYS = sorted({*FILE_KEYS, *SECTIONS})
_NOTICE = "Written by patamat.cli.editors.grammar. Do not edit."


def textmate() -> str:
    def words(chosen: tuple[str, ...]) -> str:
        return rf"(?<![\w-])(?:{'|'.join(chosen)})(?![\w-])"

    def rule(scope: str, pattern: str) -> dict[str, object]:
        return {"name": f"{scope}.patamat", "match": pattern}

    def captured(*scopes: str | None) -> dict[str, object]:
        return {str(number): {"name": f"{scope}.patamat"} for number, scope in enumerate(scopes, 1) if scope}

    prose, key, quoted = "|".join(PROSE_KEYS), "entity.name.tag", r'"(?:[^"\\]|\\.)*"'
    comment = rule("comment.line.number-sign", r"(?:^|(?<=\s))#.*")
    patterns = [
        comment,
        {
            "begin": rf"^( *)({prose}):(?=\s|$)",
            "beginCaptures": captured(None, key),
            "end": r"^(?!\1 |\s*$)",
            "contentName": "string.unquoted.patamat",
            "patterns": [rule("string.quoted.double", quoted), comment],
        },
        {
            "match": rf"(?<=[{{,]) *({prose}): +({quoted}|\{{[^}}]*\}}|[^,}}]*)",
            "captures": captured(key, "string.unquoted"),
        },
        rule("entity.name.section", rf"^(?:{'|'.join(_TOP_KEYS)})(?=:)"),
        {
            "match": r"^ +(pick some|pick [\d.]+|pick|let) ([\w-]+)(?=:)",
            "captures": captured("storage.type", "variable.other"),
        },
        {"match": r"(?:^ *|(?<=[{,]) *)(\w[\w .-]*)(?=:(?:\s|$))", "captures": captured(key)},
        rule("variable.parameter", r"<[^<>]*>"),
        rule("keyword.control", words(_KEYWORDS)),
        rule("constant.language", words(_CONSTANTS)),
        rule("constant.numeric", words(("[0-9]+",))),
        rule("keyword.operator", r"\.\.|[+*/]|(?<=\S )-(?= )"),
    ]
    grammar = {"comment": _NOTICE, "name": "Patamat", "scopeName": "source.patamat", "patterns": patterns}
    return json.dumps(grammar, indent=2) + "\n"


def vim() -> str:
    def words(chosen: tuple[str, ...]) -> str:
        return r"/\<\%(" + r"\|".join(chosen) + r"\)\>/"

    prose, top = r"\|".join(PROSE_KEYS), r"\|".join(_TOP_KEYS)
    links = {"Constant": "Constant", "Keyword": "Keyword", "Number": "Number", "Field": "Special"}
    links |= {
        "Key": "Identifier",
        "ProseKey": "Identifier",
        "Section": "Title",
        "Prose": "String",
        "Comment": "Comment",
    }
    text = rf"""" {_NOTICE}
        if exists('b:current_syntax')
          finish
        endif
        syntax iskeyword @,48-57,_,-,192-255
        syntax match patamatConstant {words(_CONSTANTS)}
        syntax match patamatKeyword {words(_KEYWORDS)}
        syntax match patamatNumber /\<\d\+\>/
        syntax match patamatField /<[^<>]*>/
        syntax match patamatKey /\%(^ *\|[{{,] *\)\@<=\%(- \)\@!\k\%(\k\|[ .]\)*\ze:\%(\s\|$\)/
        syntax match patamatSection /^\%({top}\)\ze:/
        syntax region patamatProse matchgroup=patamatProseKey start=/^\z( *\)\%({prose}\):/ end=/^\%(\z1 \|\s*$\)\@!/
        syntax match patamatComment /\%(^\|\s\)\@1<=#.*/
        """
    lines = [*re.sub(r"(?m)^ {8}", "", text).splitlines()]
    lines += [f"highlight default link patamat{ours} {theirs}" for ours, theirs in links.items()]
    return "\n".join([*lines, "let b:current_syntax = 'patamat'", ""])


def files() -> dict[Path, str]:
    folder = Path(__file__).parent
    return {folder / "vscode/syntaxes/patamat.tmLanguage.json": textmate(), folder / "nvim/syntax/patamat.vim": vim()}


if __name__ == "__main__":
    for path, content in files().items():
        path.write_text(content, encoding="utf-8")
