"""`check` and `explain` as CI and people run them."""

import gzip
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
import yaml
from support import ROOT, cli, write

from patamat.cli.reports.diagnostics.explanations import explanation
from patamat.cli.reports.diagnostics.text import rendered
from patamat.dsl.codes import CODES, STATIC_WARNINGS
from patamat.dsl.diagnostics import Diagnostic, Source, Span
from patamat.interpreter.lint.verdict import IDLE

HOUSE = "patamat: 1\nextends: pig\n"


@pytest.fixture
def folder(tmp_path):
    """A clean file, one with a warning, and one with an error."""
    (tmp_path / "hry, naše").mkdir()
    write(tmp_path, HOUSE + "replace: {goal: 50}", "clean.rules")
    write(tmp_path, HOUSE + "define: {spare: 1}", "idle.rules")
    write(tmp_path, HOUSE + "replace:\n  goal: totl", "hry, naše/kůň.rules")
    return tmp_path


def static(folder, *arguments):
    return cli("check", "--static", *arguments, cwd=folder, env={**os.environ, "GITHUB_WORKSPACE": str(folder)})


def test_text_marks_the_word_and_says_what_was_proved(folder):
    run = static(folder, ".")
    assert run.returncode == 1 and not run.stderr
    assert "Did you mean `total`? [unknown-name]\n    4 |   goal: totl\n      |         ^^^^\n" in run.stdout
    assert "clean.rules: proved: " in run.stdout and "1 error and 1 warning in 3 files." in run.stdout


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["idle.rules"], 0),
        (["--strict", "idle.rules"], 1),
        (["--strict", "clean.rules"], 0),
        (["nowhere"], 1),
        (["clean.rules", "empty"], 1),
        (["clean.rules", "--players", "7"], 2),
        (["clean.rules", "--json", "--format", "junit"], 2),
    ],
)
def test_exit_status(folder, arguments, status):
    (folder / "empty").mkdir()
    run = static(folder, *arguments)
    assert run.returncode == status and "Traceback" not in run.stderr


def test_json(folder):
    result = json.loads(cli("check", "--json", "hry, naše", "connect-four", cwd=folder).stdout)
    (found,) = result["diagnostics"]
    wanted = {
        "file": "hry, naše/kůň.rules",
        "line": 4,
        "column": 9,
        "end_column": 13,
        "severity": "error",
        "fix": "total",
    }
    assert {key: found[key] for key in wanted} == wanted
    assert re.fullmatch(r"[\d,]+ games, [\d,]+ moves", result["files"][1]["sampled"][0])


def test_sarif_follows_its_schema(folder):
    write(folder, HOUSE + "remove: goal", "blamed.rules")
    log = json.loads(static(folder, "--format", "sarif", ".", "nowhere").stdout)
    schema = json.loads(gzip.decompress(Path(__file__).with_name("sarif-2.1.0-rtm.5.json.gz").read_bytes()))
    jsonschema.validate(log, schema)
    (run,) = log["runs"]
    uris = [result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for result in run["results"]]
    assert uris == ["blamed.rules", "hry%2C%20na%C5%A1e/k%C5%AF%C5%88.rules", "idle.rules", "nowhere"]
    assert all(run["tool"]["driver"]["rules"][each["ruleIndex"]]["id"] == each["ruleId"] for each in run["results"])
    assert run["results"][0]["relatedLocations"]
    assert all(0 < len(rule["fullDescription"]["text"]) <= 1024 for rule in run["tool"]["driver"]["rules"])


def test_junit(folder):
    suite = ElementTree.fromstring(static(folder, "--format", "junit", ".").stdout).find("testsuite")
    failures = {case.get("name"): [failure.get("type") for failure in case.iter("failure")] for case in suite}
    assert failures == {"clean.rules": [], "hry, naše/kůň.rules": ["unknown-name"], "idle.rules": []}
    assert (suite.get("tests"), suite.get("failures")) == ("3", "1")


def test_a_strangers_text_stays_text(folder):
    write(folder, HOUSE + '"x\\n::error::50% ##[group]\\e[2J<a>": 1', "::stop-commands::x.rules")
    lines = static(folder, "--format", "github", "::stop-commands::x.rules").stdout.splitlines()
    assert len(lines) == 2 and lines[0].startswith("::error file=%3A%3Astop-commands%3A%3Ax.rules,line=3,col=1,")
    assert "50%25" in lines[0]
    text = static(folder, "::stop-commands::x.rules").stdout
    assert not re.search(r"(?m)^\s*::|##\[|\x1b", text + lines[0][2:])
    assert ElementTree.fromstring(static(folder, "--format", "junit", ".").stdout).get("failures") == "2"


def test_a_long_line_is_cut_round_the_mark():
    text = "字" * 300 + " here " + "x" * 300
    _, line, mark = rendered(Diagnostic("syntax", "No.", Span(Source("f", text), 301, 305))).splitlines()
    assert len(line) < 130 and mark.endswith(" ^^^^")
    assert mark.index("^") == line.index("here") + line.count("字")


@pytest.mark.skipif(os.name != "posix", reason="needs bash")
@pytest.mark.parametrize(
    ("inputs", "status", "says"),
    [
        ({"PATHS": "clean.rules\nhry, naše\n"}, 1, "::error file=hry%2C naše/kůň.rules,line=4,col=9,endColumn=12,"),
        ({"PATHS": "idle.rules", "STRICT": "true"}, 1, "::warning file=idle.rules"),
        ({"PATHS": "idle.rules", "STRICT": "yes"}, 2, "must be true or false"),
        ({"PATHS": "idle.rules", "SARIF": "/dev/stdout"}, 0, '"ruleId": "unused"'),
    ],
)
def test_the_actions_script(folder, inputs, status, says):
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    (folder / ".temp").mkdir()
    (folder / ".temp/patamat").symlink_to(sys.prefix)
    defaults = {name.upper(): details["default"] for name, details in action["inputs"].items()}
    runner = {"RUNNER_TEMP": str(folder / ".temp"), "GITHUB_WORKSPACE": str(folder), "STATIC": "true"}
    script = ["bash", "-eo", "pipefail", "-c", action["runs"]["steps"][-1]["run"]]
    run = subprocess.run(
        script, cwd=folder, env=os.environ | defaults | runner | inputs, capture_output=True, text=True
    )
    assert run.returncode == status and says in run.stdout


def test_explain():
    assert "waive: {unused: your reason}" in cli("explain", "[unused]").stdout
    assert all(f"  {code} " in listing for listing in [cli("explain").stdout] for code in CODES)
    wrong = cli("explain", "unsued")
    assert wrong.returncode == 2 and "Did you mean `unused`?" in wrong.stderr


@pytest.mark.parametrize("code", [code for code in CODES if explanation(code).wrong])
def test_each_explanation_shows_its_fault(check, code):
    wrong = explanation(code).wrong
    found = [each for each in check(wrong) if each.code == code]
    if not found and code not in STATIC_WARNINGS:
        found = check(wrong, play=True, players=None if code in IDLE else 2)
    lines = [wrong.splitlines()[each.line - 1] for each in found if each.code == code]
    assert lines and all(line.endswith(f": {code}") or "#" not in wrong for line in lines)


def test_github_says_what_it_will_not_show(tmp_path):
    for count, has_notice in ((10, False), (12, True)):
        write(tmp_path, HOUSE + "define:\n" + "".join(f"  spare{n}: {n}\n" for n in range(count)))
        output = static(tmp_path, "--format", "github", ".").stdout
        assert output.count("::warning ") == count
        assert ("::notice title=patamat::2 more warnings" in output) == ("::notice" in output) == has_notice
