import os
import signal
import subprocess
import sys
from contextlib import suppress

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
import psutil
import pytest
from distributed import Client
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal

from streamnb import BernoulliNB, ComplementNB, MultinomialNB, SetOfWordsNB, StreamNB, Tokenizer
from streamnb.dask import learn, predict_proba
from tests.made_up_comments import calibration_error, fitted, macro_f1, made_up

EXACT = [SetOfWordsNB, MultinomialNB, BernoulliNB, ComplementNB]
KINDS = [MultinomialNB, StreamNB]
ROWS = made_up(600, (0.6, 0.3, 0.1))
PROBES = made_up(50, seed=1)["text"]


@pytest.fixture(autouse=True)
def in_process():
    with dask.config.set({"scheduler": "sync", "dataframe.convert-string": False}):
        yield


@pytest.fixture(scope="module")
def workers():
    with Client(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        set_as_default=False,
    ) as client:
        yield client


@pytest.fixture
def cluster(workers, in_process):
    workers.wait_for_workers(2, timeout=60)
    with workers.as_current(), dask.config.set(scheduler="distributed"):
        yield workers


def split(rows, partitions=5):
    return dd.from_pandas(rows, npartitions=partitions, sort=False)


def assert_alike(model, expected):
    assert type(model) is type(expected)
    assert model.class_counts == expected.class_counts
    assert model.n_features == expected.n_features
    assert_allclose(
        model.predict_proba_many(PROBES), expected.predict_proba_many(PROBES), rtol=0, atol=1e-9
    )


@pytest.mark.parametrize("kind", EXACT)
def test_exact_models_equal_one_pass(cluster, kind, tmp_path):
    split(ROWS.sort_values("label"), 7).to_parquet(tmp_path)
    assert_alike(learn(kind(), dd.read_parquet(tmp_path)), fitted(kind(), ROWS))


@pytest.mark.parametrize("partitions", [8, 64])
@pytest.mark.parametrize("shard_rows", [2000, 500_000])
@pytest.mark.parametrize("by_label", [False, True])
def test_streamnb_is_as_good_as_one_pass(cluster, partitions, shard_rows, by_label):
    rows, held_out = made_up(16_000), made_up(8000, seed=1)
    groups = [part for _, part in rows.groupby("label")] if by_label else [rows]
    frame = dd.concat([split(part, partitions // len(groups)) for part in groups])
    model, one_pass = learn(StreamNB(), frame, shard_rows=shard_rows), fitted(StreamNB(), rows)
    assert model.class_counts == one_pass.class_counts
    assert macro_f1(model, held_out) > macro_f1(one_pass, held_out) - 1
    assert calibration_error(model, held_out) < 0.025


def test_streamnb_depends_on_neither_workers_nor_partitions(cluster):
    on_cluster = learn(StreamNB(), split(ROWS, 9), shard_rows=100)
    with dask.config.set(scheduler="sync"):
        alone = learn(StreamNB(), split(ROWS, 2), shard_rows=100)
    assert on_cluster.to_bytes() == alone.to_bytes()


@pytest.mark.parametrize("kind", KINDS)
def test_survives_a_worker_killed_while_merging(cluster, kind, tmp_path):
    marker, parent = tmp_path / "killed", os.getpid()

    class Doomed(kind):
        def merge(self, other):
            assert os.getpid() != parent
            with suppress(FileExistsError):
                marker.touch(exist_ok=False)
                os.kill(os.getpid(), signal.SIGKILL)
            super().merge(other)

    before = set(cluster.run(os.getpid).values())
    model = learn(Doomed(), split(ROWS, 8), shard_rows=100)
    cluster.wait_for_workers(2, timeout=60)
    assert len(before - set(cluster.run(os.getpid).values())) == 1
    with dask.config.set(scheduler="sync"):
        assert model.to_bytes() == learn(kind(), split(ROWS, 8), shard_rows=100).to_bytes()


def test_the_cluster_listens_on_loopback_only(cluster):
    processes = map(psutil.Process, [os.getpid(), *cluster.run(os.getpid).values()])
    sockets = [s for process in processes for s in process.net_connections()]
    assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.parametrize("kind", KINDS)
def test_what_the_model_knew_counts_once_and_it_is_left_alone(kind):
    model = fitted(kind(), ROWS[:200])
    before = model.to_bytes()
    trained, one_pass = learn(model, split(ROWS[200:]), shard_rows=100), fitted(kind(), ROWS)
    assert model.to_bytes() == before
    assert trained.class_counts == one_pass.class_counts
    assert trained.top_features(20) == one_pass.top_features(20)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(st.lists(st.sampled_from(["a", "b", "c", None]), max_size=8), min_size=1, max_size=4),
    st.integers(3, 20),
)
def test_streamnb_learns_every_row_once(labels, shard_rows):
    parts = [
        pd.DataFrame(
            {"text": [[f"{i} {j}"] for j in range(len(part))], "label": part}, dtype=object
        )
        for i, part in enumerate(labels)
    ]
    frame = dd.from_delayed(list(map(dask.delayed, parts)), meta=parts[0][:0])
    model, rows = learn(StreamNB(), frame, shard_rows=shard_rows), pd.concat(parts).dropna()
    assert model.class_counts == rows["label"].value_counts().to_dict()
    assert model.n_features == len(rows)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("dtype", [object, "string[pyarrow]", "str", "category"])
def test_rows_without_a_text_or_a_label_are_skipped(kind, dtype):
    rows = ROWS.astype(object)
    rows.loc[::7, "text"] = rows.loc[::11, "label"] = rows.loc[100:350, "label"] = None
    assert_alike(learn(kind(), split(rows.astype(dtype))), learn(kind(), split(rows.dropna())))


@pytest.mark.parametrize("kind", KINDS)
def test_an_empty_frame_teaches_nothing(kind):
    model, frame = fitted(kind(), ROWS), split(ROWS)
    assert_alike(learn(model, frame[frame["label"] == "absent"]), model)
    assert learn(kind(), split(ROWS[:0])).classes == ()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("values", "dtype"),
    [([0, 1], "int64"), ([0, 1], "Int8"), ([False, True], "boolean"), ([1, "a"], object)],
)
def test_labels_keep_their_type(kind, values, dtype):
    frame = split(ROWS.assign(label=pd.array(values * 300, dtype)))
    model = learn(kind(), frame, shard_rows=200)
    assert [(type(label), label) for label in model.classes] == [(type(v), v) for v in values]
    assert list(predict_proba(model, frame).compute().columns) == values


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "options", [{"on": "body"}, {"tokenizer": Tokenizer(on="body")}, {"on": "body", "alpha": 0.2}]
)
def test_settings_carry_over(kind, options):
    frame = split(ROWS.rename(columns={"text": "body", "label": "text"}))
    model = learn(kind(**options), frame, label="text", shard_rows=200)
    assert model._get_params() == kind(**options)._get_params()
    assert model.n_features == fitted(kind(**options), ROWS).n_features
    assert_frame_equal(
        predict_proba(model, frame).compute(), model.predict_proba_many(ROWS["text"])
    )


