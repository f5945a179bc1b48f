from urllib.parse import quote

import pytest


def put(service, id, label, text="some text"):
    return service.client.put(f"/v1/labels/{id}", json={"text": text, "label": label})


def live(service):
    return {row["id"]: row["label"] for row in service.moderator.export()}


def test_label_relabel_undo_and_forget(service):
    client = service.client
    assert put(service, "c1", "Spam").json() == {"changed": 1}
    assert put(service, "c1", "spam").json() == {"changed": 0}
    assert put(service, "c1", "ok").json() == {"changed": 1}
    history = client.get("/v1/labels/c1").json()["labels"]
    assert [(row["label"], row["live"]) for row in history] == [("ok", True), ("spam", False)]

    assert client.post("/v1/labels/c1/undo").json() == {"changed": 1}
    assert live(service) == {"c1": "spam"}
    assert client.post("/v1/check", json={"text": "some text"}).json()["action"] == "remove"

    assert client.delete("/v1/labels/c1").json() == {"changed": 1}
    assert live(service) == {}
    assert client.post("/v1/labels/c1/undo").status_code == 404
    assert client.delete("/v1/labels/c1").status_code == 404
    assert client.get("/v1/labels/c1").status_code == 404


def test_after_undo_and_sync_scores_are_exactly_as_before(taught):
    def score():
        return taught.client.post("/v1/check", json={"text": "what a lovely clown"}).json()["score"]

    before = score()
    put(taught, "c1", "toxic", "lovely clown")
    assert score() != before
    taught.client.post("/v1/labels/c1/undo")
    assert taught.client.post("/v1/sync").status_code == 200
    assert score() == before


def test_forgotten_text_has_left_the_disk_after_sync(service, tmp_path):
    def on_disk():
        return any(b"my home address" in file.read_bytes() for file in tmp_path.iterdir())

    put(service, "c1", "ok", "my home address")
    assert on_disk()
    service.client.delete("/v1/labels/c1")
    service.client.post("/v1/sync")
    assert not on_disk()


def test_any_id_fits_in_the_address(service):
    for id in ["t1/c2", "a/undo", "undo", "50%2F ?#&", "评论:7", "https://example.org/c/1"]:
        address = quote(id, safe="")
        put(service, address, "spam")
        assert live(service) == {id: "spam"}
        service.client.post(f"/v1/labels/{address}/undo")
        assert live(service) == {}


def test_slashes_may_come_unescaped_but_name_no_action_when_escaped(service):
    put(service, "t1/c2", "spam")
    assert service.client.post("/v1/labels/t1/c2%2Fundo").status_code == 405
    assert put(service, "t1/c2/undo", "ok").status_code == 405
    assert live(service) == {"t1/c2": "spam"}


def test_a_faulty_id_is_not_taken_for_another(service):
    put(service, "a", "spam")
    assert put(service, "caf%E9", "ok").status_code == 400
    assert service.client.delete("/v1/labels/a%0A").status_code == 400
    assert live(service) == {"a": "spam"}


def test_a_batch_is_labelled_whole_or_not_at_all(service):
    labels = [{"id": i, "text": f"text {i}", "label": "spam"} for i in range(3)]
    spoiled = [*labels, {"id": 3, "text": "x", "label": " "}]
    assert service.client.post("/v1/labels", json={"labels": spoiled}).status_code == 400
    assert live(service) == {}
    assert service.client.post("/v1/labels", json={"labels": labels}).json() == {"changed": 3}
    assert service.client.post("/v1/undo", json={"ids": [0, "2", "x"]}).json() == {"changed": 2}
    assert live(service) == {"1": "spam"}


def test_history_comes_in_pages_newest_first(shared):
    first = shared.client.get("/v1/labels?limit=50").json()["labels"]
    rest = shared.client.get(f"/v1/labels?before={first[-1]['position']}").json()["labels"]
    exported = [row["id"] for row in shared.moderator.export()]
    assert (len(first), [row["id"] for row in first + rest]) == (50, exported[::-1])


@pytest.mark.parametrize("query", ["limit=0", "limit=many", f"before={10**30}"])
def test_a_wrong_query_is_refused(shared, query):
    response = shared.client.get(f"/v1/labels?{query}")
    assert response.status_code == 400
    assert query.partition("=")[0] in response.json()["error"]["message"]
