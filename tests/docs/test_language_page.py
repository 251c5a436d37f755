"""docs/language.md covers every key, word and limit, and the examples in its tables hold."""

import json
import re

import pytest
from promised import BLOCK_KEYS, LIMITS, RESERVED, WORDS
from support import ROOT

from patamat.dsl.checker.nouns import NOUNS
from patamat.dsl.checker.verbs import VERBS
from patamat.dsl.merge.merger import FILE_KEYS, SECTIONS, merge
from patamat.dsl.read import yaml_reader
from patamat.interpreter.abi import layout
from patamat.interpreter.examples.suite import run_examples

REFERENCE, ONE_PAGE = ((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("language.md", "one-page.md"))
KEYS = {*SECTIONS, *FILE_KEYS, *RESERVED}.union(*BLOCK_KEYS.values())


def rows(ending):
    """The last two cells of each row, in the tables whose heading ends so."""
    tables = re.findall(rf"(?m)^.*{re.escape(ending)}\n.*\n((?:\|.*\n)+)", REFERENCE)
    return [tuple(cell.strip(" `") for cell in row.split("|")[-3:-1]) for table in tables for row in table.splitlines()]


@pytest.fixture
def faults(tmp_path):
    (tmp_path / "sample.rules").write_text(re.search(r"(?s)```yaml\n(.*?)```", REFERENCE)[1])

    def faults(text):
        (tmp_path / "more.rules").write_text(f"patamat: 1\nextends: sample.rules\n{text}")
        return run_examples(merge(str(tmp_path / "more.rules"))).diagnostics

    return faults


def test_every_built_in_word_has_its_row():
    for word in WORDS:
        row = re.search(
            rf"(?m)^\| `{re.escape(word.signature)}` \| {re.escape(word.meaning)} \| `(.*)` \| `.*` \|$", REFERENCE
        )
        assert row, word.signature
        assert word.name in re.findall(r"[\w-]+", row[1]), word.signature


@pytest.mark.parametrize("page", [REFERENCE, ONE_PAGE], ids=["language", "one-page"])
def test_every_key_and_word_is_named(page):
    named = set(re.findall(r"[\w-]+", " ".join(re.findall(r"(?s)```.*?```|`[^`]+`", page))))
    assert not {*KEYS, *NOUNS, *VERBS} - named


def test_every_limit_is_stated():
    stated = set(re.findall(r"\d[\d,]*\d", REFERENCE.partition("\n## Limits")[2]))
    values = list(LIMITS.values())
    values += [
        yaml_reader.MOST_VALUES,
        yaml_reader.LONGEST_SENTENCE,
        yaml_reader.ALL_SENTENCES,
        layout.MOST_SLOTS * 8 // 10**6,
    ]
    assert stated == {f"{value:,}" for value in values}


def test_values_are_as_the_tables_say(faults):
    conditions = []
    for example, result in rows("| Example | Gives |"):
        members = [] if result == "none" else result.split(", ")
        if result in ("true", "false"):
            conditions.append(f"({example}) is {result}")
            continue
        conditions.append(f"count of ({example}) is {len(members)}")
        conditions += [f"position of {member} in ({example}) is {at}" for at, member in enumerate(members, 1)]
    assert len(conditions) > len(NOUNS)
    assert not faults(f"examples:\n  all:\n    then: {json.dumps(conditions)}")


@pytest.mark.parametrize(("rule", "left"), rows("| Example | Leaves |"))
def test_a_rule_that_looks_at_other_positions_leaves_what_the_table_says(faults, rule, left):
    moves = "moves: {gain: {pick n: 1..2, if: my points is less than 4, do: add n to my points}}"
    assert not faults(f"remove: wait\n{moves}\nrules:\n  r:\n    {rule}\nexamples: {{e: {{only: {left}}}}}")


def test_verbs_do_as_the_table_says(faults):
    table = list(enumerate(rows("| Example | Afterwards |")))
    moves = "".join(f"  try{index}:\n    do: {example}\n" for index, (example, _) in table)
    examples = "".join(f"  {example}:\n    play: try{index}\n    {then}\n" for index, (example, then) in table)
    assert len(table) >= len(VERBS)
    assert not faults(f"moves:\n{moves}examples:\n{examples}")


@pytest.mark.parametrize(("refused", "cure"), rows("| Refused | Write |"))
def test_a_refused_sentence_has_its_cure(faults, refused, cure):
    def codes(sentence):
        statement = sentence if sentence.split()[0] in VERBS else f"let it-gives be {sentence}"
        script = json.dumps(["roll die", statement])
        return [found.code for found in faults(f"moves: {{try: {{do: {script}}}}}\nexamples: {{e: {{legal: try}}}}")]

    assert (codes(refused), codes(cure)) == (["grouping"], [])
