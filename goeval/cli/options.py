"""The options that commands share."""

from typing import Annotated

import typer

FileArgument = Annotated[
    str, typer.Argument(metavar="FILE", help="A game record, or - for standard input.")
]
FilesArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="FILE...", help="Records, folders, zip or tar archives, or - for standard input."
    ),
]
GameOption = Annotated[
    int | None, typer.Option("--game", metavar="K", help="Which game of a collection, from 1.")
]
VariationOption = Annotated[
    int | None,
    typer.Option(
        "--variation", metavar="K", help="Which line, in file order from 1; else the game's own."
    ),
]
MoveOption = Annotated[
    int | None,
    typer.Option("--move", metavar="N", help="The position after move N; 0 is the start."),
]
ToPlayOption = Annotated[
    str | None, typer.Option("--to-play", metavar="b|w", help="Who moves first.")
]
TimeOption = Annotated[
    float | None,
    typer.Option("--time", metavar="S", help="Seconds to read for: 1, unless --nodes is given."),
]
NodesOption = Annotated[
    int | None,
    typer.Option("--nodes", metavar="N", help="Positions to read. Alone, it makes results repeat."),
]
KatagoOption = Annotated[
    str | None,
    typer.Option("--katago", metavar="MODEL", help="Estimate with KataGo and this network."),
]
EstimatorOption = Annotated[
    str | None,
    typer.Option("--estimator", metavar="NAME", help="Estimate with a plugin, or module:name."),
]
ColourOption = Annotated[
    str | None, typer.Option("--colour", "--color", metavar="b|w", help="Only this side.")
]
PlayerOption = Annotated[
    str | None, typer.Option("--player", metavar="NAME", help="Only this player's moves.")
]
RankOption = Annotated[
    str | None, typer.Option("--rank", metavar="10k", help="The player's; else it is estimated.")
]
EffortOption = Annotated[
    float, typer.Option("--effort", metavar="X", help="Read X times as much, from 0.1 to 1000.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]
JobsOption = Annotated[
    int | None,
    typer.Option("--jobs", metavar="N", min=1, max=1024, help="Processes; else one for each core."),
]
