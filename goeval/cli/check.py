"""`goeval check`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass

import typer

from goeval.cli import options
from goeval.cli.inputs import open_records
from goeval.cli.running import OnRecords, Worker
from goeval.go.budget import Budget
from goeval.records.record import Record
from goeval.teaching.checking import Check, check
from goeval.words import wording
from goeval.words.certainty import sentence
from goeval.words.plurals import count


@dataclass
class Command(OnRecords[Check]):
    """Check a set of problems for wrong keys, second solutions and missing defences."""

    time: float | None = options.TIME
    nodes: int | None = options.NODES

    def work(self, record: Record, worker: Worker) -> Check:
        return check(record, time=self.time, nodes=self.nodes)

    def report(self) -> None:
        Budget(self.time, self.nodes)  # a bad option is refused once, and not for each problem
        checked, kinds = 0, Counter[str]()
        for found in self.each("checking", open_records(self.files, variation="problems")):
            checked += 1
            kinds.update({finding.kind for finding in found.findings})
            if self.as_json or found.findings:
                self.show(asdict(found) if self.as_json else "\n".join(_report(found)))
        if checked and not self.as_json:
            tally = ", ".join(f"{kind} in {number}" for kind, number in kinds.most_common())
            self.show(f"Checked {count(checked, 'problem')}: {tally or 'nothing was found'}.")
        if kinds["wrong-key"]:
            raise self.failure or typer.Exit(1)


def _report(result: Check) -> Iterator[str]:
    yield f"{result.name}: {result.target}".rstrip(": ")
    for finding in result.findings:
        sure = "" if finding.kind == "unread" else f" {sentence(finding.certainty)}"
        yield f"  {finding.kind}: {finding.explanation}{sure}"
        if finding.line:
            yield f"    {wording.moves(result.to_play, finding.line)}"
