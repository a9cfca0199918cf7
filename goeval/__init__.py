"""How hard is this string to capture, who wins this race, does this group live, and why?

The public API is the names in `__all__`, here and in the subpackages.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from goeval import pickles  # noqa: F401  # those of earlier releases need its table
from goeval.errors import GoevalError, IllegalMoveError

if TYPE_CHECKING:
    from goeval.estimate.estimator import Estimate, Estimator
    from goeval.estimate.katago import KataGo
    from goeval.estimate.search import Candidate
    from goeval.features.entropy import Entropy, capture_orders, entropy
    from goeval.features.maps import entropy_map
    from goeval.features.planes import feature_planes
    from goeval.go.board import Board, String
    from goeval.go.names import name_move
    from goeval.go.search import SearchResult, search
    from goeval.play.evaluation import Evaluation, evaluate
    from goeval.play.people import human_moves
    from goeval.play.ranks import Rank
    from goeval.proofs.check import TrustedNode, Verification, verify
    from goeval.proofs.export import export_proof
    from goeval.reading.tactics import Tactic, attack, defend
    from goeval.records.loading import load, load_all
    from goeval.records.record import Record
    from goeval.review.game import Review, review_game
    from goeval.review.moment import Moment
    from goeval.review.one_move import review_move
    from goeval.review.story import PhaseTally, Rating
    from goeval.server.running import Server, serve
    from goeval.status.fights import Fight, fights
    from goeval.status.groups import Group, groups, ownership
    from goeval.status.scoring import Score, score
    from goeval.status.solution import Solution
    from goeval.teaching.anki import problem_deck
    from goeval.teaching.checking import Check, Finding, check
    from goeval.teaching.from_games import problems
    from goeval.teaching.growing import Variation
    from goeval.teaching.pupil import PlayerStudy, study
    from goeval.teaching.pupil_page import study_page
    from goeval.teaching.sheet import problem_sheet
    from goeval.teaching.trees import AnswerTree, answer_tree
    from goeval.teaching.what_if import WhatIf, what_if
    from goeval.tsumego.solve import connect, solve

__version__ = "0.1.0"

__all__ = [
    "AnswerTree",
    "Board",
    "Candidate",
    "Check",
    "Entropy",
    "Estimate",
    "Estimator",
    "Evaluation",
    "Fight",
    "Finding",
    "GoevalError",
    "Group",
    "IllegalMoveError",
    "KataGo",
    "Moment",
    "PhaseTally",
    "PlayerStudy",
    "Rank",
    "Rating",
    "Record",
    "Review",
    "Score",
    "SearchResult",
    "Server",
    "Solution",
    "String",
    "Tactic",
    "TrustedNode",
    "Variation",
    "Verification",
    "WhatIf",
    "answer_tree",
    "attack",
    "capture_orders",
    "check",
    "connect",
    "defend",
    "entropy",
    "entropy_map",
    "evaluate",
    "export_proof",
    "feature_planes",
    "fights",
    "groups",
    "human_moves",
    "load",
    "load_all",
    "name_move",
    "ownership",
    "problem_deck",
    "problem_sheet",
    "problems",
    "review_game",
    "review_move",
    "score",
    "search",
    "serve",
    "solve",
    "study",
    "study_page",
    "verify",
    "what_if",
]

# Each module is imported when one of its names is first used, so that start-up stays quick.
# The names that `__all__` lacks are parts of results, which pickles find here.
_HOMES = {
    "estimate.estimator": ["Estimate", "Estimator"],
    "estimate.katago": ["KataGo"],
    "estimate.search": ["Candidate"],
    "play.evaluation": ["Evaluation", "evaluate"],
    "play.people": ["human_moves"],
    "play.ranks": ["Rank"],
    "go.board": ["Board", "String"],
    "features.entropy": ["Entropy", "capture_orders", "entropy"],
    "features.planes": ["feature_planes"],
    "status.fights": ["Fight", "fights"],
    "status.groups": ["Group", "groups", "ownership"],
    "features.maps": ["entropy_map"],
    "status.scoring": ["Score", "score"],
    "go.names": ["name_move"],
    "go.search": ["SearchResult", "search"],
    "status.solution": ["Solution"],
    "tsumego.solve": ["connect", "solve"],
    "reading.tactics": ["Tactic", "attack", "defend"],
    "records.loading": ["load", "load_all"],
    "proofs.check": ["TrustedNode", "Verification", "verify"],
    "proofs.export": ["export_proof"],
    "records.record": ["Record"],
    "reading.counting": ["LibertyCount", "RaceCount"],
    "review.tracks": ["LastChance", "State", "Track"],
    "review.game": ["Correction", "Review", "Tally", "review_game"],
    "review.moment": ["Moment"],
    "review.one_move": ["review_move"],
    "review.story": ["PhaseTally", "Rating"],
    "server.running": ["Server", "serve"],
    "teaching.anki": ["problem_deck"],
    "teaching.pupil": ["Example", "GameTally", "Loss", "PlayerStudy", "ThemeTally", "study"],
    "teaching.pupil_page": ["study_page"],
    "teaching.checking": ["Check", "Finding", "check"],
    "teaching.from_games": ["problems"],
    "teaching.growing": ["Variation"],
    "teaching.sheet": ["problem_sheet"],
    "teaching.trees": ["AnswerTree", "answer_tree"],
    "teaching.what_if": ["WhatIf", "what_if"],
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"goeval.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'goeval' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
