import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from prometheus_client.parser import text_string_to_metric_families

from streamnb.server import endpoint


def test_health_needs_no_token(shared):
    health = shared.stranger.get("/healthz").json()
    assert health.pop("lag_seconds") >= 0
    assert health == {"status": "ok", "store": "up", "ready": True, "position": 75}


def test_metrics_count_verdicts_and_requests(taught):
    taught.client.post("/v1/check", json={"text": "shut up you idiot"})
    taught.client.post("/v1/check", json={"comments": ["thanks for the stream"] * 2})
    taught.stranger.post("/v1/check")
    taught.stranger.get("/anything/at/all")
    samples = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(taught.reader.get("/metrics").text)
        for sample in family.samples
    }
    assert samples.items() >= {
        (("streamnb_verdicts_total", "remove"), 1),
        (("streamnb_verdicts_total", "allow"), 2),
        (("streamnb_request_seconds_count", "check", "200"), 2),
        (("streamnb_request_seconds_count", "check", "401"), 1),
        (("streamnb_request_seconds_count", "unknown", "404"), 1),
        (("streamnb_labels",), 75),
        (("streamnb_store_up",), 1),
    }


def test_checks_answer_while_labels_wait_for_a_locked_store(taught, tmp_path, monkeypatch):
    def label(id):
        return taught.client.put(f"/v1/labels/{id}", json={"text": "a", "label": "ok"})

    monkeypatch.setattr(endpoint, "STORE_PATIENCE", 0.5)
    with closing(sqlite3.connect(tmp_path / "store.db")) as other, ThreadPoolExecutor(12) as pool:
        other.execute("BEGIN IMMEDIATE")
        refused = list(pool.map(label, range(12)))
        large = {"comments": ["thanks for the stream" * 10] * 1000}
        assert taught.client.post("/v1/check", json=large).status_code == 200
    assert {(each.status_code, each.headers["retry-after"]) for each in refused} == {(503, "1")}

    monkeypatch.undo()
    unchanged = [id for id, each in enumerate(refused) if "nothing was changed" in each.text]
    assert unchanged
    assert all(label(id).json() == {"changed": 1} for id in unchanged)


def test_with_the_database_down_checks_answer_and_labels_get_503(
    serving, postgres_server, postgres_url, eventually
):
    def health():
        return service.stranger.get("/healthz").raise_for_status().json()

    label = {"text": "a", "label": "ok"}
    suggestion = {"comment": label, "attributeScores": {"TOXICITY": {"summaryScore": {}}}}
    with serving(postgres_url) as service:
        client = service.teach().client
        verdict = client.post("/v1/check", json={"text": "you stupid fool"}).json()
        postgres_server.kill()
        eventually(lambda: health()["store"] == "down" and health()["lag_seconds"] > 0.5)
        assert health()["status"] == "degraded"
        assert "\nstreamnb_store_up 0.0\n" in client.get("/metrics").text
        assert client.post("/v1/check", json={"text": "you stupid fool"}).json() == verdict
        refused = client.put("/v1/labels/c1", json=label)
        assert refused.status_code == 503
        assert "postgresql://" in refused.json()["error"]["message"]
        refused = client.post("/v1alpha1/comments:suggestscore", json=suggestion)
        assert refused.json()["error"]["status"] == "UNAVAILABLE"

        postgres_server.start()
        eventually(lambda: health()["status"] == "ok")
        assert client.put("/v1/labels/c1", json=label).json() == {"changed": 1}
