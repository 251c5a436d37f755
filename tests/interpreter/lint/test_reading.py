"""Files as people save them, slips as people make them, and files made to do harm."""

import os
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import GAMES

from patamat.cli.editors.lsp.columns import Columns, as_typed
from patamat.cli.reports.diagnostics.text import rendered
from patamat.dsl import limits
from patamat.dsl.diagnostics import RulesError, Source, Span
from patamat.dsl.merge.merger import merge
from patamat.dsl.parse import parser
from patamat.dsl.parse.sentence_tree import KEYWORDS
from patamat.dsl.read.decoding import decode
from patamat.dsl.read.nodes import Block, Items, Scalar
from patamat.dsl.read.normalising import normalise, source_of
from patamat.dsl.read.yaml_reader import ALL_SENTENCES, LONGEST_SENTENCE, MOST_VALUES, read

CLEAN = 'patamat: 1\ntitle: {cs: "Člověče, ŘÍŠE"}\ndefine:\n  žolík: six-again or 0-1\n  list:\n    - on\n    - 010\n'
MEANT = {
    "patamat": "1",
    "title": {"cs": "Člověče, ŘÍŠE"},
    "define": {"žolík": "six-again or 0-1", "list": ["on", "010"]},
}
SAVED = {
    **{
        name: CLEAN.encode(name)
        for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250")
    },
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "crlf twice": CLEAN.replace("\n", "\r\r\n").encode(),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "no-break spaces": CLEAN.replace(" ", "\u00a0").encode(),
    "invisible marks": CLEAN.replace("six-", "s\u00adix\u2011\u200b").encode(),
    "trailing tabs": CLEAN.replace("\n", " \t\n").encode(),
    "tabs after colons": CLEAN.replace(": ", ":\t").encode(),
    "tabbed comment": f"{CLEAN}\t# note".encode(),
    "dashes": f"---\n{CLEAN}---\n".encode(),
    "no last newline": CLEAN.rstrip().encode(),
    "dos end": CLEAN.encode() + b"\x1a",
}
SLIPS = [
    ("a:\n\tb: 1\n\tc: 2\nd:\n\te: 1", 2, "with a tab", None),
    ("text: Note: this  # why", 1, "colon", '"Note: this"'),
    ("text: “Note: this”", 1, "Curly quotes", '"Note: this"'),
    ('text: "Hi" she said', 1, "double quotes", r'"\"Hi\" she said"'),
    ("text: Rule #1 is", 1, "comment", '"Rule #1 is"'),
    ("a:\n  b: 1\n   c: 2", 3, "indented under line 2", None),
    ("a:\n    b: 1\n  c: 2", 3, "0 like line 1 or 4 like line 2", None),
    ("a:\n  - b\n  c: 1", 3, "only one of them begins with `- `", None),
    ("moves\n  a: 1", 1, "needs a colon", None),
    ("a:\n  if:x\n  do: y", 2, "needs a space", ": "),
    ("a: {per:player}", 1, "needs a space", ": "),
    ("a: #f00", 1, "comment", None),
    ("a: {b: 1, c: #f00}", 1, "comment", None),
    ("title: {cs: Člověče, nezlob se, prosím}", 1, "comma", None),
    ('text: "one\nif: x\nruling: "two"', 1, "never closed", None),
    ('a:\n  text: "one\n  if: two"', 2, "takes in the keys", None),
    ("a:\n  b: {c: 1\n  d: {e: 2}", 2, "never closed", None),
    ("a: [1}", 1, "closed by `]`", "]"),
    ("a: {b: 1 c: 2}", 1, "comma is missing", None),
    ("do:\n  - a\n   - b", 3, "as a minus", None),
    ("do:\n  -a", 2, "needs a space", "- "),
    ("do:\n  – a", 2, "begins with `-`", "-"),
    ("do: - a", 1, "line of its own", None),
    ("a: 1\n---\nb: 1", 2, "second document", None),
    ("a: &x 1", 1, "aliases", None),
    ('a: "\\q"', 1, "backslash", None),
    ("a: \x01", 1, "U+0001", ""),
    ("extends: “clovece”", 1, "Curly quotes", None),
    ("a: 1\n<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> theirs", 2, "A merge has left a conflict", None),
    ("a:\n  b: 1\n  b: 2\n>>>>>>> 1a2b3c (Fix: b)", 4, "A merge has left a conflict", None),
    ("--- a/x.rules\n+++ b/x.rules\n@@ -1,2 +1,2 @@\n-a: 1\n+a: 2", 3, "a diff", None),
    ("<!DOCTYPE html>\n<html>a: b: c", 1, "web page", None),
    ("Patamat: 1", 1, "Capital letters", "patamat"),
]


