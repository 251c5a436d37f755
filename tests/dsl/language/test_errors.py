"""Errors as data. Each case of errors/*.test extends base.rules, and has `# E: CODE: WORDS` beside each faulty line."""

import re
import shutil
from pathlib import Path

import pytest

import patamat

HERE = Path(__file__).parent
HEADER = "patamat: 1\nextends: base.rules\n"


def cases():
    for path in sorted(HERE.glob("errors/*.test")):
        _, *parts = re.split(r"(?m)^\[case (.*)\]\n", path.read_text(encoding="utf-8"))
        for name, source in zip(parts[::2], parts[1::2], strict=True):
            yield pytest.param(HEADER + source, id=f"{path.stem}: {name}")


@pytest.mark.parametrize("source", list(cases()))
def test_a_slip_gives_its_error_and_no_other(source, tmp_path):
    shutil.copy(HERE / "base.rules", tmp_path)
    (tmp_path / "case.rules").write_text(source, encoding="utf-8")
    marks = [re.search(r"# E: ([\w-]+): (.*)", line) for line in source.splitlines()]
    expected = [(number, *mark.groups()) for number, mark in enumerate(marks, 1) if mark]
    with pytest.raises(patamat.RulesError) as raised:
        patamat.load(tmp_path / "case.rules")
    found = raised.value.diagnostics
    places = [(Path(error.file).name, error.line, error.code) for error in found]
    assert places == [("case.rules", line, code) for line, code, _ in expected], raised.value
    for error, (_, _, words) in zip(found, expected, strict=True):
        assert words in error.message


def test_the_base_is_right():
    assert patamat.load(HERE / "base.rules").start().moves()
