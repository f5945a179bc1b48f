"""`streamnb configure`"""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

from typer import BadParameter, Option

from streamnb.cli import options
from streamnb.cli.json_output import write_json
from streamnb.cli.store import note_readiness, open_store
from streamnb.cli.terminal import show, table

if TYPE_CHECKING:
    from streamnb.moderation.moderator import Status
    from streamnb.moderation.settings import Settings

EXAMPLES = [
    "streamnb configure",
    "streamnb configure --hold 0.6 --remove 0.97",
    "streamnb configure --half-life 50000 --reset hold",
]


def configure(
    store: options.Store = options.DEFAULT_STORE,
    clean: Annotated[
        str | None, Option(metavar="LABEL", help="The label of acceptable comments.")
    ] = None,
    hold: Annotated[
        float | None, Option(metavar="SCORE", help="Hold a comment from this score, 0 to 1.")
    ] = None,
    remove: Annotated[
        float | None, Option(metavar="SCORE", help="Remove a comment from this score, 0 to 1.")
    ] = None,
    half_life: Annotated[
        float | None, Option(metavar="LABELS", help="A label counts half after this many more.")
    ] = None,
    max_features: Annotated[
        int | None, Option(metavar="NUMBER", help="The most features that the model keeps.")
    ] = None,
    reset: Annotated[
        list[str] | None, Option(metavar="SETTING", help="Put a setting back to its default.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Change a store's settings, and show them."""
    given = {
        "clean": clean,
        "hold": hold,
        "remove": remove,
        "half_life": half_life,
        "max_features": max_features,
    }
    changes: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    for name in (each.replace("-", "_") for each in reset or ()):
        if changes.setdefault(name, None) is not None:
            raise BadParameter(f"{name} cannot be both set and reset")
    with open_store(store) as moderator:
        if changes:
            moderator.configure(**changes)
            moderator.sync()
        if json:
            write_json(asdict(moderator.settings))
        else:
            show(table(None, setting_rows(moderator.settings, moderator.status()), numbers=False))
        note_readiness(moderator)


def setting_rows(settings: "Settings", status: "Status") -> list[tuple[str, str]]:
    def shown(value: float | None, in_force: float | None = None) -> str:
        if value is not None:
            return f"{value:,.15g}"
        return "default" if in_force is None else f"{in_force:.3g} (default)"

    return [
        ("clean", settings.clean),
        ("hold", shown(settings.hold, status.hold)),
        ("remove", shown(settings.remove, status.remove)),
        ("half-life", shown(settings.half_life)),
        ("max-features", shown(settings.max_features)),
    ]
