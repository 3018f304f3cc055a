"""The command line. It wires and prints, and loads the numeric libraries only once a command needs them."""

from themeline.cli.commands import main

__all__ = ["main"]
