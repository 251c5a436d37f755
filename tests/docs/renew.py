"""Writes the parts of the docs that follow from the source: `python tests/docs/renew.py`.

A built-in word's signature, meaning and group are in its registry.
Its example is kept in the page, where the tests run it.
"""

import re
from pathlib import Path

from patamat.cli.reports.diagnostics.explanations import as_markdown
from patamat.dsl.checker.nouns import NOUNS
from patamat.dsl.checker.verbs import VERBS

DOCS = Path(__file__).resolve().parents[2] / "docs"
_ROW = re.compile(r"(?m)^\| `([^`]*)` \| .* \| (`.*` \| `.*`) \|$")


def _by_topic(registry):
    topics = {}
    for word in sorted((word for words in registry.values() for word in words), key=lambda word: word.number):
        topics.setdefault(word.topic, []).append(word)
    return topics


def _with_part(page, name, text):
    begin, end = f"<!-- generated: {name} -->\n", "<!-- end -->\n"
    before, _, rest = page.partition(begin)
    return f"{before}{begin}\n{text}\n{end}{rest[rest.index(end) + len(end) :]}"


def _reference(page):
    examples = dict(_ROW.findall(page))

    def table(words, last):
        rows = (f"| `{w.signature}` | {w.meaning} | {examples.get(w.signature, ' | ')} |\n" for w in words)
        return f"| Word | Means | Example | {last} |\n|---|---|---|---|\n{''.join(rows)}"

    nouns = "\n".join(
        f"### {topic}\n\n{table(words, 'Leaves' if topic == 'Other positions' else 'Gives')}"
        for topic, words in _by_topic(NOUNS).items()
    )
    verbs = table([word for words in _by_topic(VERBS).values() for word in words], "Afterwards")
    return _with_part(_with_part(page, "nouns", nouns), "verbs", verbs)


def _summary(page):
    def short(word):
        said = word.signature.split()
        kept = [
            re.sub("[A-Z]+", "...", part) for part in said if word.particles or not part.isalpha() or part.islower()
        ]
        return f"`{' '.join(kept)}`"

    def table(title, registry):
        rows = (f"| {topic} | {', '.join(map(short, words))} |\n" for topic, words in _by_topic(registry).items())
        return f"| {title} | |\n|---|---|\n{''.join(rows)}"

    return _with_part(page, "words", f"{table('Values', NOUNS)}\n{table('Verbs', VERBS)}")


#: How each page's text is brought up to date.
PAGES = {
    "errors.md": lambda page: _with_part(page, "codes", as_markdown()),
    "language.md": _reference,
    "one-page.md": _summary,
}

if __name__ == "__main__":
    for name, renewed in PAGES.items():
        (DOCS / name).write_text(renewed((DOCS / name).read_text(encoding="utf-8")), encoding="utf-8")
