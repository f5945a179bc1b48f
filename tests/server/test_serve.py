"""`streamnb serve`, as a process."""

import itertools
import signal
import socket
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from streamnb.cli.app import run
from streamnb.moderation import Moderator


def test_a_first_start_is_private(launch, tmp_path):
    service = launch(token="", read_token="")
    assert service.url.startswith("http://127.0.0.1:")
    token = (tmp_path / "streamnb.db.token").read_text().strip()
    body = {"comment": {"text": "secret"}, "attributeScores": {"SPAM": {"summaryScore": {}}}}
    for key, status in [("", 401), (service.token, 401), (token, 200)]:
        response = service.stranger.post(f"/v1alpha1/comments:suggestscore?key={key}", json=body)
        assert response.status_code == status
    modes = {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("streamnb.db*")}
    assert modes == {0o600}

    service.process.send_signal(signal.SIGINT)
    assert service.process.wait(60) == 0
    log = service.log.read_text()
    assert "streamnb.db.token" in log
    assert token not in log
    assert "secret" not in log


def test_sigterm_finishes_what_is_under_way_and_keeps_the_queue(launch, tmp_path, eventually):
    service = launch()
    address = ("127.0.0.1", service.client.base_url.port)
    body = b'{"text": "sent slowly", "id": "c1"}'
    head = (
        f"POST /v1/check HTTP/1.1\r\nauthorization: Bearer {service.token}\r\n"
        f"expect: 100-continue\r\ncontent-length: {len(body)}\r\n\r\n"
    )

    def has_stopped_listening():
        with socket.socket() as probe:
            return probe.connect_ex(address)

    with socket.create_connection(address, timeout=60) as connection:
        connection.sendall(head.encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 100")
        service.process.terminate()
        eventually(has_stopped_listening)
        connection.sendall(body)
        assert connection.recv(100).startswith(b"HTTP/1.1 200")
    assert service.process.wait(60) == 0
    with Moderator.open(tmp_path / "streamnb.db") as moderator:
        assert [item.id for item in moderator.queue()] == ["c1"]


def test_every_acknowledged_label_survives_kill_9(launch, tmp_path, eventually):
    service, ids, acknowledged = launch(), itertools.count(), []

    def label_until_killed():
        with suppress(httpx.TransportError):
            while (id := next(ids)) < 100_000:
                body = {"text": f"comment {id}", "label": "spam"}
                service.client.put(f"/v1/labels/{id}", json=body).raise_for_status()
                acknowledged.append(str(id))

    with ThreadPoolExecutor(4) as pool:
        writers = [pool.submit(label_until_killed) for _ in range(4)]
        eventually(lambda: len(acknowledged) > 50)
        service.process.kill()
    assert [writer.exception() for writer in writers] == [None] * 4
    with Moderator.open(tmp_path / "streamnb.db") as moderator:
        assert {row["id"] for row in moderator.export()} >= set(acknowledged)


@pytest.fixture
def failure(tmp_path, monkeypatch, capsys):
    def failure(*arguments):
        monkeypatch.chdir(tmp_path)
        assert run(["serve", *arguments]) == 1
        return capsys.readouterr().err

    return failure


def test_a_port_in_use_is_named_and_no_store_is_made(failure, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"cannot listen on 127.0.0.1, port {port}" in failure("--port", port)
    assert not list(tmp_path.iterdir())


def test_equal_tokens_are_refused(failure, monkeypatch):
    monkeypatch.setenv("STREAMNB_TOKEN", "same")
    monkeypatch.setenv("STREAMNB_READ_TOKEN", "same")
    assert "must differ" in failure("--port", "0")


def test_a_missing_extra_is_named(failure, monkeypatch):
    monkeypatch.setitem(sys.modules, "streamnb.server", None)
    assert "[serve] extra with: pip install" in failure()
