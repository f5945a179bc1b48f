"""The model to evaluate: a new one by its name, or a saved one to go on from."""

import os
from typing import Any

import streamnb
from streamnb.models.loading import MODELS
from streamnb.moderation import InvalidInput, normalise_label


def make_model(choice: str) -> Any:
    for name, kind in MODELS.items():
        if _spelling(choice) == _spelling(name):
            return kind()
    if not os.path.isfile(choice):
        raise InvalidInput(f"{choice!r} is neither a saved model nor one of {', '.join(MODELS)}")
    try:
        model = streamnb.load(choice)
    except streamnb.ModelFileError as error:
        raise InvalidInput(str(error)) from None
    if model.on is not None:
        raise InvalidInput(f"{choice} reads records (on={model.on!r}), not plain comments")
    for label in model.classes:
        if not isinstance(label, str) or label != normalise_label(label):
            raise InvalidInput(
                f"{choice} has the label {label!r}, which no file can match: "
                "labels are read as lower-case text"
            )
    return model


def _spelling(name: str) -> str:
    return "".join(filter(str.isalpha, name.lower())).removesuffix("nb")
