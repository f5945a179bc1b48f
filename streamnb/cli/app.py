"""The list of commands, and the one place where errors become messages."""

from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from streamnb.cli import (
    configure,
    evaluate,
    explain,
    export,
    forget,
    info,
    learn,
    score,
    serve,
    undo,
)
from streamnb.cli.errors import CommandError
from streamnb.cli.terminal import note
from streamnb.moderation import InvalidInput, StoreError
from streamnb.readers import ReadError

COMMANDS: list[tuple[Callable[..., None], list[str]]] = [
    (evaluate.evaluate, evaluate.EXAMPLES),
    (learn.learn, learn.EXAMPLES),
    (score.score, score.EXAMPLES),
    (explain.explain, explain.EXAMPLES),
    (undo.undo, undo.EXAMPLES),
    (forget.forget, forget.EXAMPLES),
    (configure.configure, configure.EXAMPLES),
    (export.export, export.EXAMPLES),
    (info.info, info.EXAMPLES),
    (serve.serve, serve.EXAMPLES),
]


def run(arguments: Sequence[str]) -> int:
    """The exit status: 0, 1 for a failure, 2 for a wrong command line, 130 after Ctrl-C."""
    try:
        return int(_app()(arguments or ["--help"], "streamnb", standalone_mode=False) or 0)
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        note(f"Error: {error.format_message()}", "red")
        note(f"Try '{context.command_path if context else 'streamnb'} --help'.")
        return error.exit_code
    except (CommandError, InvalidInput, ReadError, StoreError) as error:
        note(f"Error: {error}", "red")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        note(f"Error: {place}{error.strerror or error}", "red")
    return 1


def _app() -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_streamnb)
    for command, examples in COMMANDS:
        listed = "\n".join(f"- `{example}`" for example in examples)
        app.command(epilog=f"Examples:\n\n{listed}")(command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import distributions

        installed = next(iter(distributions(name="streamnb")), None)
        print("streamnb", installed.version if installed else "(not installed)")
        raise typer.Exit


def _streamnb(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version)
    ] = False,
) -> None:
    """Learn from labelled comments, and moderate new ones."""
