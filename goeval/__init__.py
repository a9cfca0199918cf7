"""How hard is this string to capture, who wins this race, does this group live, and why?

The public API is the names in `__all__`, here and in the subpackages.
"""

import ast
from importlib import import_module
from typing import TYPE_CHECKING

from goeval import pickles  # noqa: F401  # those of earlier releases need its table
from goeval.errors import GoevalError as GoevalError, IllegalMoveError as IllegalMoveError

# Each module is imported when one of its names is first used, so that start-up stays quick.
if TYPE_CHECKING:
    from goeval.estimate.estimator import Estimate as Estimate, Estimator as Estimator
    from goeval.estimate.katago import KataGo as KataGo
    from goeval.estimate.search import Candidate as Candidate
    from goeval.features.entropy import (
        Entropy as Entropy,
        capture_orders as capture_orders,
        entropy as entropy,
    )
    from goeval.features.planes import entropy_map as entropy_map, feature_planes as feature_planes
    from goeval.go.board import Board as Board, String as String
    from goeval.go.names import name_move as name_move
    from goeval.go.search import SearchResult as SearchResult, search as search
    from goeval.play.evaluation import Evaluation as Evaluation, evaluate as evaluate
    from goeval.play.people import human_moves as human_moves
    from goeval.play.ranks import Rank as Rank
    from goeval.proofs.check import (
        TrustedNode as TrustedNode,
        Verification as Verification,
        verify as verify,
    )
    from goeval.proofs.export import export_proof as export_proof
    from goeval.reading.tactics import Tactic as Tactic, attack as attack, defend as defend
    from goeval.records.loading import load as load, load_all as load_all
    from goeval.records.record import Record as Record
    from goeval.review.game import Review as Review, review_game as review_game
    from goeval.review.moment import Moment as Moment
    from goeval.review.one_move import review_move as review_move
    from goeval.review.story import PhaseTally as PhaseTally, Rating as Rating
    from goeval.server.running import Server as Server, serve as serve
    from goeval.status.fights import Fight as Fight, fights as fights
    from goeval.status.groups import Group as Group, groups as groups, ownership as ownership
    from goeval.status.scoring import Score as Score, score as score
    from goeval.status.solution import Solution as Solution
    from goeval.teaching.anki import problem_deck as problem_deck
    from goeval.teaching.checking import Check as Check, Finding as Finding, check as check
    from goeval.teaching.from_games import problems as problems
    from goeval.teaching.growing import Variation as Variation
    from goeval.teaching.pupil import PlayerStudy as PlayerStudy, study as study
    from goeval.teaching.pupil_page import study_page as study_page
    from goeval.teaching.sheet import problem_sheet as problem_sheet
    from goeval.teaching.trees import AnswerTree as AnswerTree, answer_tree as answer_tree
    from goeval.teaching.what_if import WhatIf as WhatIf, what_if as what_if
    from goeval.tsumego.solve import connect as connect, solve as solve

__version__ = "0.1.0"

_PARTS = {  # of results, which pickles find here
    "reading.counting": ["LibertyCount", "RaceCount"],
    "review.tracks": ["LastChance", "State", "Track"],
    "review.game": ["Correction", "Tally"],
    "teaching.pupil": ["Example", "GameTally", "Loss", "ThemeTally"],
}

if not TYPE_CHECKING:
    # The public names are those imported `as` themselves above, so that there is only one list.
    _HOMES = {
        alias.name: node.module
        for node in ast.walk(ast.parse(__spec__.loader.get_data(__file__)))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if alias.asname
    }
    __all__ = sorted(_HOMES)
    _HOMES |= {name: f"goeval.{home}" for home, names in _PARTS.items() for name in names}

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'goeval' has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(_HOMES[name]), name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
