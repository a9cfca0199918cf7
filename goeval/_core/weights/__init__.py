"""The pattern weights that guide the reader: a signed byte for each feature."""

from functools import cache
from pathlib import Path
from typing import Literal


@cache
def shipped(name: Literal["life", "capture"]) -> bytes:
    return Path(__file__).with_name(f"{name}.bin").read_bytes()
