"""Warnings about how a file is named, saved or labelled."""

import json

import pytest
from support import cli, write

from patamat.interpreter.lint import static_diagnostics

PIG = "patamat: 1\nextends: pig\n"


@pytest.mark.parametrize(
    ("more", "errors"), [("", []), ("score: 1", ["duplicate-name"]), ("words: [if]", ["reserved-name"])]
)
def test_a_file_that_is_not_unicode_says_how_it_was_read(tmp_path, more, errors):
    (tmp_path / "x.rules").write_bytes(f"{PIG}title: La crème\n{more}".encode("latin-1"))
    found, *others = static_diagnostics(str(tmp_path / "x.rules"))
    assert (found.code, found.severity, found.line, found.column) == ("not-unicode", "warning", 3, 11)
    assert "Windows-1250" in found.message and "`crčme`" in found.message
    assert [other.code for other in others] == errors


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_gets_no_warning(tmp_path, encoding):
    (tmp_path / "x.rules").write_bytes(f"{PIG}title: La crème".encode(encoding))
    assert static_diagnostics(str(tmp_path / "x.rules")) == []


@pytest.mark.parametrize(
    ("texts", "fixes"),
    [("{cz: a}", ["cs"]), ("{cs-CZ: a, en-GB: b}", ["cs", "en"]), ("{en: a, us: b}", [None]), ("{cs: a, de: b}", [])],
)
def test_a_mistaken_language_code(check, texts, fixes):
    found = check(f"{PIG}define:\n  goal: {{text: {texts}}}")
    assert [(each.code, each.fix) for each in found] == [("language-code", fix) for fix in fixes]


def test_a_misnamed_file_in_a_folder(tmp_path):
    for name in ("a.rules", "b.rules.txt", "c.yaml", "d.rule", "a.rules.bak", "a.rules~"):
        write(tmp_path, PIG, name)
    write(tmp_path, "Notes on patamat: 1", "notes.txt")
    result = cli("check", ".", "--static", "--json", cwd=tmp_path)
    found = [(each["code"], each["message"].split()[-1]) for each in json.loads(result.stdout)["diagnostics"]]
    assert found == [("passed-over", f"`{name}.rules`.") for name in "bcd"] and result.returncode == 0
