"""What may befall a store's process, disk and file."""

import os
import random
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from streamnb.moderation import Moderator, StoreError, schema
from tests.moderation.comments import assert_learned, comments, exported

# Forks a writer for each delay, so that many can be killed for one import of River.
WRITERS = """
import itertools, os, signal, sys, time
from streamnb.moderation import Moderator, follower, spill
follower.LAG, follower.SNAPSHOT_LABELS, follower.SNAPSHOT_SHARE, spill.RUN_ROWS = 3, 4, 0, 20

def write(round):
    moderator = Moderator.open(sys.argv[1])
    for step in itertools.count():
        name = f"{round}.{step}"
        if step % 4 == 3:
            with moderator.start_import(name) as batch:
                batch.add(["text"] * 100, ["ok", "spam"] * 50, range(100), namespace=name)
                batch.publish()
            moderator.sync()
        else:
            moderator.label(name, f"text {name}", "spam")
        os.write(1, f"{name}\\n".encode())

for round, delay in enumerate(sys.argv[2:]):
    if not (child := os.fork()):
        try:
            write(round)
        finally:
            os.write(2, repr(sys.exception()).encode())
            os._exit(1)
    time.sleep(float(delay))
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
"""

FULL_DISK = """
import itertools, resource, sys
from streamnb.moderation import Moderator, StoreUnavailable
with Moderator.open(sys.argv[1]) as moderator:
    resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, resource.RLIM_INFINITY))
    try:
        with moderator.start_import("large") as batch:
            batch.add(["word " * 200] * 2000, ["ok"] * 2000)
            batch.publish()
        sys.exit("the import fitted")
    except StoreUnavailable:
        pass
    try:
        for id in range(1000):
            moderator.label(id, "word " * 500, "spam")
            print(id)
        sys.exit("the labels fitted")
    except StoreUnavailable:
        moderator.check("checks go on")
    resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    moderator.label("after", "there is room again", "ok")
    print("after")
"""

READ_ONLY = """
import os, sys
from streamnb.moderation import Moderator, StoreUnavailable
with Moderator.open(sys.argv[2]) as warm:  # loads every module while they can still be read
    warm.label("a", "text", "ok"), warm.check("hello"), warm.sync()
if os.geteuid() == 0:
    os.setuid(65534)
with Moderator.open(sys.argv[1]) as moderator:
    print(moderator.check("free cash").label, moderator.check("a new one").action)
    another = sys.argv[1] + "2"
    for attempt in (lambda: moderator.label("b", "text", "ok"), lambda: Moderator.open(another)):
        try:
            attempt()
        except StoreUnavailable:
            print("refused")
"""


def run(script, *arguments):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, done.stderr
    return done


def test_kill_9_at_any_point_loses_no_acknowledged_label_and_halves_no_import(any_store):
    rng = random.Random(0)
    done = run(WRITERS, any_store, *(rng.uniform(0.01, 0.35) for _ in range(14)), 1)
    assert not done.stderr
    acknowledged = done.stdout.split()
    with Moderator.open(any_store) as moderator:
        rows = exported(moderator)
        names = [id.partition(":")[0] for id, _, _ in rows]
        assert acknowledged
        assert set(acknowledged) <= set(names)
        for name in set(names):
            assert names.count(name) == (100 if int(name.split(".")[1]) % 4 == 3 else 1)
        assert_learned(moderator, rows)


def test_a_full_disk_refuses_what_does_not_fit_and_loses_nothing(tmp_path):
    acknowledged = run(FULL_DISK, tmp_path / "store.db").stdout.split()
    with Moderator.open(tmp_path / "store.db") as moderator:
        assert [id for id, _, _ in exported(moderator)] == acknowledged


def test_a_store_in_a_read_only_folder_checks_and_refuses_labels(tmp_path):
    with tempfile.TemporaryDirectory() as name:  # one that another user can reach
        store = Path(name, "store.db")
        with Moderator.open(store) as moderator:
            moderator.label("a", "free cash", "spam")
        before = store.read_bytes()
        store.chmod(0o444)
        store.parent.chmod(0o555)
        said = run(READ_ONLY, store, tmp_path / "warm.db").stdout.split()
        assert said == ["spam", "allow", "refused", "refused"]
        assert store.read_bytes() == before


@pytest.mark.parametrize("kind", ["text", "short", "database", "database with a log"])
def test_a_file_that_is_not_a_store_is_refused_and_left_untouched(tmp_path, kind):
    path = tmp_path / "precious"
    if kind.startswith("database"):
        with closing(sqlite3.connect(path)) as other:
            other.execute(f"PRAGMA journal_mode = {'WAL' if 'log' in kind else 'DELETE'}")
            other.execute("CREATE TABLE accounts (name)")
    else:
        path.write_text("x" if kind == "short" else "text,label\n" * 100)
    before = path.read_bytes()
    with pytest.raises(StoreError, match="not a streamnb store"):
        Moderator.open(path)
    assert (path.read_bytes(), os.listdir(tmp_path)) == (before, ["precious"])


def test_a_folder_or_a_path_in_no_folder_is_refused_by_name(tmp_path):
    for path in (tmp_path, tmp_path / "missing" / "store.db"):
        with pytest.raises(StoreError, match=str(path)):
            Moderator.open(path)


def test_a_store_that_was_cut_short_is_reported(tmp_path):
    with Moderator.open(tmp_path / "store.db") as moderator:
        moderator.label_many(comments(2000))
    os.truncate(tmp_path / "store.db", 100_000)
    with pytest.raises(StoreError, match="damaged"):
        Moderator.open(tmp_path / "store.db")


def test_only_its_owner_can_read_a_new_store(tmp_path, local):
    local.label("a", "private", "ok")
    assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}


def test_a_migration_runs_once_and_an_older_release_then_refuses(any_store, monkeypatch):
    with Moderator.open(any_store) as moderator:
        moderator.label("a", "text", "ok")

    def add_column(connection):
        connection.exec_driver_sql("ALTER TABLE streamnb_labels ADD COLUMN author TEXT")

    with monkeypatch.context() as later_release:
        later_release.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, add_column])
        for _ in range(2):
            with Moderator.open(any_store) as moderator:
                assert exported(moderator) == [("a", "text", "ok")]
    with pytest.raises(StoreError, match="later release"):
        Moderator.open(any_store)
