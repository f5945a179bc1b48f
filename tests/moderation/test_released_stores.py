"""A store that a release wrote opens in every later one. Never write these files again.

Each holds what `fill` put there, with a snapshot and a comment in the review queue.
"""

import shutil
from pathlib import Path

import pytest

from streamnb.moderation import Moderator, review
from tests.moderation.comments import assert_learned, exported, import_rows

WITHOUT_IDS = [(None, "gg", "fine"), (None, "gg", "fine"), (None, "免费 🎁 \0", "spam")]
WITH_IDS = [("a", "free cash", "spam"), ("b", "nice match", "fine"), ("c", "my address", "fine")]


def fill(moderator):
    moderator.configure(clean="fine", hold=0.4, half_life=1000)
    import_rows(moderator, WITHOUT_IDS, with_ids=False, source="chat.txt")
    import_rows(moderator, WITH_IDS)
    moderator.label("b", "nice match", "toxic")
    moderator.label("d", "you clown", "toxic")
    moderator.forget("c")
    moderator.check("is this spam?", "e")
    moderator.sync()


@pytest.fixture(params=["version-1.db"])
def released(request, tmp_path, monkeypatch):
    monkeypatch.setattr(review, "LIFETIME", 1e10)
    copy = shutil.copy(Path(__file__).with_name("stores") / request.param, tmp_path)
    with Moderator.open(copy, create=False) as moderator:
        yield moderator


def test_it_holds_its_labels_and_settings(released, local):
    fill(local)
    assert sorted(exported(released)) == sorted(exported(local))
    assert released.settings == local.settings
    assert_learned(released, exported(released), half_life=1000)


def test_it_knows_its_rows_its_history_and_its_tombstones(released):
    assert import_rows(released, WITHOUT_IDS, with_ids=False, source="chat.txt").unchanged == 3
    assert sorted(import_rows(released, WITH_IDS).kept_ids) == ["b", "c"]
    released.undo("b")
    assert released.check("nice match").label == "fine"
    assert released.undo_import(1) == 3
    assert_learned(released, exported(released), half_life=1000)


def test_it_holds_its_review_queue(released):
    assert [item.id for item in released.queue()] == ["e"]
