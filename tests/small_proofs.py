"""Small fights, and their proofs as files."""

from small_fights import Fight

import goeval

NODES = 200_000

THREE = "oX...Xo oXXXXXo ooooooo #######"
CORNER_KO = ".o.Xo oXXXo XXooo ooo## #####"
SEKI = "oX.ooo.Xo oXXXXXXXo ooooooooo #########"
RACE_SEKI = "oX.Ox oX.Ox oXXOx oooxx #####"
NEEDLESS_KO = "X.xOOOx XXo..Ox X.xxoxx o.oooxx #######"
LONG_RACE = "o.XO.x " * 16 + "oooxxx ######"


def solve(fight, to_play):
    return goeval.solve(
        fight.board,
        min(fight.targets),
        min(fight.stake, default=None),
        to_play=to_play,
        region=sorted(fight.region),
        nodes=NODES,
    )


def export(diagram, to_play, nodes=NODES):
    fight = Fight.parse(diagram)
    return goeval.export_proof(fight.board, solve(fight, to_play), nodes=nodes)
