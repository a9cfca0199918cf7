"""`goeval gtp` among the other commands. When it comes first, `main` goes straight to `serve`."""

import typer

from goeval.cli.gtp_options import SUMMARY, serve

app = typer.Typer()


@app.command(
    help=SUMMARY,
    add_help_option=False,
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def gtp(context: typer.Context) -> None:
    serve(context.args)