@pytest.mark.parametrize("kind", KINDS)
def test_max_features_bounds_the_result(kind):
    assert 0 < learn(kind(max_features=300), split(ROWS), shard_rows=200).n_features <= 300


@pytest.mark.parametrize("on", [None, "words"])
def test_token_lists_in_parquet(on, tmp_path):
    rows = ROWS.assign(text=ROWS["text"].str.split())
    rows.to_parquet(tmp_path / "tokens.parquet")
    model = learn(MultinomialNB(on=on), dd.read_parquet(tmp_path), "text")
    assert_alike(model, fitted(MultinomialNB(), rows))


def test_a_frame_that_changes_between_readings_is_refused():
    sizes = iter([10, 20])
    frame = dd.from_delayed([dask.delayed(lambda: ROWS[: next(sizes)])()], meta=ROWS[:0])
    with pytest.raises(ValueError, match="changed between two readings"):
        learn(StreamNB(), frame)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"text": "body"}, ValueError, r"text='body' must name one column.*\['text', 'label'\]"),
        ({"label": "y"}, ValueError, "label='y' must name one column"),
        ({"label": "text"}, ValueError, "the same column"),
        ({"shard_rows": 0}, ValueError, "shard_rows must be"),
        ({"model": StreamNB(half_life=100)}, ValueError, "half_life forgets in the order"),
        ({"model": Tokenizer() | StreamNB()}, TypeError, "not Pipeline"),
        ({"frame": ROWS}, TypeError, "expected a Dask DataFrame, not pandas"),
        ({"frame": split(ROWS.assign(text=1))}, TypeError, "int"),
    ],
)
def test_bad_arguments_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        learn(**{"model": StreamNB(), "frame": split(ROWS), **arguments})


def test_a_missing_extra_names_its_install_command():
    code = "import sys; sys.modules['dask'] = None; import streamnb.dask"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "[dask] extra with: pip install" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("kind", KINDS)
def test_scores_keep_the_index_and_every_row(cluster, kind):
    model = fitted(kind(half_life=500), ROWS)
    rows = ROWS.set_axis(pd.Index(np.arange(600)[::-1] // 3, name="thread"))
    rows.iloc[::9, 0] = None
    frame = split(rows.assign(kept=rows.index < 100))
    scores = predict_proba(model, frame[frame["kept"]])
    assert scores.npartitions == frame.npartitions
    expected = model.predict_proba_many(rows["text"][rows.index < 100].fillna(""))
    assert_frame_equal(scores.compute(), expected)


def test_scores_can_be_assigned_to_their_frame():
    model, frame = fitted(StreamNB(), ROWS), dd.from_pandas(ROWS, npartitions=4)
    scored = frame.assign(score=predict_proba(model, frame)["class 1"]).compute()
    assert scored["score"].tolist() == model.predict_proba_many(ROWS["text"])["class 1"].tolist()


def test_scoring_is_lazy_and_uses_the_model_as_it_was():
    readings = []
    frame = dd.from_delayed([dask.delayed(lambda: readings.append(1) or ROWS)()], meta=ROWS[:0])
    model = fitted(StreamNB(), ROWS)
    scores, expected = predict_proba(model, frame), model.predict_proba_many(ROWS["text"])
    model.learn_one("something else", "new")
    assert not readings
    assert_frame_equal(scores.compute(), expected)


def test_each_worker_scores_with_one_copy_of_the_model(cluster, tmp_path):
    class Traced(StreamNB):
        def __setstate__(self, attributes):
            super().__setstate__(attributes)
            self.arrival = os.urandom(8).hex()

        def predict_proba_many(self, X):
            if len(X):
                (tmp_path / f"{os.getpid()} {self.arrival}").touch()
            return super().predict_proba_many(X)

    assert len(predict_proba(fitted(Traced(), ROWS), split(ROWS, 40)).compute()) == len(ROWS)
    users = [path.name.split()[0] for path in tmp_path.iterdir()]
    assert 0 < len(users) == len(set(users))


def test_an_untrained_model_cannot_score():
    with pytest.raises(ValueError, match="learned nothing"):
        predict_proba(StreamNB(), split(ROWS))
