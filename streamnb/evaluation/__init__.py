"""Test-then-train: each comment is predicted, then learned, and the predictions are judged."""

from streamnb.evaluation.run import Evaluation, evaluate

__all__ = ["Evaluation", "evaluate"]
