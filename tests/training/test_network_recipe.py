"""The network's recipe, at a toy size."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from gtp_client import katago_files

if not find_spec("torch"):  # CI installs it for this folder
    pytest.skip("PyTorch is not installed", allow_module_level=not os.environ.get("CI"))

sys.path.append(str(Path(__file__).parents[2]))

import torch

from goeval import Board
from goeval.estimate import network
from goeval.estimate.inputs import encode, membership
from goeval.weights import write_weights
from training.network.batches import Library
from training.network.examples import file_of, open_teacher, save
from training.network.export import to_onnx
from training.network.fitting import Run
from training.network.records import unscored_games
from training.network.sekis import seki_examples
from training.network.selfplay import student_examples

SIZE = 6, 5


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    work, rng = tmp_path_factory.mktemp("work"), np.random.default_rng(1)
    with open_teacher(Path(katago_files()[1]), SIZE) as teacher:
        examples = student_examples(teacher, Run(2, 16, 1).network, SIZE, 3, rng)
        save([*examples, *seki_examples(teacher, SIZE, 1, rng)], file_of(work, "toy", SIZE))
    return Library(work.glob("*.npz"))


def test_labels_turn_with_the_board(library):
    for step in range(16):
        batch = library.draw(1, step)
        stones = batch.planes[..., 2:4].sum(3).flatten(1) > 0
        assert torch.equal(stones, batch.stones > 0)
        assert not batch.policy[:, :-1][stones].any()
        played = torch.nn.functional.pad(stones, (0, 1)).gather(1, batch.played[:, None])[:, 0]
        assert not played[batch.cost.isfinite()].any()


def test_a_resumed_run_ends_where_an_unbroken_one_does(library, tmp_path):
    whole = Run(2, 16, 1)
    whole.train(library, 4)
    Run(2, 16, 1, tmp_path / "run.pt").train(library, 2)
    resumed = Run(2, 16, 1, tmp_path / "run.pt")
    resumed.train(library, 4)
    assert all(map(torch.equal, whole.network.parameters(), resumed.network.parameters()))
    assert not torch.equal(whole.network.stem.weight, Run(2, 16, 1).network.stem.weight)


def test_the_export_answers_as_the_model_does(tmp_path):
    model, board = Run(2, 16, 1).network, Board.from_diagram(".XO..\nXO..X\n..O..")
    write_weights(tmp_path / "toy.onnx", to_onnx(model), recipe="", data={})
    (found,) = network.Network(1, tmp_path / "toy.onnx").estimate([board])
    planes, pools = encode([board])
    outputs = model(torch.tensor(planes).float(), torch.tensor(membership(pools)).float())
    assert found.lead == pytest.approx(outputs.lead.item(), abs=1e-3)
    np.testing.assert_allclose(found.cost, outputs.cost[0].detach(), atol=1e-3)


def test_scored_games_are_skipped_under_any_name(tmp_path):
    (tmp_path / "games").mkdir()
    for name, move in {"suite": "aa", "copy": "aa", "labelled": "bb", "free": "cc"}.items():
        (tmp_path / "games" / f"{name}.sgf").write_text(f"(;SZ[9];B[{move}])")
    (tmp_path / "life.tst").write_text("loadsgf games/suite.sgf 1\n")
    (tmp_path / "games.jsonl").write_text('{"file": "games/labelled.sgf"}\n')
    assert [path.stem for path, _ in unscored_games(tmp_path)] == ["free"]
