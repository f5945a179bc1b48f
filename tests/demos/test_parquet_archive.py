import subprocess
import sys
from pathlib import Path

import pandas as pd

import streamnb

ROOT = Path(__file__).parents[2]


def demo(*arguments):
    command = [sys.executable, "-m", "demos.parquet_archive", "--workers=1", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=180)


def test_learns_a_folder_and_saves_the_model(tmp_path):
    sample = pd.read_json(ROOT / "demos/sample.jsonl", lines=True)
    rows = sample.rename(columns={"text": "body", "label": "verdict"})
    rows.to_parquet(tmp_path / "comments", partition_cols=["verdict"])
    done = demo(tmp_path / "comments", tmp_path / "model.snb", "--text=body", "--label=verdict")
    assert done.returncode == 0, done.stderr
    model = streamnb.load(tmp_path / "model.snb")
    assert model.class_counts == sample["label"].value_counts().to_dict()
    assert model.predict_one("free bonus, click my link") == "spam"


def test_runs_without_arguments():
    done = demo()
    assert done.returncode == 0, done.stderr
    assert "Learned 375 comments" in done.stdout
    assert "toxic" in done.stdout
