"""The command `fetch` and its options."""

from pathlib import Path
from typing import Annotated

import typer

from themeline.cli import completing, terminal
from themeline.cli.parsing import Command
from themeline.core.errors import ThemelineError, explaining_disk_errors

fetch = typer.Typer(help="Download records from an open database.", no_args_is_help=True)


@fetch.command(cls=Command)
def openalex(
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="FILE", help="A .jsonl or .jsonl.gz file.")
    ],
    search: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Words in title, abstract or text.")
    ] = None,
    filter: Annotated[
        str | None, typer.Option(metavar="F", help="An OpenAlex filter, such as publication_year:2015-2024.")
    ] = None,
    complete: Annotated[
        bool, typer.Option("--complete", help="Fetch the references and abstracts that INPUT lacks.")
    ] = False,
    inputs: Annotated[
        list[Path] | None, typer.Argument(metavar="[INPUT...]", help="With --complete: exports or tables.")
    ] = None,
) -> None:
    """Download matching works from OpenAlex. A key is read from OPENALEX_API_KEY."""
    if complete or inputs:
        if not (complete and inputs) or search or filter:
            raise ThemelineError(
                "Give either --complete with the exports to complete, or --search and --filter."
            )
        completing.complete(inputs, output)
        return
    with terminal.showing_progress():
        from themeline.ingest.online.openalex import fetch_openalex

        with explaining_disk_errors(output):
            fetched = fetch_openalex(output, search, filter)
    terminal.summarise_fetch(fetched.works, fetched.expected, output)
