import json
from pathlib import Path

import pytest

from streamnb.readers import Options, Reader, find_inputs


@pytest.fixture(scope="session")
def sample():
    lines = Path(__file__).parents[2].joinpath("demos/sample.jsonl").read_text("utf-8")
    return [(row["text"], row["label"]) for row in map(json.loads, lines.splitlines())]


@pytest.fixture
def reader_of(tmp_path, monkeypatch):
    """A reader of (text, label) pairs, in batches so small that labels first appear late."""
    monkeypatch.setattr("streamnb.readers.source.CHUNK_BYTES", 300)

    def reader_of(comments, name="comments.jsonl", **options):
        lines = (json.dumps({"text": text, "label": label}) + "\n" for text, label in comments)
        (tmp_path / name).write_text("".join(lines))
        return Reader(find_inputs([tmp_path / name]), Options(**options))

    return reader_of
