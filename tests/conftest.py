"""Stores for the tests of every layer."""

import os
from importlib.util import find_spec

import pytest

from tests.postgres_server import PostgresServer, find_binaries


@pytest.fixture(scope="session")
def postgres_server():
    binaries = find_binaries()
    if binaries is None or find_spec("psycopg") is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("needs psycopg and PostgreSQL's server (on Debian: apt-get install postgresql)")
    with PostgresServer(binaries) as server:
        yield server


@pytest.fixture
def postgres_url(postgres_server):
    """An empty database. The server is running, even if an earlier test killed it."""
    postgres_server.start()
    return postgres_server.emptied_database()


@pytest.fixture(params=["sqlite", "postgresql"])
def any_store(request, tmp_path):
    """Where a store may be made: runs the test once on each kind of database."""
    if request.param == "sqlite":
        return str(tmp_path / "store.db")
    return request.getfixturevalue("postgres_url")
