from html.parser import HTMLParser

import pytest

from streamnb.evaluation import evaluate
from streamnb.evaluation.report import render

MARKUP = '<img src=x onerror="alert(1)"></style><script>'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(html.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= dict(attributes).keys()

    def handle_data(self, data):
        self.texts.append(data)


def test_the_page_has_every_part_and_loads_nothing(sample, reader_of):
    evaluation = evaluate(reader_of(sample), details=True)
    page = Page(render(evaluation))
    assert (page.tags.count("svg"), page.tags.count("section")) == (3, 7)
    assert not page.attributes & {"src", "href"}
    assert f"{evaluation.figures()['macro_f1']:.1%}" in page.texts
    assert evaluation.mistakes.worst[0].text in page.texts
    assert evaluation.model.top_features(1)["spam"][0][0] in page.texts


def test_comments_labels_and_file_names_stay_text(sample, reader_of):
    comments = [(text, MARKUP if label == "spam" else label) for text, label in sample]
    comments.append((f"you stupid idiot loser, shut up {MARKUP}\ud83d", "ok"))
    page = Page(render(evaluate(reader_of(comments, "<script>.jsonl"), details=True)))
    assert not {"script", "img"} & set(page.tags)
    assert MARKUP in page.texts
    assert f"you stupid idiot loser, shut up {MARKUP}?" in page.texts


@pytest.mark.parametrize("labels", [["ok", "ok"], ["a", "b"], list(map(str, range(40))) * 2])
def test_odd_streams_have_a_page(reader_of, labels):
    comments = [(f"word{label}", label) for label in labels]
    page = Page(render(evaluate(reader_of(comments), details=True)))
    assert (page.tags.count("svg"), page.tags.count("section")) == (3, 7)
    assert not any("nan" in text.split() for text in page.texts)
