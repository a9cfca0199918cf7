"""Estimates of the whole board: who owns what, who leads, and where to play.

`estimator.py` has the interface. `network.py` and `katago.py` implement it, and `search.py` is the
engine that searches on it.
"""
