"""Imports run one way: each part of the package uses only itself and the layers before it."""

import ast
import re
from pathlib import Path

import pytest

LAYERS = [
    ["extras", "text"],
    ["counts"],
    ["models"],
    ["moderation"],
    ["__init__"],  # the public names
    ["readers"],
    ["evaluation"],
    ["dask", "server"],
    ["cli"],
    ["__main__"],
]
RANKS = {part: rank for rank, layer in enumerate(LAYERS) for part in layer}
PACKAGE = Path(__file__).parents[1] / "streamnb"


def imported_names(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports must be absolute"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def parts_used(source, suffix):
    if suffix == ".pxd":
        lines = re.findall(r"^(?:from \S+ )?cimport (?:\([^)]*\)|.*)", source, re.MULTILINE)
        source = "\n".join(lines).replace("cimport", "import")
    paths = (name.removeprefix("cython.cimports.").split(".") for name in imported_names(source))
    return {
        path[1] if path[1:] and path[1] in RANKS else "__init__"
        for path in paths
        if path[0] == "streamnb"
    }


def test_no_file_imports_from_a_later_layer():
    files = [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.pxd")]
    owners = {path: Path(path.relative_to(PACKAGE).parts[0]).stem for path in files}
    assert set(owners.values()) == set(RANKS)
    assert not [
        f"{path} imports {used}"
        for path, owner in owners.items()
        for used in parts_used(path.read_text(encoding="utf-8"), path.suffix) - {owner}
        if RANKS[used] >= RANKS[owner]
    ]


@pytest.mark.parametrize(
    ("source", "suffix", "part"),
    [
        ("import streamnb.cli.app", ".py", "cli"),
        ("def late():\n    from streamnb import models", ".py", "models"),
        ("from streamnb import Moderator", ".py", "__init__"),
        ("from cython.cimports.streamnb.counts.document import Document", ".py", "counts"),
        ("from streamnb.text.tokens cimport (\n    Span,\n)\ncdef int n", ".pxd", "text"),
        ("cimport cython\ncimport streamnb.models.kernel", ".pxd", "models"),
    ],
)
def test_every_form_of_import_is_seen(source, suffix, part):
    assert parts_used(source, suffix) == {part}
