"""`patamat explain`"""

import shutil
import textwrap
from typing import Annotated

import typer

from patamat.cli.presentation.plain_text import plain
from patamat.cli.reports.diagnostics.explanations import explanation
from patamat.dsl.codes import CODES, ERRORS, WARNINGS
from patamat.dsl.wording import nearest


def command(
    code: Annotated[str | None, typer.Argument(metavar="[CODE]", help="With none, all codes are listed.")] = None,
) -> None:
    """Say what an error's or a warning's code means, and what to do about it."""
    if code is None:
        print("\n\n".join(_table(title, codes) for title, codes in (("Errors", ERRORS), ("Warnings", WARNINGS))))
        return
    code = code.strip("[]").lower()
    if code not in CODES:
        guess = nearest(code, CODES)
        hint = f"Did you mean `{guess}`?" if guess else "`patamat explain` lists them all."
        raise typer.BadParameter(plain(f"there is no code `{code}`. {hint}"), param_hint="CODE")
    found = explanation(code)
    paragraphs = [_filled(f"{code} ({found.severity}): {CODES[code]}"), _filled(found.advice)]
    if found.wrong:
        paragraphs += ["This house rule has the fault:", textwrap.indent(found.wrong.rstrip(), "    ")]
    if code in WARNINGS and code not in ("needless-waive", "passed-over"):
        paragraphs += ["If it is as you mean it, say why in the file:", f"    waive: {{{code}: your reason}}"]
    print("\n\n".join(paragraphs))


def _filled(text: str, indent: int = 0) -> str:
    width = max(min(shutil.get_terminal_size().columns, 100) - 1, 40)
    return textwrap.fill(text, width, subsequent_indent=" " * indent, break_on_hyphens=False)


def _table(title: str, codes: dict[str, str]) -> str:
    widest = max(map(len, CODES))
    return "\n".join(
        [f"{title}:", *(_filled(f"  {code:{widest}}  {codes[code]}", widest + 4) for code in sorted(codes))]
    )
