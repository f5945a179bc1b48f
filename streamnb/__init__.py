"""A streaming naive Bayes text classifier."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from streamnb.models import (
        BernoulliNB,
        ComplementNB,
        Explanation,
        ModelFileError,
        MultinomialNB,
        NaiveBayes,
        Part,
        SetOfWordsNB,
        StreamNB,
        from_bytes,
        load,
    )
    from streamnb.moderation import Moderator, Verdict
    from streamnb.text import Tokenizer

__all__ = [
    "BernoulliNB",
    "ComplementNB",
    "Explanation",
    "ModelFileError",
    "Moderator",
    "MultinomialNB",
    "NaiveBayes",
    "Part",
    "SetOfWordsNB",
    "StreamNB",
    "Tokenizer",
    "Verdict",
    "from_bytes",
    "load",
]

_PACKAGES = {"Tokenizer": "text", "Moderator": "moderation", "Verdict": "moderation"}


def __getattr__(name: str) -> Any:
    # Names load on first use, so that no program pays for a layer that it does not call.
    if name == "dask":
        return import_module(f"{__name__}.dask")
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    package = import_module(f"{__name__}.{_PACKAGES.get(name, 'models')}")
    globals()[name] = value = getattr(package, name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
