"""Labels, relabels, undo and settings, on both databases."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from streamnb.moderation import InvalidInput, Moderator, StoreError, limits
from streamnb.moderation.follower import Follower
from tests.moderation.comments import assert_learned, comments, eventually, exported

ROWS = comments(60)


def test_labels_are_learned_in_order_and_outlast_the_moderator(any_store):
    with Moderator.open(any_store) as moderator:
        assert moderator.label_many(ROWS[:40]) == 40
        assert all(moderator.label(*row) for row in ROWS[40:])
        assert sum(moderator.status().labels.values()) == 60
    with Moderator.open(any_store, create=False) as moderator:
        assert exported(moderator) == ROWS
        assert_learned(moderator, ROWS)


def test_labelling_twice_counts_once(moderator):
    moderator.label_many(ROWS + ROWS[:5])
    position = moderator.status().position
    id, text, label = ROWS[3]
    assert not moderator.label(id, text, f" {label.upper()} ")
    assert moderator.status().position == position
    assert_learned(moderator, ROWS)


def test_a_relabel_moves_to_the_end_and_its_undo_brings_back_the_earlier_label(moderator):
    moderator.label_many(ROWS)
    id, text, label = ROWS[3]
    assert moderator.label(id, text, "toxic")
    assert_learned(moderator, [*ROWS[:3], *ROWS[4:], (id, text, "toxic")])
    history = [(each.label, each.live) for each in moderator.history(id)]
    assert history == [("toxic", True), (label, False)]
    assert moderator.undo(id)
    assert_learned(moderator, ROWS)
    assert moderator.undo(id)
    assert_learned(moderator, ROWS[:3] + ROWS[4:])
    assert not moderator.undo(id)
    assert not moderator.forget(id)
    assert moderator.info().tombstones == 1


def test_many_labels_are_undone_at_once(moderator):
    moderator.label_many([*ROWS, (*ROWS[0][:2], "toxic")])
    assert moderator.undo_many([id for id, _, _ in ROWS[:10] * 2] + ["unknown"]) == 10
    assert_learned(moderator, ROWS[:1] + ROWS[10:])


@pytest.mark.usefixtures("small_steps")
@pytest.mark.parametrize("seed", range(2))
def test_any_series_of_changes_by_two_moderators_leaves_what_a_list_would_hold(any_store, seed):
    rng = random.Random(seed)
    given = []  # every label that stands or could return, oldest first
    with Moderator.open(any_store) as one, Moderator.open(any_store) as other:
        for _ in range(120):
            moderator = rng.choice([one, other])
            id, text, _ = rng.choice(ROWS[:25])
            its = [row for row in given if row[0] == id]
            match rng.choices(["label", "undo", "forget", "compare"], [12, 4, 1, 3]):
                case ["label"]:
                    row = (id, text, rng.choice(["ok", "spam", "toxic"]))
                    assert moderator.label(*row) == (its[-1:] != [row])
                    given += [row] if its[-1:] != [row] else []
                case ["undo"]:
                    assert moderator.undo(id) == bool(its)
                    if its:
                        del given[max(at for at, row in enumerate(given) if row[0] == id)]
                case ["forget"]:
                    assert moderator.forget(id) == bool(its)
                    given = [row for row in given if row[0] != id]
                case _:
                    assert_learned(moderator, _live(given))
    with Moderator.open(any_store) as reopened:
        assert exported(reopened) == _live(given)
        assert_learned(reopened, _live(given))


def _live(given):
    last = {id: at for at, (id, _, _) in enumerate(given)}
    return [given[at] for at in sorted(last.values())]


@pytest.mark.usefixtures("small_steps")
def test_threads_that_label_undo_and_check_at_once_lose_nothing(any_store):
    with Moderator.open(any_store) as one, Moderator.open(any_store) as other:

        def work(seed):
            moderator = (one, other)[seed % 2]
            rows = comments(30, seed)
            for id, text, label in rows:
                moderator.label(id, text, label)
                moderator.check(text + "?")
                if id.endswith("7"):
                    moderator.undo(id)
            return [row for row in rows if not row[0].endswith("7")]

        with ThreadPoolExecutor(4) as pool:
            expected = [row for rows in pool.map(work, range(4)) for row in rows]
        assert sorted(exported(one)) == sorted(expected)
        assert_learned(one, exported(one))
        assert_learned(other, exported(one))


def test_another_moderator_follows_without_being_asked(any_store, moderator):
    with Moderator.open(any_store) as other:
        moderator.label("a", "free cash", "spam")
        eventually(lambda: other.check("free cash").action == "remove")
        moderator.undo("a")
        eventually(lambda: other.check("free cash").action == "allow")


def test_any_string_comes_back_as_it_was(moderator):
    texts = [
        "",
        " ",
        "nul\0",
        "\x1f\x1a001f",
        "lone \ud83d",
        "'; --%s :a",
        "\\N\t\r\n",
        "你好 🙂",
        "",
    ]
    rows = [(f"id'{at}%", text, "ok" if at % 2 else "spam") for at, text in enumerate(texts)]
    moderator.label_many(rows)
    moderator.check("queued \0 \ud83d \x1f")
    assert exported(moderator) == rows
    assert [item.text for item in moderator.queue()] == ["queued \0 \ud83d \x1f"]
    assert_learned(moderator, rows)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (("", "text", "ok"), "id must not be empty"),
        ((None, "text", "ok"), "an id must be text"),
        (("a\n", "text", "ok"), "control characters"),
        (("a" * 513, "text", "ok"), "512"),
        (("a", b"text", "ok"), "must be text, not bytes"),
        (("a", "x" * 1_000_001, "ok"), "1,000,000"),
        (("a", "text", " "), "label must not be empty"),
        (("a", "text", float("nan")), "a label must be"),
        (("a", "text"), "an id, a text and a label"),
    ],
)
def test_one_bad_row_refuses_its_whole_batch(local, row, cause):
    with pytest.raises(InvalidInput, match=cause):
        local.label_many([ROWS[0], row])
    assert exported(local) == []


def test_labels_are_limited_and_those_no_longer_in_use_make_room(moderator, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LABELS", 3)
    moderator.label_many([(name, "text", name) for name in "abc"])
    with pytest.raises(InvalidInput, match="at most 3"):
        moderator.label("d", "text", "d")
    moderator.undo("a")
    assert moderator.label("d", "text", "d")


def test_settings_live_in_the_store_and_the_model_is_relearned_under_them(any_store):
    with Moderator.open(any_store) as moderator:
        moderator.label_many(ROWS)
        moderator.configure(half_life=20, hold=0.3, clean=" Spam")
        assert_learned(moderator, ROWS, half_life=20)
        with pytest.raises(InvalidInput, match="must not be above"):
            moderator.configure(remove=0.2, half_life=5)
    with Moderator.open(any_store) as moderator:
        assert (moderator.settings.hold, moderator.settings.half_life) == (0.3, 20)
        assert moderator.check("free cash prize").score < 0.5
        moderator.configure(half_life=None)
        assert_learned(moderator, ROWS)


@pytest.mark.parametrize(
    "change", [{"hold": 2}, {"remove": float("nan")}, {"half_life": "1"}, {"colour": 1}]
)
def test_bad_settings_are_refused_by_name(local, change):
    with pytest.raises(InvalidInput, match=next(iter(change))):
        local.configure(**change)


def test_history_pages_backwards(moderator):
    moderator.label_many(ROWS)
    newest = moderator.history(limit=10)
    older = moderator.history(before=newest[-1].position, limit=10)
    assert [each.id for each in newest + older] == [id for id, _, _ in ROWS[:-21:-1]]


def test_a_missing_store_is_made_only_if_asked(any_store):
    for _ in range(2):
        with pytest.raises(StoreError, match="there is no store"):
            Moderator.open(any_store, create=False)


def test_many_that_start_at_once_on_nothing_all_come_up(any_store):
    def start(row):
        with Moderator.open(any_store) as moderator:
            moderator.label(*row)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(start, ROWS[:4]))
    with Moderator.open(any_store) as moderator:
        assert sorted(exported(moderator)) == ROWS[:4]


def test_an_interruption_while_a_label_is_learned_does_not_make_it_count_twice(local, monkeypatch):
    def interrupt(texts, labels):
        monkeypatch.undo()
        raise KeyboardInterrupt

    follower = Follower(local._ledger)  # one with no threads to get there first
    local.label_many(ROWS)
    monkeypatch.setattr(follower.state.precedents, "add", interrupt)
    with pytest.raises(KeyboardInterrupt):
        follower.advance()
    follower.refresh()
    assert follower.state.model.class_counts == local.model.class_counts


def test_a_closed_moderator_takes_no_labels(local):
    local.close()
    with pytest.raises(StoreError, match="closed"):
        local.label(*ROWS[0])
