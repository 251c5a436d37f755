"""Where a drawing or a rulebook goes."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from patamat.cli.files import write_file
from patamat.cli.presentation.plain_text import plain

Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="The file to write. Default: standard output.")
]


def deliver(document: str, output: Path | None, signature: str) -> None:
    """An earlier file that bears the same signature is replaced without asking."""
    content = f"{document}\n".encode()
    if output is None:
        sys.stdout.buffer.write(content)  # UTF-8 whatever the locale, since the document says that it is
        sys.stdout.buffer.flush()
    else:
        write_file(output, content, lambda old: signature.encode() in old)
        print(plain(f"Wrote {output}."), file=sys.stderr)
