"""A model file is refused, or gives a model that works.

An input is a header, a line feed and the arrays. It is sealed here, to get past the checksum.
"""

import hashlib
import math
from contextlib import suppress

import numpy as np

import streamnb
from streamnb.models.loading import MODELS
from streamnb.models.model_file import FORMAT, MAGIC, PREFIX

DOCUMENTS = ["free cash", {"cash": 2, (1, b"a"): 1}, "hi"]
LABELS = ["spam", 1, np.int8(2)]


def seeds() -> list[bytes]:
    found = []
    for kind in MODELS.values():
        for size, settings in (0, {}), (2, {}), (3, {"half_life": 9, "max_features": 9}):
            model = kind(**settings)
            model.learn_many(DOCUMENTS[:size], LABELS[:size])
            file = model.to_bytes()
            end = PREFIX.size + PREFIX.unpack_from(file)[-1]
            found.append(file[PREFIX.size : end] + b"\n" + file[end:])
    return found


def sealed(data: bytes) -> bytes:
    header, _, arrays = data.partition(b"\n")
    body = header + arrays
    return PREFIX.pack(MAGIC, FORMAT, hashlib.sha256(body).digest(), len(header)) + body


def check(data: bytes) -> None:
    try:
        model = streamnb.from_bytes(sealed(data))
    except streamnb.ModelFileError:
        return
    model.on = None
    model.top_features()
    for document, label in zip(DOCUMENTS * 2, [*LABELS, *LABELS[::-1]], strict=True):
        field = model.tokenizer and model.tokenizer.on
        x = document if field is None else {field: document}
        if probabilities := model.predict_proba_one(x):
            assert math.isclose(sum(probabilities.values()), 1), probabilities
            model.explain_one(x)
        if hasattr(model, "unlearn_one"):
            with suppress(ValueError):
                model.unlearn_one(x, label)
        model.learn_one(x, label)
    model.merge(streamnb.from_bytes(model.to_bytes()))
