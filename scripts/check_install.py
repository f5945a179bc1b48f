"""Installs streamnb as users do, outside the checkout, and runs its main job each time.

Needs git and the `build` package.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import zipfile
from contextlib import chdir
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
SAMPLE = CHECKOUT / "demos" / "sample.jsonl"

# For each extra, a use that needs it, and the module that it should make importable.
EXTRAS = {
    "parquet": ("streamnb evaluate comments.parquet", "pyarrow.parquet"),
    "postgres": ("streamnb info --store postgresql:///unused", "streamnb.moderation.postgresql"),
    "serve": ("streamnb serve --port 0", "streamnb.server.running"),
    "dask": ("python -c 'import streamnb.dask'", "streamnb.dask"),
}


def run(*command: str | Path, fails: bool = False, **variables: str) -> str:
    """The command's output, once it has ended as expected."""
    done = subprocess.run(
        command,
        env={**os.environ, **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=1200,
    )
    if bool(done.returncode) != fails:
        sys.exit(f"{done.stdout}\n{shlex.join(map(str, command))} gave status {done.returncode}")
    return done.stdout


def require(holds: object, complaint: str) -> None:
    if not holds:
        sys.exit(complaint)


def make_repository() -> Path:
    """A clone of the checkout as it is now, committed or not, without what git ignores."""
    run("git", "init", "--bare", "origin.git")
    git = ["git", "--git-dir=origin.git", f"--work-tree={CHECKOUT}"]
    run(*git, "add", "--all")
    run(*git, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Copy")
    run("git", "clone", "origin.git", "clone")
    return Path("clone").resolve()


def check_without_compiler(repository: Path) -> None:
    output = run(sys.executable, "-m", "build", "--wheel", repository, fails=True, CC="no-such-cc")
    require("no working C compiler was found" in output, output)
    print("no compiler: the message says so")


def check_contents(wheel: Path, repository: Path) -> None:
    tracked = set(run("git", "-C", repository, "ls-files", "streamnb").splitlines())
    with zipfile.ZipFile(wheel) as archive:
        missing = tracked - set(archive.namelist())
    require(not missing, f"the wheel lacks {sorted(missing)}")
    print(f"wheel: holds all {len(tracked)} files, in {wheel.stat().st_size / 1e6:.1f} MB")


def check_main_job(name: str, source: str | Path) -> Path:
    """Returns the folder that has the new environment's programs."""
    run(sys.executable, "-m", "venv", name)
    programs = Path(name, "bin").resolve()
    run(programs / "pip", "install", "--no-compile", "--no-cache-dir", source)
    figures = json.loads(run(programs / "streamnb", "evaluate", SAMPLE, "--json"))
    require(figures["comments"] == len(SAMPLE.read_bytes().splitlines()), f"{name}: {figures}")
    require(figures["macro_f1"] > 0.5, f"{name}: {figures}")
    run(programs / "streamnb", "evaluate", SAMPLE, "--report", f"{name}.html")
    run(programs / "streamnb", "learn", SAMPLE, "--store", f"{name}.db")
    run(programs / "streamnb", "score", SAMPLE, "--store", f"{name}.db")
    print(f"{name}: evaluates, learns and scores")
    return programs


def check_extras(programs: Path) -> None:
    Path("comments.parquet").write_bytes(b"PAR1")
    commands = {}
    for extra, (use, _) in EXTRAS.items():
        program, *arguments = shlex.split(use)
        output = run(programs / program, *arguments, fails=True)
        commands[extra] = output.partition(f"[{extra}] extra with: pip install ")[2]
        require(commands[extra] and "streamnb" not in commands[extra], output)
    for extra, (_, module) in EXTRAS.items():
        run(programs / "pip", "install", "--no-compile", *shlex.split(commands[extra]))
        run(programs / "python", "-c", f"import {module}")
        print(f"{extra}: the error names a command that installs it")


def main() -> None:
    repository = make_repository()
    check_without_compiler(repository)
    run(sys.executable, "-m", "build", "--outdir", "dist", repository)  # the wheel, from the sdist
    (wheel,), (sdist,) = Path("dist").glob("*.whl"), Path("dist").glob("*.tar.gz")
    check_contents(wheel, repository)
    check_extras(check_main_job("from-wheel", wheel))
    check_main_job("from-sdist", sdist)
    check_main_job("from-git", f"git+{repository.as_uri()}")


if __name__ == "__main__":
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        main()
