"""The command line. A command imports the heavy libraries that it needs only when it runs."""

from streamnb.cli.app import main

__all__ = ["main"]
