"""Scores for clients that see no action, and so must find it in the score.

A score is 0 until the model is ready, and 0 or 1 where a person has labelled that very text.
"""

from streamnb.moderation import Verdict


def overall_score(verdict: Verdict) -> float:
    if verdict.by_person:
        return float(verdict.action != "allow")
    return verdict.score if verdict.ready else 0.0


def label_score(verdict: Verdict, label: str) -> float:
    if verdict.by_person:
        return float(verdict.label == label)
    return verdict.probabilities.get(label, 0.0) if verdict.ready else 0.0
