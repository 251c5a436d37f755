"""The `patamat` command. Exit status: 0 fine, 1 the input has faults, 2 a wrong call."""

import atexit
import gc
import io
import os
import sys

from patamat.cli.exits import INTERRUPTED
from patamat.cli.presentation.plain_text import plain
from patamat.dsl.checker.declare.seats import WrongSetting
from patamat.dsl.diagnostics import RulesError


def main() -> None:
    gc.set_threshold(100_000)  # checking a game makes many small objects, and hardly any garbage
    atexit.register(gc.freeze)  # and none of them needs collecting on the way out
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        _run(sys.argv[1:])
    except RulesError as error:
        from patamat.cli.reports.diagnostics.text import print_diagnostics

        print_diagnostics(error.diagnostics, sys.stderr)
        sys.exit(2 if isinstance(error, WrongSetting) else 1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:
        where = f" `{error.filename}`" if error.filename else ""
        print(plain(f"patamat: cannot use{where or ' a file'}: {error.strerror or error}."), file=sys.stderr)
        sys.exit(1)


def _run(arguments: list[str]) -> None:
    if arguments[:1] == ["check"]:
        from patamat.cli.commands.checking import check_if_plain

        if (status := check_if_plain(arguments[1:])) is not None:
            sys.exit(status)
    from patamat.cli.application import application

    application(arguments)(prog_name="patamat")
