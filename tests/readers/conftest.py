import pytest

from streamnb.readers import Options, Reader, find_inputs


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Writes text or bytes to a file in the working folder, and returns its name."""
    monkeypatch.chdir(tmp_path)

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return save


@pytest.fixture
def read():
    """(id, text, label) for each comment; (id, text) with `labelled=False`."""

    def read(*arguments, **options):
        reader = Reader(find_inputs(arguments), Options(**options))
        columns = ([b.ids, b.texts, b.labels] if b.labels else [b.ids, b.texts] for b in reader)
        return [row for each in columns for row in zip(*each, strict=True)]

    return read


@pytest.fixture
def small_chunks(monkeypatch):
    """Makes small files cross many block boundaries."""
    monkeypatch.setattr("streamnb.readers.source.CHUNK_BYTES", 256)
