"""Erased text is in none of a store's files, or on PostgreSQL in none of its tables."""

import random
import sqlite3
from contextlib import closing

import pytest

from streamnb.moderation import Moderator, StoreUnavailable, upkeep
from streamnb.moderation import moderator as moderator_module
from tests.moderation.comments import comments, eventually, holds, import_rows

pytestmark = pytest.mark.usefixtures("small_steps")
SECRET = "zanzibarquokka"


@pytest.mark.parametrize("erase", ["forget", "undo"])
def test_a_label_goes_from_the_ledger_the_queue_and_the_snapshot(any_store, moderator, erase):
    for id in ("secret", "its twin"):
        moderator.check(f"I live at {SECRET}", id)
    moderator.check(f" I live at {SECRET}\n", "with space")
    moderator.sync()
    moderator.label("secret", f"I live at {SECRET}", "spam")
    moderator.label_many(comments(50))
    moderator.sync()
    assert holds(any_store, SECRET)
    getattr(moderator, erase)("secret")
    moderator.sync()
    assert not holds(any_store, SECRET)


def test_forget_erases_every_earlier_label_too(any_store, moderator):
    import_rows(moderator, [("a", f"{SECRET} one", "ok"), *comments(20)])
    moderator.label("a", f"{SECRET} edited", "spam")
    moderator.forget("a")
    moderator.sync()
    assert not holds(any_store, SECRET)


@pytest.mark.parametrize("written", [False, True])
def test_a_comment_that_was_only_queued_can_be_forgotten(any_store, moderator, written):
    moderator.check(SECRET, "a")
    if written:
        moderator.sync()
    assert moderator.forget("a")
    moderator.sync()
    assert not holds(any_store, SECRET)


def test_another_moderator_does_not_queue_a_forgotten_comment_again(any_store, moderator):
    with Moderator.open(any_store) as other:
        moderator.check(SECRET, "a")
        moderator.forget("a")
        moderator.sync()
        other.check(SECRET, "a")
        assert other.queue() == []
        assert not holds(any_store, SECRET)


def test_a_comment_that_another_moderator_has_yet_to_queue_can_be_forgotten(any_store, moderator):
    with Moderator.open(any_store) as other, other._queue._flushing:
        other.check(SECRET, "a")
        assert not moderator.forget("a")
    moderator.sync()
    assert not holds(any_store, SECRET)


def test_an_undone_import_is_erased(any_store, moderator):
    import_rows(moderator, [(id, f"{text} {SECRET}", label) for id, text, label in comments(500)])
    moderator.label_many(comments(20, seed=1))
    moderator.undo_import()
    moderator.sync()
    assert not holds(any_store, SECRET)


def test_no_copy_is_left_behind_however_the_file_was_churned(tmp_path):
    rng = random.Random(0)
    store = tmp_path / "store.db"
    with Moderator.open(store) as moderator:
        words = {f"c{at}": "".join(rng.sample("bcdfghjklmnpqrstvw", 12)) for at in range(300)}
        for id, word in words.items():
            text = " ".join([word] * rng.choice([1, 5, 40, 900]))
            moderator.check(text, id)
            if rng.random() < 0.2:
                moderator.queue(1)
            for label in rng.sample(["ok", "spam", "toxic"], rng.choice([0, 1, 1, 2])):
                moderator.label(id, text, label)
        gone = rng.sample(sorted(words), 100)
        for id in gone:
            moderator.forget(id)
        moderator.sync()
        assert not holds(store, "\n".join(words[id] for id in gone))
        assert holds(store, "\n".join(words.values()))


def test_sync_does_not_claim_an_erasure_that_a_reader_holds_up(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(upkeep, "TIDY", 0.01)
    monkeypatch.setattr(moderator_module, "ERASURE_PATIENCE", 0.2)
    store = tmp_path / "store.db"
    with Moderator.open(store) as moderator:
        moderator.label("a", SECRET, "spam")
        with closing(sqlite3.connect(store)) as reader:
            reader.executescript("BEGIN; SELECT * FROM streamnb_labels")
            moderator.forget("a")
            with pytest.raises(StoreUnavailable, match="still in the log"):
                moderator.sync()
        eventually(lambda: not holds(store, SECRET))
    assert not caplog.records
