"""The harnesses in fuzz/ still fit the code that they drive."""

import pytest

import streamnb
from fuzz import model_file, readers, tokenizer


@pytest.mark.parametrize("harness", [model_file, readers, tokenizer], ids=lambda m: m.__name__)
def test_seeds_pass_whole_and_cut_short(harness):
    for seed in harness.seeds():
        for size in 0, len(seed) // 2, len(seed):
            harness.check(seed[:size])


def test_sealed_model_files_get_past_the_checksum():
    models = [streamnb.from_bytes(model_file.sealed(seed)) for seed in model_file.seeds()]
    assert len(set(map(type, models))) == 5