def plain(node):
    if isinstance(node, Block):
        return {entry.key.text: plain(entry.value) for entry in node.entries}
    return list(map(plain, node.items)) if isinstance(node, Items) else node.text


def faults_of(action, *arguments):
    with pytest.raises(RulesError) as raised:
        action(*arguments)
    return raised.value.diagnostics


@pytest.mark.parametrize("form", SAVED)
def test_a_file_means_the_same_however_it_was_saved(form):
    assert plain(read(decode(SAVED[form], "f"))) == MEANT


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        (CLEAN.encode() + "  kůň: 1".encode("cp1250"), 8, "another encoding"),
        (b"\xef\xbb\xbfpatamat: 1\na: \xe8", 2, "another encoding"),
        (b"patamat: 1\na: \x81\x90", 2, "another encoding"),
        (b"{\\rtf1 patamat: 1}", 1, "rich text"),
        (b"\x7fELF\x02\x01\x01" + bytes(100), 1, "not text"),
    ],
)
def test_what_is_no_plain_text_is_named(data, line, cause):
    (found,) = faults_of(decode, data, "f")
    assert (found.code, found.line) == ("encoding", line) and cause in found.message


@pytest.mark.parametrize("word", ["", "ž", "🫎", "🪿🫨", "将棋", "ÍŠ", "Ω"])
def test_valid_utf8_is_always_utf8(word, capfd):
    assert decode(word.encode(), "f").text == word
    assert decode(f"title: {word}".encode("utf-16-be"), "f").text == f"title: {word}".strip()
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    "before",
    ["", "\xad", "a\u200b\u200bb", "z\u030c", "z\xad\u030c", "q\u0323\u030c", "\u1112\u1161\u11ab", "🫎\u2060"],
)
def test_a_column_is_that_of_the_file_as_it_is_saved(before):
    line = f'title: {{en: "{before}", cs: Ne, ano}}'
    (found,) = faults_of(read, decode(f"patamat: 1\n{line}".encode(), "f"))
    assert line[found.column - 1 : found.span.after.column - 1] == "ano"
    shown, mark = rendered(found).splitlines()[1:3]
    assert "\xad" not in shown and mark.endswith(" ^^^")


@pytest.mark.parametrize("before", ["a\xad\u200b", "z\u030c🫎\u2060", "a\u2028 b", "a\r\r\n b"])
def test_an_editor_is_given_the_word_itself(before):
    written = f'\ufeffpatamat: 1\ntitle: {{en: "{before}", cs: wo\xadrd}}'
    source, columns = source_of("f", written), Columns(written, "utf-16")
    at = source.text.index("word")
    (line, start), (_, end) = columns.position(source, at), columns.position(source, at + 4)
    units = re.split("\r\n|\r|\n", written)[line].encode("utf-16-le")
    assert units[2 * start : 2 * end].decode("utf-16-le") == "wo\xadrd"
    assert columns.offset(as_typed("f", written), line, start) == at


@pytest.mark.parametrize(("text", "line", "says", "fix"), SLIPS)
def test_a_slip_gives_one_error_that_says_what_to_do(text, line, says, fix):
    (found,) = faults_of(read, Source("f", text))
    assert (found.line, found.fix) == (line, fix) and says in found.message
    if fix and fix.startswith('"'):
        assert read(Source("f", text[: found.span.start] + fix + text[found.span.end :]))


