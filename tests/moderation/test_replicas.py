"""Real `serve` processes on one real database, all of them killed in turn under load."""

import os
import random
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
import pytest

from streamnb.moderation import Moderator
from tests.moderation.comments import PROBES, assert_learned, comments, eventually, exported
from tests.postgres_server import PASSWORD

TOKEN = "a-token-for-the-replicas"


class Replica:
    def __init__(self, store, log):
        self._store, self.log = store, log
        self.start()

    def start(self):
        self.url = None
        self._read = self.log.stat().st_size if self.log.exists() else 0
        command = [sys.executable, "-m", "streamnb", "serve", "--port", "0", "--store", self._store]
        with self.log.open("a") as log:
            environment = os.environ | {"STREAMNB_TOKEN": TOKEN}
            self._process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)

    def is_up(self):
        assert self._process.poll() is None, self.log.read_text()
        if address := re.search(rb"http://\S+", self.log.read_bytes()[self._read :]):
            self.url = address[0].decode()
        return self.url is not None

    def kill(self):
        self.url = None
        self._process.kill()
        self._process.wait()


class Person:
    """Labels, relabels and undoes, and knows every history that each comment may have by now."""

    def __init__(self, seed, client, replicas):
        self._rng, self._client, self._replicas = random.Random(seed), client, replicas
        self._rows = comments(15, seed)
        self.histories = {id: {()} for id, _, _ in self._rows}
        self.acknowledged = 0

    def work(self, done):
        while not done.wait(0.002):
            id, text, _ = self._rng.choice(self._rows)
            label = self._rng.choice(["ok", "spam", "toxic", None])
            if not (url := self._rng.choice(self._replicas).url):
                continue
            before = self.histories[id]
            after = {_after(history, label) for history in before}
            status = None
            with suppress(httpx.TransportError):
                status = self._send(f"{url}/v1/labels/{id}", text, label).status_code
            assert status in (200, 404, 503, None)
            self.acknowledged += status == 200
            if status in (200, 404):
                self.histories[id] = after
            else:
                # It may or may not have been applied. The comment is left alone from here on,
                # so that the doubt cannot grow to hide a lost label.
                self.histories[id] = before | after
                self._rows = [row for row in self._rows if row[0] != id] + [(f"{id}+", text, "")]
                self.histories[f"{id}+"] = {()}
                done.wait(0.1)

    def _send(self, url, text, label):
        if label is None:
            return self._client.post(f"{url}/undo")
        return self._client.put(url, json={"text": text, "label": label})


def _after(history, label):
    if label is None:
        return history[:-1]
    return history if history[-1:] == (label,) else (*history, label)


@pytest.fixture
def client():
    headers = {"authorization": f"Bearer {TOKEN}"}
    with httpx.Client(headers=headers, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture
def replicas(postgres_url, tmp_path):
    """Two that start at once, on an empty database."""
    with ExitStack() as stack:
        both = [Replica(postgres_url, tmp_path / f"{name}.log") for name in "ab"]
        for replica in both:
            stack.callback(replica.kill)
        eventually(lambda: all(replica.is_up() for replica in both), 60)
        yield both


def test_nothing_acknowledged_is_lost_or_applied_twice(
    postgres_server, postgres_url, replicas, client
):
    people = [Person(seed, client, replicas) for seed in range(3)]

    def let_them_work():
        target = sum(person.acknowledged for person in people) + 40
        eventually(lambda: sum(person.acknowledged for person in people) >= target, 60)

    def all_report(status):
        return all(client.get(f"{r.url}/healthz").json()["status"] == status for r in replicas)

    done = threading.Event()
    with ThreadPoolExecutor(len(people)) as pool, ExitStack() as stack:
        stack.callback(done.set)
        jobs = [pool.submit(person.work, done) for person in people]
        for replica in replicas:
            let_them_work()
            replica.kill()
            replica.start()
            let_them_work()
            eventually(replica.is_up, 60)
            postgres_server.kill()
            eventually(lambda: all_report("degraded"))
            assert client.post(f"{replica.url}/v1/check", json={"text": "hi"}).status_code == 200
            label = {"text": "hi", "label": "ok"}
            assert client.put(f"{replica.url}/v1/labels/x", json=label).status_code == 503
            postgres_server.start()
            eventually(lambda: all_report("ok"))
        let_them_work()
    for job in jobs:
        job.result()

    with Moderator.open(postgres_url) as fresh:
        for person in people:
            for id, possible in person.histories.items():
                assert tuple(each.label for each in fresh.history(id, limit=9999))[::-1] in possible
        assert_learned(fresh, exported(fresh))
        scores = fresh.check_many(PROBES).scores.tolist()
    batch = {"comments": [{"text": text} for text in PROBES]}

    def agrees(replica):
        verdicts = client.post(f"{replica.url}/v1/check", json=batch).json()["verdicts"]
        return [verdict["score"] for verdict in verdicts] == scores

    eventually(lambda: all(map(agrees, replicas)))
    assert not any(PASSWORD in replica.log.read_text() for replica in replicas)
