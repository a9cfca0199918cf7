"""How hard is this string to capture, who wins this race, does this group live, and why?

The public API is the names in `__all__`, here and in the subpackages.
"""

from goeval.errors import GoevalError, IllegalMoveError
from goeval.go.board import Board, String
from goeval.go.entropy import Entropy, capture_orders, entropy
from goeval.go.features import feature_planes
from goeval.go.fights import Fight, fights
from goeval.go.maps import entropy_map
from goeval.go.search import SearchResult, search
from goeval.go.solve import Solution, solve
from goeval.records.loading import load, load_all
from goeval.records.proofs.check import TrustedNode, Verification, verify
from goeval.records.proofs.export import export_proof
from goeval.records.record import Record

__version__ = "0.1.0"

__all__ = [
    "Board",
    "Entropy",
    "Fight",
    "GoevalError",
    "IllegalMoveError",
    "Record",
    "SearchResult",
    "Solution",
    "String",
    "TrustedNode",
    "Verification",
    "capture_orders",
    "entropy",
    "entropy_map",
    "export_proof",
    "feature_planes",
    "fights",
    "load",
    "load_all",
    "search",
    "solve",
    "verify",
]
