import openai
import pytest
from openai.types import ModerationCreateResponse


def moderate(service, input, key=None):
    key = key or service.token
    with openai.OpenAI(base_url=f"{service.url}/v1", api_key=key, max_retries=0) as client:
        return client.moderations.create(input=input, model="omni-moderation-latest").results


def test_each_string_gets_a_result(shared):
    texts = ["thanks, I loved the video", "you useless stupid fool", "free casino followers"]
    results = moderate(shared, texts, shared.read_token)
    assert [result.flagged for result in results] == [False, True, True]
    named = [[name for name, on in result.categories if on] for result in results]
    assert named == [[], ["toxic"], ["spam"]]
    expected = shared.moderator.check(texts[2]).probabilities["spam"]
    assert results[2].category_scores.spam == pytest.approx(expected)
    assert moderate(shared, texts[1]) == results[1:2]


def test_the_answer_satisfies_the_clients_own_types(shared):
    answer = shared.client.post("/v1/moderations", json={"input": "you fool"}).json()
    (result,) = ModerationCreateResponse.model_validate(answer, strict=True).results
    assert (result.category_scores.hate, result.category_applied_input_types.hate) == (0, [])


def test_a_label_fills_openais_category_of_that_name(service):
    service.moderator.label("c1", "a threat", "harassment/threatening")
    service.moderator.label("c2", "a kindness", "ok")
    known, unknown = moderate(service, ["a threat", "another threat"])
    assert known.flagged
    assert known.categories.harassment_threatening
    assert known.category_scores.harassment_threatening == 1
    assert (unknown.flagged, unknown.category_scores.harassment_threatening) == (False, 0)
    assert service.queued() == {}


def test_typed_parts_are_one_comment(shared):
    parts = [{"type": "text", "text": "you useless"}, {"type": "text", "text": "stupid fool"}]
    assert moderate(shared, parts) == moderate(shared, "you useless\nstupid fool")


def test_errors_reach_the_client_as_its_own(shared):
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    with pytest.raises(openai.BadRequestError, match="images cannot be checked"):
        moderate(shared, [{"type": "text", "text": "a"}, image])
    with pytest.raises(openai.BadRequestError, match="not both"):
        moderate(shared, [{"type": "text", "text": "a"}, "b"])
    with pytest.raises(openai.AuthenticationError) as refused:
        moderate(shared, "a", "wrong")
    assert refused.value.code == "invalid_api_key"
