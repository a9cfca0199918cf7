"""What `goeval` does before any command."""

from typing import Annotated

import typer

import goeval


def _show_version(asked: bool) -> None:
    if asked:
        print(f"goeval {goeval.__version__}")
        raise typer.Exit


def root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """How hard is this string to capture, who wins this race, does this group live, and why?"""
