"""Builds an ONNX graph, a node at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper
from torch import Tensor

Axes = Sequence[str | int]

_RUNTIME_OPERATORS = {"MatMulIntegerToFloat"}  # ONNX Runtime's own


class Graph:
    def __init__(self) -> None:
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Adds a node, and names its output. An input is such a name, or else a constant."""
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        output = f"{operator}{len(self._nodes)}"
        domain = "com.microsoft" if operator in _RUNTIME_OPERATORS else None
        # ONNX Runtime 1.18 fails on nodes without names, as it fuses them.
        node = helper.make_node(operator, names, [output], output, domain=domain, **attributes)
        self._nodes.append(node)
        return output

    def _constant(self, value: Any) -> str:
        array = np.asarray(value.detach() if isinstance(value, Tensor) else value)
        name = f"constant{len(self._constants)}"
        array = array.astype(np.float32) if array.dtype == np.float64 else array
        self._constants.append(numpy_helper.from_array(array, name))
        return name

    def part(self, x: str, axis: int, start: int, stop: int = 2**62) -> str:
        return self("Slice", x, [start], [stop], [axis])

    def to_bytes(
        self, inputs: Mapping[str, Axes], outputs: Mapping[str, tuple[str, Axes]]
    ) -> bytes:
        """Each output has its public name, and then the name of its node and its axes."""
        named = [
            helper.make_node("Identity", [node], [name]) for name, (node, _) in outputs.items()
        ]
        graph = helper.make_graph(
            self._nodes + named,
            "goeval",
            [_floats(name, axes) for name, axes in inputs.items()],
            [_floats(name, axes) for name, (_, axes) in outputs.items()],
            self._constants,
        )
        operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        written: bytes = helper.make_model(
            graph, opset_imports=operators, ir_version=8
        ).SerializeToString()
        return written


def _floats(name: str, axes: Axes) -> Any:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, axes)
