"""The examples in the server's pages print what their comments say."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from streamnb.server.routes import OPERATIONS

DOCS = Path(__file__).parents[2] / "docs"


def example(page, language, service):
    (code,) = re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    return code.replace("http://127.0.0.1:8000", service.url), re.findall(r"(?m)^# (.*)", code)


def test_the_curl_session(service):
    script, expected = example("server.md", "sh", service)
    environment = os.environ | {"STREAMNB_TOKEN": service.token}
    assert subprocess.check_output(["sh", "-e", "-c", script], env=environment, text=True) == (
        "".join(expected)
    )


@pytest.mark.parametrize("page", ["perspective.md", "openai.md"])
def test_the_python_example(page, taught, monkeypatch, capsys):
    code, expected = example(page, "python", taught)
    monkeypatch.setenv("STREAMNB_TOKEN", taught.token)
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == expected


def test_every_route_and_metric_is_described(shared):
    pages = "".join(page.read_text("utf-8") for page in DOCS.glob("*.md"))
    routes = [each.path.removeprefix("/v1alpha1/") for each in OPERATIONS]
    metrics = re.findall(r"# TYPE (streamnb_\w+)", shared.reader.get("/metrics").text)
    assert metrics
    assert [name for name in routes + metrics if name not in pages] == []
