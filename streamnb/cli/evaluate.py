"""`streamnb evaluate`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from streamnb.cli import options
from streamnb.cli.errors import CommandError
from streamnb.cli.json_output import write_json
from streamnb.cli.outputs import require_writable
from streamnb.cli.progress import progress_bar
from streamnb.cli.terminal import note, show, table
from streamnb.readers import Options, Reader, find_inputs

EXAMPLES = [
    "streamnb evaluate comments.jsonl",
    "streamnb evaluate tweets.csv --text tweet --label class --clean 2 --report report.html",
    "streamnb evaluate ok=good.txt spam=spam.txt --model MultinomialNB --json",
]


def evaluate(
    files: options.LabelledFiles,
    model: Annotated[
        str,
        Option(
            metavar="NAME|FILE",
            help="StreamNB, SetOfWordsNB, MultinomialNB, BernoulliNB, ComplementNB, "
            "or a saved model to go on from.",
        ),
    ] = "StreamNB",
    clean: Annotated[str, Option(metavar="LABEL", help="The label of acceptable comments.")] = "ok",
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Also write a page with charts.")
    ] = None,
    shuffle: Annotated[
        bool | None, Option(help="By default, only files that are sorted by label are shuffled.")
    ] = None,
    json: options.Json = False,
    text: options.Text = None,
    label: options.Label = None,
    id: options.Id = None,
    encoding: options.Encoding = "utf-8",
    format: options.Format = None,
    sheet: options.Sheet = None,
) -> None:
    """Measure a model: predict each comment, then learn it. No store is touched."""
    from streamnb import evaluation
    from streamnb.evaluation import summary

    reader = Reader(find_inputs(files), Options(text, label, id, clean, encoding, format, sheet))
    if report:
        require_writable(report, [model, *(input.path for input in reader.inputs)])
        # After `--report *.csv`, the first of the files would be lost.
        if report.is_file() and report.stat().st_size and report.suffix not in {".html", ".htm"}:
            raise CommandError(f"will not write over {report}, which is not an .html file")
    size = reader.size
    with progress_bar() as update:
        result = evaluation.evaluate(
            reader,
            model,
            shuffle=shuffle,
            details=bool(report),
            progress=lambda comments: update("Evaluated", comments, reader.bytes_read, size),
        )
    if report:  # First, since `| head` may end the command at any line of its output.
        from streamnb.evaluation.report import render

        report.write_bytes(render(result))
    figures = result.figures()
    if json:
        write_json(figures)
    else:
        show(
            table(None, [("model", figures["model"]), *summary.headline(figures).items()]),
            table(summary.CLASS_HEADER, summary.class_rows(figures)),
        )
    for each in result.notes():
        note(each)
    if report:
        note(f"Wrote {report}.", "green")
