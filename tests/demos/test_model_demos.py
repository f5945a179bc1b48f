import re
import runpy
from pathlib import Path


def printed(name, capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "demos" / name), run_name="__main__")
    return capsys.readouterr().out


def test_the_book(capsys):
    out = printed("book.py", capsys)
    assert re.search(r"love my dalmation: ok.*-7\.6948.*garbage: abusive.*-4\.7028", out, re.S)


def test_the_pipeline_improves_on_rivers(capsys):
    river, _, ours = map(float, re.findall(r"([\d.]+)%", printed("river_pipeline.py", capsys)))
    assert ours > river > 50


def test_retraining_undoes_the_mistake(capsys):
    yesterday, today, mistaken, saved = re.findall(r": (.*)", printed("retraining.py", capsys))
    assert yesterday != today == saved != mistaken