def test_independent_slips_come_in_one_run():
    text = "a:\n  text: One: two\n  ruling: Three: four\nb: [1, 2\nc:\n\td: 1\ne: 1"
    assert [found.line for found in faults_of(read, Source("f", text))] == [2, 3, 4, 6]


def test_paths_with_spaces_accents_and_backslashes(tmp_path):
    folder = tmp_path / "naše hry"
    (folder / "doma").mkdir(parents=True)
    (folder / unicodedata.normalize("NFD", "prasátko 2.rules")).write_bytes((GAMES / "classics/pig.rules").read_bytes())
    (folder / "doma/kůň.rules").write_text("patamat: 1\nextends: ..\\prasátko 2.rules", encoding="cp1250")
    assert merge(str(folder / "doma/kůň.rules")).root.get("dice")


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
@pytest.mark.parametrize("target", ["secret.txt", "link.rules", "pipe.rules", "loop.rules", "folder.rules"])
def test_extends_reads_only_ordinary_rules_files(check, tmp_path, target):
    (tmp_path / "secret.txt").write_text("password: one: two")
    (tmp_path / "link.rules").symlink_to("secret.txt")
    (tmp_path / "loop.rules").symlink_to("loop.rules")
    (tmp_path / "folder.rules").mkdir()
    os.mkfifo(tmp_path / "pipe.rules")
    (found,) = check(f"patamat: 1\nextends: {target}")
    assert (found.code, found.line) == ("missing-file", 2) and "password" not in rendered(found)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("#" * (limits.FILE_BYTES + 1), limits.FILE_BYTES),
        ("words: [" + "a," * MOST_VALUES, MOST_VALUES),
        ("words: " + "[" * 100_000, limits.NESTING),
        ("score: " + "1" * (LONGEST_SENTENCE + 1), LONGEST_SENTENCE),
        ("words:" + f"\n  - {'a' * 5_000}" * 21, ALL_SENTENCES),
    ],
    ids=["bytes", "values", "nesting", "sentence", "sentences"],
)
def test_a_limit_of_reading_is_named(check, text, limit):
    (found,) = check(f"patamat: 1\n{text}")
    assert found.code == "too-large" and f"{limit:,}" in found.message


def survives(action):
    try:
        action()
    except RulesError as error:
        assert error.diagnostics
        for found in error.diagnostics:
            assert 0 <= found.span.start <= len(found.span.source.text) and found.column >= 1
            assert found.code in rendered(found)


FUZZ = settings(derandomize=True, database=None, deadline=None, max_examples=400)
YAML_PIECES = [
    *"\n\n\n\t:-,[]{}\"'#&*!|>%?\\“–",
    ": ",
    "- ",
    "  ",
    "\n  ",
    "---",
    "a",
    "text",
    "key: value\n",
    "\\u",
    "d800",
]
SENTENCE_PIECES = [*sorted(KEYWORDS), *"(),+-*/.<=“", "..", "a", "6", "t1..t4", "at least", "one of", "If"]


@FUZZ
@given(st.binary(max_size=60), st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"a: "]))
def test_any_bytes_are_read_or_refused(data, start):
    survives(lambda: read(decode(start + data, "f")))


@FUZZ
@given(st.lists(st.sampled_from(YAML_PIECES), max_size=16))
def test_any_yaml_is_read_or_refused(pieces):
    survives(lambda: read(Source("f", normalise("".join(pieces)))))


@FUZZ
@given(st.lists(st.sampled_from(SENTENCE_PIECES), max_size=9), st.sampled_from(["expression", "script", "heading"]))
def test_any_sentence_is_parsed_or_refused(pieces, start):
    text = " ".join(pieces)
    survives(lambda: getattr(parser, start)(Scalar(Span(Source("f", text), 0, len(text)), text)))
