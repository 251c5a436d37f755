"""What `patamat explain` and docs/errors.md say of each code."""

import re
import textwrap
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from patamat.dsl.codes import CODES, WARNINGS


@dataclass(frozen=True)
class Explanation:
    code: str
    advice: str
    #: A whole house rule that has the fault, or nothing.
    wrong: str

    @property
    def severity(self) -> str:
        return "warning" if self.code in WARNINGS else "error"


@cache
def _written() -> dict[str, dict[str, str]]:
    text = Path(__file__).with_name("explanations.yaml").read_text(encoding="utf-8")
    return dict(yaml.load(text, Loader=yaml.BaseLoader))


def explanation(code: str) -> Explanation:
    entry = _written()[code]
    # A fault marked `error` stops the file from loading, or its examples from holding. Only `check` finds the others.
    marked = re.sub(r"(?m)(# (?:error|check))$", rf"\1: {code}", entry.get("wrong", ""))
    wrong = f"patamat: 1\nextends: {entry.get('on', 'clovece')}\n{marked}" if marked else ""
    return Explanation(code, entry["advice"], wrong)


def as_markdown() -> str:
    """The part of docs/errors.md that follows its introduction."""
    sections: list[str] = []
    for each in sorted(map(explanation, CODES), key=lambda each: (each.severity, each.code)):
        text = textwrap.fill(f"{CODES[each.code]} {each.advice}", 120, break_on_hyphens=False)
        first_of_its_kind = not any(f"## {each.severity.title()}s" in section for section in sections)
        sections += [f"## {each.severity.title()}s"] * first_of_its_kind
        sections += [f"### {each.code}", text, *([f"```yaml\n{each.wrong}```"] if each.wrong else [])]
    return "\n\n".join(sections) + "\n"
