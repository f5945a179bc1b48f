import io
import json
import os
import pty
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pytest

from streamnb.cli.app import run

ROOT = Path(__file__).parents[2]


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """An empty working folder, from which child processes still find this copy of the package."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("TERM", "xterm")
    for name in ("STREAMNB_STORE", "NO_COLOR", "FORCE_COLOR", "GITHUB_ACTIONS"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.fixture
def sample():
    return ROOT / "demos/sample.jsonl"


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command in this process, and checks its exit status."""

    def cli(*arguments, stdin="", status=0):
        pipe = io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin.encode())))
        monkeypatch.setattr(sys, "stdin", pipe)
        result = Result(run(list(map(str, arguments))), *capsys.readouterr())
        assert result.status == status, result.err
        return result

    return cli


@pytest.fixture
def learned(cli, sample):
    """The default store, holding the sample."""
    cli("learn", sample)


@pytest.fixture
def on_terminal():
    """Everything that a command sends to a terminal."""

    def on_terminal(*arguments):
        screen, device = pty.openpty()
        command = [sys.executable, "-m", "streamnb", *arguments]
        with subprocess.Popen(command, stdout=device, stderr=device) as process:
            os.close(device)
            shown = b""
            with suppress(OSError):  # How Linux says that the other end has closed.
                while data := os.read(screen, 65536):
                    shown += data
        os.close(screen)
        assert process.returncode == 0, shown
        return shown.decode()

    return on_terminal
