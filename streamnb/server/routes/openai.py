"""OpenAI's moderation API."""

import secrets
from typing import Annotated

from msgspec import Struct

from streamnb.moderation import Verdict
from streamnb.server.access import Role
from streamnb.server.errors import Refusal
from streamnb.server.limits import BATCH, MAX_TEXT_LENGTH, Text
from streamnb.server.operations import Call, Operations

# Clients' types require these. Each stays at 0 until comments are labelled with its name.
OPENAI_CATEGORIES = (
    "harassment",
    "harassment/threatening",
    "hate",
    "hate/threatening",
    "illicit",
    "illicit/violent",
    "self-harm",
    "self-harm/instructions",
    "self-harm/intent",
    "sexual",
    "sexual/minors",
    "violence",
    "violence/graphic",
)
UNSCORED = dict.fromkeys(OPENAI_CATEGORIES, 0.0)
# An empty list is how OpenAI marks a category that it did not assess.
UNASSESSED: dict[str, list[str]] = {name: [] for name in OPENAI_CATEGORIES}

operations = Operations()


class TextInput(Struct, tag="text"):
    text: Text


class ImageInput(Struct, tag="image_url"):
    """Always refused: only text can be checked."""


class ModerationRequest(Struct):
    input: Text | Annotated[list[Text | TextInput | ImageInput], BATCH]
    model: str | None = None

    @property
    def is_costly(self) -> bool:
        """Results are long, however short their comments."""
        return isinstance(self.input, list) and len(self.input) > 50


class Moderation(Struct):
    flagged: bool
    categories: dict[str, bool]
    category_scores: dict[str, float]
    category_applied_input_types: dict[str, list[str]]


class ModerationResponse(Struct):
    id: str
    model: str
    results: list[Moderation]


@operations.add("POST", "/v1/moderations", Role.READER)
def moderations(call: Call, body: ModerationRequest) -> ModerationResponse:
    """Check comments, as OpenAI does. Nothing is stored.

    `flagged` means that the action is not `allow`. Each label but the clean one is a category.
    """
    # Most calls bring one comment, and every verdict is read in full: a batch would be slower.
    verdicts = [call.moderator.check(text, store=False) for text in _texts(body)]
    for verdict in verdicts:
        call.metrics.actions[verdict.action] += 1
    clean = call.moderator.settings.clean
    results = [_result(verdict, clean) for verdict in verdicts]
    return ModerationResponse(f"modr-{secrets.token_hex(12)}", "streamnb", results)


def _texts(body: ModerationRequest) -> list[str]:
    """Each string is a comment, whereas typed parts make up one between them."""
    if isinstance(body.input, str):
        return [body.input]
    strings = [each for each in body.input if isinstance(each, str)]
    if len(strings) == len(body.input):
        return strings
    parts = [each.text for each in body.input if isinstance(each, TextInput)]
    if len(parts) + len(strings) < len(body.input):
        raise Refusal(400, "images cannot be checked here, only text")
    if strings:
        raise Refusal(400, "`input` must hold either strings or typed parts, not both")
    if sum(map(len, parts)) > MAX_TEXT_LENGTH:
        raise Refusal(400, f"the parts of `input` may have {MAX_TEXT_LENGTH:,} characters in all")
    return ["\n".join(parts)]


def _result(verdict: Verdict, clean: str) -> Moderation:
    learned = {name: verdict.bare_score(name) for name in verdict.probabilities if name != clean}
    scores = UNSCORED | learned
    categories = dict.fromkeys(scores, False)
    flagged = verdict.action != "allow"
    if flagged and learned:
        categories[max(learned, key=learned.__getitem__)] = True
    applied = UNASSESSED | {name: ["text"] for name in learned}
    return Moderation(flagged, categories, scores, applied)
