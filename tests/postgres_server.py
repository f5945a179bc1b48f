"""A throw-away PostgreSQL server on loopback, run from the installed binaries."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

USER, PASSWORD = "streamnb", "s3cret-of-the-tests"


def find_binaries():
    """The folder that holds `initdb` and `postgres`, or None."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = shutil.which("initdb") or (debian and debian[-1])
    return Path(found).resolve().parent if found else None


class PostgresServer:
    def __init__(self, binaries, fsync=False):
        """Only a power cut needs `fsync`: what a killed process wrote is not lost."""
        self._binaries, self._fsync = binaries, fsync
        self._folder = Path(tempfile.mkdtemp(prefix="streamnb-postgres-"))
        self._numbers = count()
        self._process = None
        # PostgreSQL refuses to run as root.
        self._account = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
        (self._folder / "password").write_text(PASSWORD)
        if self._account:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, "nobody")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def __enter__(self):
        options = f"-U {USER} --pwfile password -A password -E UTF8 --no-locale --no-sync"
        if self._run("initdb", *options.split()).wait():
            raise RuntimeError((self._folder / "log").read_text())
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()
        shutil.rmtree(self._folder)

    def url(self, database="postgres"):
        return f"postgresql://{USER}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def connect(self, url=None):
        import psycopg

        return psycopg.connect(url or self.url(), autocommit=True)

    def new_database(self):
        """The URL of an empty database."""
        name = f"store{next(self._numbers)}"
        with self.connect() as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def emptied_database(self):
        """The same URL at each call, which is far quicker than a new database."""
        with self.connect() as connection:
            connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        return self.url()

    def start(self):
        """Returns once the server answers. Does nothing if it is running."""
        import psycopg

        if self._process is None:
            options = ["-h127.0.0.1", f"-p{self.port}", "-k", "", f"--fsync={self._fsync}"]
            self._process = self._run("postgres", *options)
        while self._process.poll() is None:
            with suppress(psycopg.OperationalError), self.connect():
                return
            time.sleep(0.05)
        raise RuntimeError((self._folder / "log").read_text()[-2000:])

    def kill(self):
        """Stops every process of the server at once, with nothing saved, as a crash would."""
        if self._process is not None:
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait()
            self._process = None

    @contextmanager
    def freeze(self):
        """Meanwhile the server keeps its connections open, and answers nothing."""
        with self.connect() as connection:
            others = "SELECT pid FROM pg_stat_activity WHERE pid != pg_backend_pid()"
            pids = [self._process.pid, *(pid for (pid,) in connection.execute(others))]
        _signal(pids, signal.SIGSTOP)
        try:
            yield
        finally:
            _signal(pids, signal.SIGCONT)

    def _run(self, program, *arguments):
        with (self._folder / "log").open("a") as log:
            command = [self._binaries / program, "-D", "data", *arguments]
            return subprocess.Popen(
                command, cwd=self._folder, stdout=log, stderr=log, **self._account
            )


def _signal(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)
