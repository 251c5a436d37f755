"""Runs every `yaml` snippet of the README and the docs, page by page and in order.

| A snippet | is |
|---|---|
| with `patamat: 1` | a whole file; `# NAME.rules` in its first line saves it for later snippets |
| without | a house rule: on the game after `# in`, or on the page's last whole game |
| `# add to NAME.rules` | the same, and later snippets see NAME.rules with it |
| `# from PATH` | an excerpt: each line must be a line of that file |
| with `# error: CODE` | wrong on purpose: it must give that code |

YAML that is no rules file is fenced as `yml`.
"""

import re
from textwrap import dedent

import pytest
from support import ROOT

import patamat
from patamat.dsl.merge.merger import merge
from patamat.interpreter.examples.suite import run_examples

SNIPPET = re.compile(r"^( *)```yaml\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
#: The snippets of errors.md are run by the tests of `patamat explain`.
PAGES = [
    page
    for page in sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
    if page.stem != "errors" and "```yaml" in page.read_text(encoding="utf-8")
]


class Page:
    def __init__(self, folder):
        self.folder = folder
        self.saved = {}  # the file that now stands for each name
        self.last_game = None

    def problems(self, text, line):
        if excerpt := re.match(r"# from (\S+)\n", text):
            lines = {each.strip() for each in (ROOT / excerpt[1]).read_text(encoding="utf-8").splitlines()}
            quoted = [each.strip() for each in text.splitlines()[1:]]
            return [f"not in {excerpt[1]}: {each}" for each in quoted if each not in {*lines, "", "...", "# ..."}]
        expected = set(re.findall(r"# error: ([\w-]+)", text))
        path = self.save(text, line, is_right=not expected)
        if re.search(r"^part: true", text, re.MULTILINE):
            return []
        errors = errors_of(path)
        if expected and {error.code for error in errors} == expected:
            return []
        return [*map(str, errors), *(f"expected the error {code}" for code in expected)]

    def save(self, text, line, is_right):
        name = re.match(r"# (in |add to )?([\w./-]+)\n", text)
        path = self.folder / f"line-{line}.rules"
        if re.search(r"^patamat:", text, re.MULTILINE) or "# error: version" in text:
            if name and not name[1] and name[2].endswith(".rules"):
                path = self.folder / name[2]
                self.saved.pop(name[2], None)
            text = re.sub(r"(?m)^(extends: )(\S+)", lambda link: link[1] + self.saved.get(link[2], link[2]), text)
            if is_right and not re.search(r"^(extends|part):", text, re.MULTILINE):
                self.last_game = str(path.relative_to(self.folder))
        else:
            base = name[2] if name and name[1] else self.last_game
            assert base, f"line {line}: a fragment needs `# in GAME`, or a whole game before it"
            text = f"patamat: 1\nextends: {self.saved.get(base, base)}\n{text}"
            if name and name[1] == "add to " and is_right:
                self.saved[base] = path.name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path


def errors_of(path):
    try:
        patamat.load(path, engine="python").start()
        return [found for found in run_examples(merge(str(path))).diagnostics if found.severity == "error"]
    except patamat.RulesError as error:
        return error.diagnostics


def problems_of(text, folder):
    page = Page(folder)
    snippets = [(text.count("\n", 0, found.start()) + 1, dedent(found[2])) for found in SNIPPET.finditer(text)]
    return [f"snippet at line {line}: {problem}" for line, each in snippets for problem in page.problems(each, line)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_snippet_holds(page, tmp_path):
    problems = problems_of(page.read_text(encoding="utf-8"), tmp_path)
    assert not problems, "\n".join(problems)


@pytest.mark.parametrize(
    "snippet",
    [
        "# in pig\nreplace: {gaol: 50}",
        "# in pig\nreplace: {goal: 50}  # error: unknown-name",
        "# in pig\nexamples: {untrue: {then: goal is 1}}",
        "# from games/classics/pig.rules\nseats: 17",
    ],
)
def test_a_wrong_snippet_is_noticed(snippet, tmp_path):
    assert problems_of(f"```yaml\n{snippet}\n```\n", tmp_path)
