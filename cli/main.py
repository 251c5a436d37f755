"""The `patamat` command. Exit status: 0 fine, 1 the input has faults, 2 a wrong call."""

import atexit
import gc
import io
import os
import sys

from patamat.cli.application import application
from patamat.cli.exits import INTERRUPTED
from patamat.cli.presentation.plain_text import plain
from patamat.dsl.checker.declare.seats import WrongSetting
from patamat.dsl.diagnostics import RulesError


def main() -> None:
    gc.set_threshold(100_000)  # checking a game makes many small objects, and hardly any garbage
    atexit.register(gc.freeze)  # and none of them needs collecting on the way out
    _prepare_streams()
    try:
        try:
            application(sys.argv[1:])(prog_name="patamat")
        finally:
            _flush_output()
    except RulesError as error:
        from patamat.cli.reports.diagnostics.text import print_diagnostics

        print_diagnostics(error.diagnostics, sys.stderr)
        sys.exit(2 if isinstance(error, WrongSetting) else 1)
    except BrokenPipeError:
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except MemoryError:
        sys.exit(
            "patamat: there is not enough memory. If `ulimit -v` is set, raise it, or lower --jobs or --max-memory."
        )
    except ChildProcessError as error:
        sys.exit(plain(f"patamat: {error}"))
    except OSError as error:
        where = f"use `{error.filename}`" if error.filename else "read or write"
        sys.exit(plain(f"patamat: cannot {where}: {error.strerror or error}."))


def _prepare_streams() -> None:
    """A stream that was closed is the null device, so that a command still does its work and gives its status."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _flush_output() -> None:
    """Meets a full disk or a closed pipe now, while it can still be reported."""
    try:
        if not sys.stdout.closed:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        raise
