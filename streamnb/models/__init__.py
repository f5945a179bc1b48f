"""The five classifiers, their explanations and their file."""

from streamnb.models.base import NaiveBayes
from streamnb.models.bernoulli import BernoulliNB
from streamnb.models.complement import ComplementNB
from streamnb.models.explanation import Explanation, Part
from streamnb.models.loading import from_bytes, load
from streamnb.models.model_file import ModelFileError
from streamnb.models.multinomial import MultinomialNB
from streamnb.models.set_of_words import SetOfWordsNB
from streamnb.models.stream import StreamNB

__all__ = [
    "BernoulliNB",
    "ComplementNB",
    "Explanation",
    "ModelFileError",
    "MultinomialNB",
    "NaiveBayes",
    "Part",
    "SetOfWordsNB",
    "StreamNB",
    "from_bytes",
    "load",
]
