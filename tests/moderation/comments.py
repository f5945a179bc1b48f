"""Made-up comments, and what the tests hold a store and its model against."""

import random
import subprocess
import time
from pathlib import Path

import numpy as np

from streamnb.models import StreamNB

_SHARED = "the a you this that is was my your and so just really now here today".split()  # noqa: SIM905
_WORDS = {
    "ok": "thanks great match lovely garden recipe weather friend music agree".split(),  # noqa: SIM905
    "spam": "free prize click winner cash offer crypto subscribe cheap deal".split(),  # noqa: SIM905
    "toxic": "idiot loser trash stupid moron pathetic clown garbage fool dumb".split(),  # noqa: SIM905
}


def comments(count, seed=0, labels=("ok", "spam"), noise=0.0):
    """Rows of (id, text, label). `noise` is the share of telling words that mislead."""
    rng = random.Random(seed)
    rows = []
    for number in range(count):
        label = rng.choice(labels)
        kinds = [rng.choice(list(_WORDS)) if rng.random() < noise else label for _ in range(4)]
        words = rng.sample(_SHARED, 4) + [rng.choice(_WORDS[kind]) for kind in kinds]
        rows.append((f"{seed}-{number}", " ".join(rng.sample(words, len(words))), label))
    return rows


PROBES = [text for _, text, _ in comments(30, seed=-1, labels=tuple(_WORDS), noise=0.5)]


def assert_learned(moderator, rows, **parameters):
    """After `sync`, the model is exactly one that has learned these rows and no others."""
    moderator.sync()
    fresh = StreamNB(**parameters)
    for _, text, label in rows:
        fresh.learn_one(text, label)
    assert moderator.model.classes == fresh.classes
    assert moderator.model.n_features == fresh.n_features
    np.testing.assert_array_equal(
        moderator.model.predict_proba_many(PROBES), fresh.predict_proba_many(PROBES)
    )


def exported(moderator):
    return [(row["id"], row["text"], row["label"]) for row in moderator.export()]


def import_rows(moderator, rows, with_ids=True, **options):
    ids, texts, labels = zip(*rows, strict=True)
    with moderator.start_import("a file") as batch:
        batch.add(texts, labels, ids if with_ids else None, **options)
        report = batch.publish()
    moderator.sync()
    return report


def holds(store, word):
    """Whether any byte of a store's files, or any value of its tables, spells a word."""
    if not str(store).startswith("postgresql:"):
        # Another process must read the files: closing them here would drop SQLite's locks.

        files = Path(store).parent.glob(f"{Path(store).name}*")
        return subprocess.run(["grep", "-qaF", word, *files], check=False).returncode == 0
    import psycopg

    with psycopg.connect(store) as connection:
        tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        return any(
            word.encode() in (value if isinstance(value, bytes) else str(value).encode())
            for (table,) in tables.fetchall()
            for row in connection.execute(f"SELECT * FROM {table}")
            for value in row
        )


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.01)
