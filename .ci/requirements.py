"""Prints requirements from pyproject.toml, a line each, so that they are stated only there."""

import argparse
import tomllib
from pathlib import Path

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("groups", nargs="+", help="build, run, or the name of an extra")
parser.add_argument("--lowest", action="store_true", help="pin each lower bound")
options = parser.parse_args()

settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
groups = {
    "build": settings["build-system"]["requires"],
    "run": settings["project"]["dependencies"],
    **settings["project"]["optional-dependencies"],
}
for group in options.groups:
    for requirement in groups[group]:
        if not requirement.startswith("goeval"):
            print(requirement.replace(">=", "==") if options.lowest else requirement)
