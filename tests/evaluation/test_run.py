import numpy as np
import pytest
from sklearn import metrics

import streamnb
from streamnb.evaluation import evaluate
from streamnb.moderation import InvalidInput


def one_at_a_time(model, comments):
    """The labels, guesses and probabilities of every comment but the first."""
    rows = []
    for text, label in comments:
        rows.append((label, model.predict_one(text), model.predict_proba_one(text)))
        model.learn_one(text, label)
    return zip(*rows[1:], strict=True)


def calibration_error(stated, came_true):
    stated, came_true = np.array(stated), np.array(came_true)
    bins = np.minimum(stated * 10 + 1e-11, 9).astype(int)
    return sum(abs((stated - came_true)[bins == n].sum()) for n in range(10)) / len(stated)


def two_labels(comments):
    return [(text, "ok" if label == "ok" else "bad") for text, label in comments]


@pytest.mark.parametrize("name", ["StreamNB", "SetOfWordsNB", "MultinomialNB"])
def test_the_figures_are_those_of_a_plain_loop(sample, reader_of, name):
    comments = [*sample, ("a late label", "ad"), ("a late label again", "ad")]
    truth, guesses, answers = one_at_a_time(getattr(streamnb, name)(), comments)
    figures = evaluate(reader_of(comments), name).figures()

    assert (figures["model"], figures["comments"]) == (name, len(comments))
    assert figures["accuracy"] == pytest.approx(metrics.accuracy_score(truth, guesses))
    assert figures["macro_f1"] == pytest.approx(metrics.f1_score(truth, guesses, average="macro"))
    by_class = metrics.precision_recall_fscore_support(truth, guesses, zero_division=0)
    for key, expected in zip(("precision", "recall", "f1"), by_class, strict=False):
        assert [row[key] for row in figures["classes"].values()] == pytest.approx(expected)
    given = [max(answer.get(label, 0), 1e-6) for answer, label in zip(answers, truth, strict=True)]
    assert figures["log_loss"] == pytest.approx(-np.log(given).mean())
    confidence = [max(answer.values()) for answer in answers]
    expected = calibration_error(confidence, np.equal(truth, guesses))
    assert figures["calibration_error"] == pytest.approx(expected)


@pytest.mark.parametrize(("clean", "subject"), [("ok", "bad"), ("bad", "ok"), ("neither", "ok")])
def test_two_labels_are_calibrated_on_one_of_them(sample, reader_of, clean, subject):
    truth, _, answers = one_at_a_time(streamnb.StreamNB(), two_labels(sample))
    stated = [each.get(subject, 0) for each in answers]
    evaluation = evaluate(reader_of(two_labels(sample), clean=clean))
    assert evaluation.tally.calibration[0] == subject
    expected = calibration_error(stated, np.equal(truth, subject))
    assert evaluation.figures()["calibration_error"] == pytest.approx(expected)


def test_thresholds_cut_the_score(sample, reader_of):
    truth, _, answers = one_at_a_time(streamnb.StreamNB(), sample)
    flagged = [1 - each.get("ok", 0) >= 0.7 for each in answers]
    bad = np.not_equal(truth, "ok")
    thresholds, precision, recall = evaluate(reader_of(sample)).tally.score.by_threshold()
    assert thresholds[70] == 0.7
    assert precision[70] == pytest.approx(metrics.precision_score(bad, flagged))
    assert recall[70] == pytest.approx(metrics.recall_score(bad, flagged))


def test_the_curve_keeps_its_size_and_its_sums(sample, reader_of):
    comments = sample * 10
    truth, guesses, _ = one_at_a_time(streamnb.StreamNB(), comments)
    evaluation = evaluate(reader_of(comments), details=True)
    right = np.equal(truth, guesses)[:3700].reshape(-1, 100).mean(axis=1)
    assert [each.accuracy for each in evaluation.curve.windows()] == pytest.approx(right)
    assert evaluation.curve.so_far()[-1].macro_f1 == evaluation.figures()["macro_f1"]


def test_the_worst_mistakes_are_the_surest(sample, reader_of):
    rows = zip(sample[1:], *one_at_a_time(streamnb.StreamNB(), sample), strict=True)
    wrong = [(p[guess], text) for (text, _), y, guess, p in rows if y != guess and y in p]
    worst = evaluate(reader_of(sample), details=True).mistakes.worst
    assert [each.text for each in worst] == [text for _, text in sorted(wrong, reverse=True)[:20]]


def test_a_file_sorted_by_label_is_shuffled(sample, reader_of):
    reader = reader_of(sorted(sample, key=lambda comment: comment[1]))
    evaluation = evaluate(reader)
    assert evaluation.shuffled
    assert evaluation.figures()["comments"] == len(sample)
    assert evaluation.figures()["macro_f1"] == evaluate(reader, shuffle=True).figures()["macro_f1"]
    assert "sorted by label" not in evaluation.notes()[0]
    assert "sorted by label" in evaluate(reader, shuffle=False).notes()[0]
    assert not evaluate(reader_of(sample)).shuffled


def test_a_saved_model_goes_on_learning(sample, reader_of, tmp_path):
    model = streamnb.StreamNB()
    model.learn_many(*map(list, zip(*sample[:300], strict=True)))
    model.save(tmp_path / "model")
    rest = [comment for comment in sample[300:] if comment[1] != "spam"]
    right = []
    for text, label in rest:
        right.append(model.predict_one(text) == label)
        model.learn_one(text, label)
    figures = evaluate(reader_of(rest), str(tmp_path / "model")).figures()
    assert figures["accuracy"] == pytest.approx(np.mean(right))


def test_a_saved_model_whose_labels_no_file_can_match(sample, reader_of, tmp_path):
    model = streamnb.StreamNB()
    model.learn_one("hello", 1)
    model.save(tmp_path / "model")
    with pytest.raises(InvalidInput, match="has the label 1"):
        evaluate(reader_of(sample), str(tmp_path / "model"))


@pytest.mark.parametrize("comments", [[], [("hi", "ok")], [("hi", None), ("", "ok")]])
def test_too_few_comments(reader_of, comments):
    with pytest.raises(InvalidInput, match="too few comments"):
        evaluate(reader_of(comments))
