"""Runs the examples in docstrings. pytest's own collector cannot import compiled modules."""

import doctest
import pkgutil
from importlib import import_module

import pytest

import streamnb

MODULES = [
    module.name
    for module in pkgutil.walk_packages(streamnb.__path__, "streamnb.")
    if "._" not in module.name
]


def examples(name):
    return [test for test in doctest.DocTestFinder().find(import_module(name)) if test.examples]


@pytest.mark.parametrize("name", [name for name in MODULES if examples(name)])
def test_examples_hold(name):
    runner = doctest.DocTestRunner()
    assert [test.name for test in examples(name) if runner.run(test).failed] == []


def test_compiled_modules_are_searched():
    assert examples("streamnb.models.stream")
