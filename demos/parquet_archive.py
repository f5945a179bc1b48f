"""Learns from a folder of Parquet files on local worker processes, and saves the model.

    python demos/parquet_archive.py comments/ model.snb --text body --label verdict

Without arguments, it makes a small archive from the sample comments and saves nothing.
"""

import argparse
import tempfile
from pathlib import Path

import dask.dataframe as dd
import pandas as pd
from distributed import Client

import streamnb.dask
from streamnb import StreamNB

SAMPLE = Path(__file__).with_name("sample.jsonl")


def write_sample(folder: Path) -> Path:
    """One file per label: the hardest order for an online model."""
    for label, rows in pd.read_json(SAMPLE, lines=True).groupby("label"):
        rows.to_parquet(folder / f"{label}.parquet")
    return folder


def learn_folder(folder: Path, text: str, label: str, workers: int) -> StreamNB:
    frame = dd.read_parquet(folder)
    with Client(n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None):
        model = streamnb.dask.learn(StreamNB(), frame, text=text, label=label)
        print(f"Learned {sum(model.class_counts.values()):,.0f} comments from {folder}.")
        print("Mean probability of each label, over the same comments:")
        scores = streamnb.dask.predict_proba(model, frame, text=text)
        print(scores.mean().compute().round(3).to_string())
    return model


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("model", nargs="?", type=Path, help="where to save the model")
    parser.add_argument("--text", default="text", help="the column of texts")
    parser.add_argument("--label", default="label", help="the column of labels")
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.folder or write_sample(Path(scratch))
        try:
            model = learn_folder(folder, options.text, options.label, options.workers)
        except (OSError, ValueError) as error:
            raise SystemExit(f"Cannot learn from {folder}: {error}") from None
    if options.model:
        model.save(options.model)
        print(f"Saved {options.model}: open it with streamnb.load.")


if __name__ == "__main__":  # The workers import this file.
    main()
