"""Makes the pattern weights of one of the reader's goals, from a seed and counts."""

import argparse
from dataclasses import fields
from pathlib import Path

from goeval._core.reading import MODELS
from goeval._core.weights import path_of
from training.patterns.recipe import Recipe, make

parser = argparse.ArgumentParser("python -m training.patterns", description=__doc__)
parser.add_argument("goal", choices=MODELS)
for count in fields(Recipe)[1:]:
    parser.add_argument(f"--{count.name}", type=int, default=count.default, help="%(default)s")
parser.add_argument(
    "--records", type=Path, metavar="ROOT", help="adds ROOT/games, less those that ROOT scores"
)
parser.add_argument("--credit", default="", help="whose those games are, for the manifest")
parser.add_argument("--output", type=Path, help="by default the file that goeval ships")
options = vars(parser.parse_args())
output, root, credit = map(options.pop, ("output", "records", "credit"))
if root and not credit:
    parser.error("--records needs --credit")
make(Recipe(**options), output or path_of(options["goal"]), root, credit)
