import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from streamnb.moderation.limits import MAX_LABELS
from streamnb.server import bodies, limits

ANALYZE = "/v1alpha1/comments:analyze"
ERROR_FIELDS = {
    "/v1/check": {"code", "message"},
    ANALYZE: {"code", "message", "status"},
    "/v1/moderations": {"message", "type", "param", "code"},
}


def refusal(response, path="/v1/check"):
    error = response.json()["error"]
    assert error.keys() == ERROR_FIELDS[path]
    return response.status_code, error["message"]


@pytest.mark.parametrize("path", ERROR_FIELDS)
@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b" " * (limits.MAX_BODY_BYTES + 1), 413, "4,194,304 bytes"),
        ([b" " * 2**20] * 5, 413, "4,194,304 bytes"),
        (b'{"x":' + b"[" * 1_000_000, 400, "64 levels"),
        (b"", 400, "not JSON"),
        (b'{"text": "caf\xe9", "input": "caf\xe9"}', 400, "UTF-8"),
        (b"text=hello", 400, "not JSON"),
    ],
    ids=["large", "large in chunks", "deep", "empty", "Latin-1", "a form"],
)
def test_each_api_refuses_a_body_in_its_own_format(shared, path, content, status, cause):
    found, message = refusal(shared.client.post(path, content=content), path)
    assert found == status
    assert cause in message


@pytest.mark.parametrize(
    ("path", "body_of", "limit"),
    [
        ("/v1/check", lambda n: {"text": "é" * n}, limits.MAX_TEXT_LENGTH),
        ("/v1/check", lambda n: {"comments": [{"text": "a" * n}]}, limits.MAX_TEXT_LENGTH),
        ("/v1/check", lambda n: {"comments": ["a"] * n}, limits.MAX_BATCH),
        ("/v1/check", lambda n: {"text": "", "x": json.loads("[" * (n - 1) + "]" * (n - 1))}, 64),
        ("/v1/moderations", lambda n: {"input": "a" * n}, limits.MAX_TEXT_LENGTH),
        ("/v1/moderations", lambda n: {"input": ["a"] * n}, limits.MAX_BATCH),
        (
            ANALYZE,
            lambda n: {
                "comment": {"text": "é" + "a" * (n - 2)},
                "requestedAttributes": {"TOXICITY": {}},
            },
            20_480,
        ),
    ],
)
def test_a_limit_is_exact_and_named(shared, path, body_of, limit):
    assert shared.reader.post(path, json=body_of(limit)).status_code == 200
    status, message = refusal(shared.reader.post(path, json=body_of(limit + 1)), path)
    assert status == 400
    assert str(limit) in message.replace(",", "")


def test_distinct_labels_are_limited(service):
    labels = [{"id": i, "text": "a", "label": f"label {i}"} for i in range(MAX_LABELS + 1)]
    status, message = refusal(service.client.post("/v1/labels", json={"labels": labels}))
    assert (status, f"{MAX_LABELS} distinct labels" in message) == (400, True)


def test_unknown_addresses_and_methods_get_the_apis_format(shared):
    assert refusal(shared.client.get("/v1/nothing"))[0] == 404
    assert refusal(shared.client.post("/v1alpha1/comments:other"), ANALYZE)[0] == 404
    assert refusal(shared.client.get("/v1/moderations"), "/v1/moderations")[0] == 405
    assert shared.client.patch("/v1/labels/a").headers["allow"] == "DELETE, GET, HEAD, PUT"


def test_a_comment_cut_inside_an_emoji_is_checked_and_kept_as_it_is(taught):
    body = rb'{"text": "you stupid idiot \ud83d", "label": "toxic"}'
    assert taught.client.post("/v1/check", content=body).json()["label"] == "toxic"
    assert taught.client.post("/v1/explain", content=body).status_code == 200
    taught.client.put("/v1/labels/cut", content=body)
    (row,) = taught.client.get("/v1/labels/cut").json()["labels"]
    assert row["text"] == "you stupid idiot \ud83d"


def test_a_byte_order_mark_does_no_harm(shared):
    assert shared.reader.post("/v1/check", content=b'\xef\xbb\xbf{"text": "a"}').status_code == 200


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(60, 68), st.text('[]{}"\\a', max_size=8))
def test_brackets_in_strings_do_not_count_as_nesting(depth, noise):
    value = noise * 20
    for level in range(depth):
        value = [noise, value] if level % 2 else {noise: value}
    assert bodies.is_too_deep(json.dumps(value).encode()) == (depth > limits.MAX_NESTING)
