"""Proofs of fights as SGF. docs/proofs.md defines the format.

`model` says what a proof is and `sgf` stores one. `export` builds it with the reader; `check`
needs only `rules`, and must never import the reader.
"""

__all__: list[str] = []
