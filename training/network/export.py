"""Writes trained weights for ONNX Runtime, with their manifest.

    python -m training.network.export WEIGHTS.pt GAMES OUT.onnx --credit TEXT

The manifest has the figures that training left beside WEIGHTS, and TEXT says whose the GAMES are.
"""

import argparse
import json
from pathlib import Path

from goeval.weights import manifest_path, write_weights
from training.network.calibration import calibrate
from training.network.eight_bits import to_onnx
from training.network.games import read_games
from training.network.model import load_network

RECIPE = (
    "python -m training.network TEACHER GAMES HELD_OUT WEIGHTS.pt; "
    "python -m training.network.export WEIGHTS.pt GAMES network.onnx --credit TEXT"
)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    for name in ("weights", "games", "out"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--credit", required=True)
    parser.add_argument("--positions", type=int, default=600, help="that set the layers' scales")
    args = parser.parse_args(arguments)
    network = load_network(args.weights)
    data = {
        "labels": "model-labelled, by one look of the teacher",
        "games": args.credit,
        **json.loads(manifest_path(args.weights).read_text()),
    }
    seen = calibrate(network, read_games(args.games), args.positions)
    write_weights(args.out, to_onnx(network, seen), recipe=RECIPE, data=data)


if __name__ == "__main__":
    main()
