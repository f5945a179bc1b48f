import re
import runpy
import sys
from pathlib import Path

from streamnb.moderation import Moderator

DEMO = str(Path(__file__).parents[2] / "demos/live_chat.py")


def test_the_replay_catches_most_bad_comments_and_few_clean_ones(capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", [DEMO, "--rate", "0"])
    runpy.run_path(DEMO, run_name="__main__")
    out = capsys.readouterr().out
    rows = re.findall(r"clean +(\d+) +(\d+) +(\d+)", out)
    clean, bad = ([int(count) for count in row] for row in rows)
    assert (sum(clean), sum(bad)) == (226, 149)
    assert clean[0] > 0.8 * sum(clean)
    assert bad[0] < 0.5 * sum(bad)
    assert "375 labels learned, 0 on their way. The model is ready." in out


def test_labels_arrive_late(tmp_path):
    with Moderator.open(tmp_path / "chat.db") as moderator:
        chat = runpy.run_path(DEMO)["Chat"](moderator, delay=2, shown=5)
        steps = chat.replay([(f"comment {n}", "ok") for n in range(4)])
        assert [len(moderator.history()) for _ in steps] == [0, 0, 1, 2, 3, 4]
