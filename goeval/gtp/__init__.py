"""The Go Text Protocol: goeval as an engine, alone or in front of another."""

from goeval.gtp.engine import Engine

__all__ = ["Engine"]
