"""The commands in the authors' pages print what the pages say. In the output, `...` is any lines."""

import re
import shlex

import pytest
from support import ROOT, cli, write


@pytest.mark.parametrize("page", ["first-house-rule.md", "author-tools.md", "solving.md"])
def test_the_commands_that_show_their_output(tmp_path, page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    for snippet, name in re.findall(r"```yaml\n(# (\S+\.rules)\n.*?)```", text, re.DOTALL):
        write(tmp_path, snippet, name)
    sessions = re.findall(r"```console\n\$ patamat ([^\n]*)\n([^$]+?)```\n", text.replace("\n```\n", "\n```\n$"))
    assert sessions
    for command, output in sessions:
        result = cli(*shlex.split(command), cwd=tmp_path)
        lines = ("(?:.*\n)*" if line == "..." else f" *{re.escape(line.strip())}\n" for line in output.splitlines())
        assert re.fullmatch("".join(lines), result.stdout), result.stdout + result.stderr
