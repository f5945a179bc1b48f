import pytest

from streamnb.text import Tokenizer


@pytest.fixture(scope="session")
def words():
    """A text's features of the word family: tokens, other readings and signals."""
    extractor = Tokenizer(pairs=False, pieces=False).extractor()
    return lambda text: [name for name, _, _ in extractor.features(text)]


@pytest.fixture(scope="session")
def names():
    """The set of all a text's features."""
    tokenizer = Tokenizer()
    return lambda text: set(tokenizer.transform_one(text))
