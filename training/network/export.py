"""Writes a trained network in the form that ONNX Runtime reads."""

import copy
import io
import warnings

import torch

from goeval._core.entropy import INPUT_PLANES
from training.network.model import Network, Outputs


def to_onnx(network: Network) -> bytes:
    """For any board size, and any number of boards and pools."""
    sample = torch.zeros(2, 7, 9, len(INPUT_PLANES)), torch.ones(2, 63, 5)
    axes = {name: {0: "boards"} for name in Outputs._fields}
    axes |= {name: {0: "boards", 1: "moves"} for name in ("policy", "cost")}
    axes["ownership"] = {0: "boards", 1: "points"}
    axes["planes"] = {0: "boards", 1: "rows", 2: "columns"}
    axes["members"] = {0: "boards", 1: "points", 2: "pools"}
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            copy.deepcopy(network).cpu(),
            sample,
            file,
            input_names=["planes", "members"],
            output_names=list(Outputs._fields),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    return file.getvalue()
