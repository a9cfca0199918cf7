"""The pattern weights that guide the reader: a signed byte for each feature."""

from functools import cache
from pathlib import Path

from goeval.weights import read_weights


def path_of(goal: str) -> Path:
    return Path(__file__).with_name(f"{goal}.bin")


@cache
def shipped(goal: str) -> bytes:
    return read_weights(path_of(goal))
