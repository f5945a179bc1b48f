"""`streamnb serve`"""

import logging
import os
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from streamnb.cli.errors import CommandError
from streamnb.cli.options import DEFAULT_STORE, Store
from streamnb.cli.store import open_store
from streamnb.cli.terminal import note
from streamnb.extras import how_to_install

if TYPE_CHECKING:
    from streamnb.server import Tokens

EXAMPLES = ["streamnb serve", "streamnb serve --store chat.db --port 8080"]


def serve(
    store: Store = DEFAULT_STORE,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
) -> None:
    """Check and label comments over HTTP, and review them in a browser.

    Callers need the token in STREAMNB_TOKEN; without one, a token is made and kept in a file.
    STREAMNB_READ_TOKEN may only score.
    """
    try:
        from streamnb.server import App, running
    except ModuleNotFoundError as error:
        raise CommandError(f"serve needs {error.name}. {how_to_install('serve')}") from None

    if not host:  # which a socket would take for every address
        raise CommandError("--host must not be empty")
    try:
        listener = running.listen(host, port)
    except OSError as error:
        raise CommandError(f"cannot listen on {host}, port {port}: {error.strerror}") from None
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    with listener, open_store(store, create=True) as moderator:
        app = App(moderator, _tokens(store))
        if not ip_address(listener.getsockname()[0]).is_loopback:
            note("Tokens and comments will cross the network unencrypted without an HTTPS proxy.")
        message = f"Serving the API and the review page at {running.address_of(listener)}"
        running.run(app, listener, announce=lambda: note(message, "green"))


def _tokens(store: str) -> "Tokens":
    from streamnb.server.access import Tokens, token_kept_in

    token = os.environ.get("STREAMNB_TOKEN", "").strip()
    try:
        if not token:
            file = Path(store).expanduser()  # an open store that is no file is PostgreSQL's
            path = Path(f"{file}.token" if os.path.isfile(file) else "streamnb.token")
            note(f"STREAMNB_TOKEN is not set, so the token is the one in {path}", "none")
            token = token_kept_in(path)
        return Tokens(token, os.environ.get("STREAMNB_READ_TOKEN", "").strip())
    except ValueError as error:
        raise CommandError(str(error)) from None
