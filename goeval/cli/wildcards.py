"""Windows' shells leave `*.sgf` for the program to expand."""

import glob
import os


def expand(arguments: list[str]) -> list[str]:
    """As a Unix shell would, except that brackets, which servers put in file names, are plain."""
    expanded = []
    for argument in arguments:
        is_pattern = not argument.startswith("-") and ("*" in argument or "?" in argument)
        pattern = os.path.expanduser(argument).replace("[", "[[]")
        expanded += (is_pattern and sorted(glob.glob(pattern, recursive=True))) or [argument]
    return expanded
