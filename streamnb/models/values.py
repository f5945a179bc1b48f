"""Labels and keys as JSON, keeping their types."""

import re
from typing import Any

import numpy as np

NUMPY_KINDS = "biufUSmM"
# NumPy reads a whole language of types, so a file is held to those that `encode` writes.
is_scalar_type = re.compile(rf"[<>|][{NUMPY_KINDS}]\d+(\[([1-9]\d*)?[A-Za-z]+\])?").fullmatch
BY_ORDER = {"<": "utf-32-le", ">": "utf-32-be"}


def encode(value: Any, what: str) -> Any:
    if type(value) in (str, bool, int, float):
        return value
    if type(value) is tuple:
        return [encode(item, what) for item in value]
    if type(value) is bytes:
        return {"bytes": value.hex()}
    if isinstance(value, np.generic) and value.dtype.kind in NUMPY_KINDS:
        array = np.array(value)
        return {"numpy": array.dtype.str, "bytes": array.tobytes().hex()}
    raise TypeError(
        f"cannot save the {what} {value!r}, a {type(value).__name__}: only str, bytes, int, "
        "float, bool, NumPy scalars and tuples of these can be saved"
    )


def decode(data: Any) -> Any:
    if isinstance(data, list):
        return tuple(map(decode, data))
    if not isinstance(data, dict):
        return data
    raw = bytes.fromhex(data["bytes"])
    if "numpy" not in data:
        return raw
    if not is_scalar_type(data["numpy"]):
        raise ValueError(f"it holds a value of the type {data['numpy']!r}")
    if data["numpy"][1] == "U":  # NumPy does not check that these are code points.
        return np.str_(raw.decode(BY_ORDER[data["numpy"][0]], "surrogatepass").rstrip("\0"))
    return np.frombuffer(raw, data["numpy"])[0]
