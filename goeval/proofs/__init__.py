"""Proofs of fights as SGF. docs/proofs.md defines the format.

`model` says what a proof is and `sgf` stores one. `export` builds it with the reader, which nothing
else here may import. `check` replays it in the game of `rules`, or of `zones`, and has
`shortcuts` confirm whatever is not played out.
"""
