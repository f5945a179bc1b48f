"""Drives one harness with atheris; `fuzz/run` starts it on a sanitised build.

A harness is a module with `seeds()`, some valid inputs, and `check(data)`, which raises on a fault.
"""

import sys
from importlib import import_module
from pathlib import Path

import atheris

name, folder, *options = sys.argv[1:]
corpus = Path(folder, name)
corpus.mkdir(parents=True, exist_ok=True)

with atheris.instrument_imports(include=["streamnb"]):
    harness = import_module(name)
    for number, seed in enumerate(harness.seeds()):
        harness.check(seed)  # This also imports, and so instruments, what streamnb loads late.
        (corpus / f"seed-{number}").write_bytes(seed)

# libFuzzer replays the files that it is given, and explores from a folder.
replaying = any(not option.startswith("-") for option in options)
inputs = [] if replaying else [str(corpus)]
atheris.Setup([name, f"-artifact_prefix={corpus}-", *options, *inputs], harness.check)
atheris.Fuzz()
