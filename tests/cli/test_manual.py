"""The shell examples of the manual are run, and print what it says they do."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["command-line.md", "files.md"])
def test_examples(page, folder):
    os.symlink(DOCS.parent / "demos", folder / "demos")
    blocks = re.findall(r"```console\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    examples = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks), re.MULTILINE)
    assert examples
    define = f'set -o pipefail; streamnb() {{ {shlex.quote(sys.executable)} -m streamnb "$@"; }}'
    for command, expected in examples:
        run = subprocess.run(["bash", "-c", f"{define}; {command}"], capture_output=True, text=True)
        assert (run.returncode == 0) == ("Error:" not in expected), run.stderr
        pattern = ".*".join(map(re.escape, " ".join(expected.split()).split("...")))
        assert re.fullmatch(pattern, " ".join((run.stdout + run.stderr).split())), command
