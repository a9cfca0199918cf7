"""The fitted pattern weights: a signed byte each, in the order of the core's hashes."""

from functools import cache
from pathlib import Path

PATH = Path(__file__).with_name("weights.bin")


@cache
def shipped() -> bytes:
    return PATH.read_bytes()
