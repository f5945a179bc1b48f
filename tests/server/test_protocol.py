import socket
from contextlib import suppress

import pytest

from streamnb.server import running

JAVAS_OFFER = {"connection": "Upgrade, HTTP2-Settings", "upgrade": "h2c", "http2-settings": "AAEA"}


def connect(service):
    return socket.create_connection(("127.0.0.1", service.client.base_url.port), timeout=30)


def test_a_request_that_offers_http2_keeps_its_body(shared):
    for text in ("you idiot", "you idiot " * 9000):
        offered = shared.reader.post("/v1/check", json={"text": text}, headers=JAVAS_OFFER)
        assert offered.json() == shared.reader.post("/v1/check", json={"text": text}).json()
        assert offered.status_code == 200


def test_a_head_without_end_is_cut_off(shared):
    sent = 0
    with connect(shared) as connection, suppress(ConnectionError):
        connection.sendall(b"GET /healthz HTTP/1.1\r\nx: ")
        while sent < 64 * 2**20:
            sent += connection.send(b"a" * 2**16)
    assert sent < 64 * 2**20


@pytest.mark.parametrize("start", [b"", b"GET /hea"])
def test_a_head_that_stalls_is_cut_off(serving, tmp_path, monkeypatch, start):
    monkeypatch.setattr(running, "KEEP_ALIVE", 0.1)
    with serving(tmp_path / "store.db") as service, connect(service) as connection:
        connection.sendall(start)
        assert connection.recv(100) == b""


def test_a_large_body_is_refused_before_it_is_sent(shared):
    head = f"POST /v1/check HTTP/1.1\r\nauthorization: Bearer {shared.token}\r\n"
    with connect(shared) as connection:
        connection.sendall(f"{head}content-length: {10**12}\r\n\r\n".encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_what_is_not_http_is_refused(shared):
    with connect(shared) as connection:
        connection.sendall(b"hello there\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 400")
