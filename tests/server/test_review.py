from dataclasses import asdict


def test_the_queue_explains_each_comment_and_groups_near_copies(taught):
    raid = [{"id": f"r{i}", "text": f"the stream is for a clown, number {i}"} for i in range(3)]
    taught.hold_everything().client.post("/v1/check", json={"comments": raid})
    (item,) = taught.client.get("/v1/queue").json()["comments"]
    assert {item["id"], *(copy["id"] for copy in item["copies"])} == {"r0", "r1", "r2"}
    assert item["held"]
    tried = taught.client.post("/v1/explain", json={"text": item["text"]}).json()
    assert item["verdict"]["parts"] == tried["parts"] != []


def test_settings_change_only_where_named_and_null_restores(service):
    def patch(**changes):
        return service.client.patch("/v1/settings", json=changes)

    patch(hold=0.3, remove=0.6)
    assert patch(clean="Fine").json() == service.client.get("/v1/settings").json()
    assert service.client.get("/v1/status").json()["hold"] == 0.3
    patch(remove=None)
    expected = {"clean": "fine", "hold": 0.3, "remove": None}
    assert expected.items() <= asdict(service.moderator.settings).items()

    assert "hodl" in patch(hodl=0.1).json()["error"]["message"]
    assert "must not be above" in patch(hold=0.9, remove=0.1).json()["error"]["message"]
    assert expected.items() <= asdict(service.moderator.settings).items()


def test_the_track_record_is_the_moderators(shared):
    outcome = shared.client.get("/v1/outcome?threshold=0.7").json()
    assert outcome == asdict(shared.moderator.outcome(0.7))
    points = shared.client.get("/v1/accuracy?points=2").json()["points"]
    assert points == [asdict(point) for point in shared.moderator.accuracy(2)] != []
