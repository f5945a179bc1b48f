import pytest

from streamnb.moderation import Moderator, follower


@pytest.fixture
def moderator(any_store):
    with Moderator.open(any_store) as opened:
        yield opened


@pytest.fixture
def local(tmp_path):
    """A moderator on SQLite alone, for what does not depend on the database."""
    with Moderator.open(tmp_path / "local.db") as opened:
        yield opened


@pytest.fixture
def small_steps(monkeypatch):
    """Checkpoints and snapshots after a handful of labels, as a large store has after many."""
    monkeypatch.setattr(follower, "LAG", 3)
    monkeypatch.setattr(follower, "SNAPSHOT_LABELS", 4)
