import stat

import pytest

from streamnb.server import Tokens
from streamnb.server.access import token_kept_in
from streamnb.server.routes import OPERATIONS

# Written out, so that a route cannot lower its own guard unnoticed.
OPEN = {"/healthz", "/openapi.json", "/$discovery/rest"}
SCORING = {"/v1/check", "/v1/explain", "/v1/moderations", "/v1alpha1/comments:analyze", "/metrics"}


@pytest.mark.parametrize(("method", "path"), [(each.method, each.path) for each in OPERATIONS])
def test_each_route_admits_only_whom_it_should(shared, method, path):
    address = path.replace("{id}", "ok-00")
    wrong = {"authorization": f"Bearer {shared.token}x"}
    for headers in ({}, wrong, {"authorization": "Bearer"}):
        status = shared.stranger.request(method, address, headers=headers).status_code
        assert status == (200 if path in OPEN else 401)
    assert (shared.reader.request(method, address).status_code != 403) == (path in OPEN | SCORING)


def test_the_read_tokens_calls_store_nothing(service):
    analyze = {"comment": {"text": "three"}, "requestedAttributes": {"TOXICITY": {}}}
    for path, body in [
        ("/v1/check", {"text": "one", "store": True}),
        ("/v1/check", {"comments": [{"text": "two", "store": True}]}),
        ("/v1alpha1/comments:analyze", analyze),
    ]:
        assert service.reader.post(path, json=body).status_code == 200
    assert service.queued() == {}


def test_only_perspectives_routes_take_the_token_in_the_address(shared):
    response = shared.stranger.get("/v1/labels", params={"key": shared.token})
    assert response.status_code == 401


def test_another_site_is_granted_nothing(shared):
    origin = {"origin": "https://example.org", "access-control-request-method": "PUT"}
    for method, path in [("OPTIONS", "/v1/labels/a"), ("GET", "/v1/labels"), ("GET", "/")]:
        headers = shared.client.request(method, path, headers=origin).headers
        assert not [name for name in headers if name.startswith(("access-control", "set-cookie"))]
    assert "frame-ancestors 'none'" in shared.stranger.get("/").headers["content-security-policy"]
    assert shared.client.get("/v1/labels").headers["cache-control"] == "no-store"


def test_a_made_token_is_private_and_lasts(tmp_path):
    path = tmp_path / "a.token"
    token = token_kept_in(path)
    assert len(token) >= 32
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert token_kept_in(path) == token != token_kept_in(tmp_path / "b.token")


@pytest.mark.parametrize(("tokens", "cause"), [(("", "b"), "empty"), (("a", "a"), "must differ")])
def test_tokens_that_would_guard_nothing_are_refused(tokens, cause):
    with pytest.raises(ValueError, match=cause):
        Tokens(*tokens)
