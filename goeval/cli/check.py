"""`goeval check`."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import Annotated

import typer

from goeval.batch.workers import in_processes, usable_cores
from goeval.cli.options import (
    FilesArgument,
    JsonOption,
    NodesOption,
    TimeOption,
    going_on,
    open_records,
)
from goeval.cli.streams import progress_bar
from goeval.errors import GoevalError
from goeval.go.budget import Budget
from goeval.records.record import Record
from goeval.teaching import checking
from goeval.teaching.checking import Check
from goeval.words import wording
from goeval.words.certainty import sentence
from goeval.words.plurals import count

app = typer.Typer()


@app.command()
def check(
    files: FilesArgument,
    time: TimeOption = None,
    nodes: NodesOption = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Processes; one for each core if not given."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check a set of problems for wrong keys, second solutions and missing defences."""
    Budget(time, nodes)  # a bad option is refused once, and not for each problem
    records = list(open_records(files, variation="problems", every_game=True))
    work = partial(_checked, time=time, nodes=nodes)
    outcomes = in_processes(work, iter(records), jobs or usable_cores())
    checked, kinds = 0, Counter[str]()
    with going_on() as each, progress_bar() as progress:
        for done, (record, found) in enumerate(zip(records, outcomes, strict=True), 1):
            for _, result in each([record], partial(_raised, found)):
                checked += 1
                kinds.update({finding.kind for finding in result.findings})
                if as_json:
                    print(json.dumps(asdict(result)), flush=True)
                elif result.findings:
                    print(*_report(result), sep="\n", flush=True)
            if progress:
                progress("checking", done, len(records))
        if checked and not as_json:
            tally = ", ".join(f"{kind} in {number}" for kind, number in kinds.most_common())
            print(f"Checked {count(checked, 'problem')}: {tally or 'nothing was found'}.")
    if kinds["wrong-key"]:
        raise typer.Exit(1)


def _checked(
    record: Record | GoevalError, time: float | None, nodes: int | None
) -> Check | GoevalError:
    try:
        return (
            checking.check(record, time=time, nodes=nodes) if isinstance(record, Record) else record
        )
    except GoevalError as error:
        return error


def _raised(found: Check | GoevalError, record: Record) -> Check:
    if isinstance(found, GoevalError):
        raise found
    return found


def _report(result: Check) -> Iterator[str]:
    yield f"{result.name}: {result.target}".rstrip(": ")
    for finding in result.findings:
        sure = "" if finding.kind == "unread" else f" {sentence(finding.certainty)}"
        yield f"  {finding.kind}: {finding.explanation}{sure}"
        if finding.line:
            yield f"    {wording.moves(result.to_play, finding.line)}"
