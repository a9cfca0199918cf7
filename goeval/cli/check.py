"""`goeval check`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial

import typer

from goeval.cli import options
from goeval.cli.inputs import open_records
from goeval.cli.running import Worker, running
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
    files: options.FilesArgument,
    time: options.TimeOption = None,
    nodes: options.NodesOption = None,
    jobs: options.JobsOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Check a set of problems for wrong keys, second solutions and missing defences."""
    Budget(time, nodes)  # a bad option is refused once, and not for each problem
    work, checked, kinds = partial(_checked, time=time, nodes=nodes), 0, Counter[str]()
    with running(jobs, None, None) as run:
        for found in run.each("checking", work, open_records(files, variation="problems")):
            checked += 1
            kinds.update({finding.kind for finding in found.findings})
            if as_json or found.findings:
                run.show(asdict(found) if as_json else "\n".join(_report(found)))
        if checked and not as_json:
            tally = ", ".join(f"{kind} in {number}" for kind, number in kinds.most_common())
            run.show(f"Checked {count(checked, 'problem')}: {tally or 'nothing was found'}.")
    if kinds["wrong-key"]:
        raise typer.Exit(1)


def _checked(record: Record, worker: Worker, time: float | None, nodes: int | None) -> Check:
    return checking.check(record, time=time, nodes=nodes)


def _report(result: Check) -> Iterator[str]:
    yield f"{result.name}: {result.target}".rstrip(": ")
    for finding in result.findings:
        sure = "" if finding.kind == "unread" else f" {sentence(finding.certainty)}"
        yield f"  {finding.kind}: {finding.explanation}{sure}"
        if finding.line:
            yield f"    {wording.moves(result.to_play, finding.line)}"
