"""goeval verify: checks a proof by the rules alone."""

import json
from collections.abc import Iterator
from dataclasses import asdict

import typer

import goeval
from goeval.cli import options
from goeval.cli.inputs import source_of
from goeval.go.board import player_name

_LISTED = 20


def command(
    file: str = options.argument("FILE", "A proof, or - for standard input."),
    strict: bool = options.flag("--strict", "Exit with 1 if any node is taken on trust."),
    as_json: bool = options.JSON,
) -> None:
    """Check a proof from `solve --proof` by the rules alone. Exits with 1 if it fails."""
    found = goeval.verify(source_of(file))
    print(json.dumps(asdict(found)) if as_json else "\n".join(_report(found)))
    if not found.holds or (strict and found.trusted):
        raise typer.Exit(1)


def _report(found: goeval.Verification) -> Iterator[str]:
    fight = " against ".join(side[0] for side in (found.stones, found.against) if side)
    fight = " to ".join(found.connect) or fight
    ko = f" with a {found.ko} ko" if found.ko else ""
    yield f"{fight}, {player_name(found.to_play)} to play: {found.outcome}{ko}, {found.move}"
    if found.banned:
        yield f"The ko at {found.banned} has just been taken."
    if found.inside:
        name = player_name(found.inside)
        yield f"{name} is inside the other's eye space, and loses only to two eyes."
    for number, claim in enumerate(found.claims, 1):
        yield f"Claim {number}: {claim}"
    if not found.holds:
        yield f"The proof fails: {found.fault}"
        return
    if found.walls:
        yield f"Assumed safe: the strings at {' '.join(found.walls)}"
    if found.zone:
        yield f"It holds whatever lies outside its zone: {' '.join(found.zone)}"
    elif found.certainty != "proved":
        yield f"Play is kept to {' '.join(found.region) or 'the points of captured stones'}"
    for node in found.trusted[:_LISTED]:
        where = f"after {' '.join(node.line)}" if node.line else "at the start"
        yield f"On trust, in claim {node.claim + 1} {where}: {node.rule}"
    if len(found.trusted) > _LISTED:
        yield f"On trust: {len(found.trusted) - _LISTED:,} more, which --json lists"
    if found.trusted:
        yield (
            f"The proof holds only if the nodes taken on trust do (on-trust): "
            f"{len(found.trusted):,} of {found.nodes:,}."
        )
    else:
        yield f"The proof holds ({found.certainty}). Nodes checked: {found.nodes:,}."
