"""A real Moderator behind the real server, on loopback."""

import itertools
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from streamnb.moderation import Moderator
from streamnb.server import App, Tokens, running

TOKEN = "token-of-the-moderators"
READ_TOKEN = "token-of-the-readers"
ROOT = Path(__file__).parents[2]

PHRASES = {
    "ok": (
        ["thanks for", "I really enjoyed", "looking forward to", "my kids loved", "great work on"],
        ["the stream", "this recipe", "your last video", "the new map", "that interview"],
    ),
    "toxic": (
        ["shut up you", "get lost you", "nobody likes you,", "what a useless", "go away you"],
        ["idiot", "stupid clown", "pathetic loser", "worthless moron", "brainless fool"],
    ),
    "spam": (
        ["buy cheap", "click here for", "claim your free", "visit my site for", "win instant"],
        ["followers", "crypto prizes", "gift cards", "casino bonus", "discount pills"],
    ),
}


def client_for(url, token):
    headers = {"authorization": f"Bearer {token}"} if token else {}
    return httpx.Client(base_url=url, headers=headers, trust_env=False, verify=False, timeout=30)


class Service:
    """A server's address, with a client for each kind of caller."""

    token, read_token = TOKEN, READ_TOKEN

    def __init__(self, url, moderator=None, process=None):
        self.url, self.moderator, self.process = url, moderator, process
        self.client = client_for(url, TOKEN)
        self.reader = client_for(url, READ_TOKEN)
        self.stranger = client_for(url, None)

    def close(self):
        for client in (self.client, self.reader, self.stranger):
            client.close()

    def teach(self):
        """Makes the model ready, with 25 comments each of ok, toxic and spam."""
        labels = [
            {"id": f"{label}-{i}{j}", "text": f"{starts[i]} {ends[(i + j) % 5]}", "label": label}
            for j, i in itertools.product(range(5), repeat=2)
            for label, (starts, ends) in PHRASES.items()
        ]
        self.client.post("/v1/labels", json={"labels": labels}).raise_for_status()
        return self

    def hold_everything(self):
        self.client.patch("/v1/settings", json={"hold": 0, "remove": 1}).raise_for_status()
        return self

    def queued(self):
        """The text of every comment in the review queue, by id."""
        comments = self.client.get("/v1/queue?limit=1000").json()["comments"]
        return {each["id"]: each["text"] for item in comments for each in (item, *item["copies"])}


@contextmanager
def _serving(store):
    with Moderator.open(store) as moderator, running.listen("127.0.0.1", 0) as listener:
        server = running.server_for(App(moderator, Tokens(TOKEN, READ_TOKEN)))
        service = Service(running.address_of(listener), moderator)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield service
        finally:
            service.close()
            server.should_exit = True
            thread.join()


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def serving():
    return _serving


@pytest.fixture
def service(tmp_path):
    """A server on an empty store."""
    with _serving(tmp_path / "store.db") as service:
        yield service


@pytest.fixture
def taught(service):
    return service.teach()


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """A taught server for the tests that change no label and no setting."""
    with _serving(tmp_path_factory.mktemp("shared") / "store.db") as service:
        yield service.teach()


@pytest.fixture
def launch(tmp_path):
    """Starts `streamnb serve` as a process in `tmp_path`; `log` is the file of its output."""
    processes, services = [], []

    def launch(*arguments, token=TOKEN, read_token=READ_TOKEN):
        tokens = {"STREAMNB_TOKEN": token, "STREAMNB_READ_TOKEN": read_token}
        log = tmp_path / f"serve-{len(processes)}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [sys.executable, "-m", "streamnb", "serve", "--port", "0", *arguments],
                cwd=tmp_path,
                env=os.environ | tokens | {"PYTHONPATH": str(ROOT)},
                stdout=output,
                stderr=output,
            )
        processes.append(process)
        _eventually(lambda: process.poll() is not None or "Serving" in log.read_text())
        assert process.poll() is None, log.read_text()
        service = Service(re.search(r"http://\S+", log.read_text())[0], process=process)
        service.log = log
        services.append(service)
        return service

    yield launch
    for process in processes:
        process.kill()
        process.wait()
    for service in services:
        service.close()


def _eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.02)
    return result


@pytest.fixture
def eventually():
    return _eventually
