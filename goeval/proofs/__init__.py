"""Proofs of fights as SGF. docs/proofs.md defines the format.

`model` says what a proof is and `sgf` stores one. `export` builds it with the reader, which nothing
else here may import. `check` replays it in the game of `rules`, and has `shortcuts` and `inside`
confirm whatever is not played out.
"""

__all__: list[str] = []
