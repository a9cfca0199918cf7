"""Where the networks run: on a GPU if there is one."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
HAS_GPU = DEVICE.type == "cuda"
_HAS_BFLOAT = HAS_GPU or torch.cpu._is_avx512_bf16_supported()
PRECISION = torch.bfloat16 if _HAS_BFLOAT else torch.float32


def in_batches(
    function: Callable[..., Sequence[Tensor]], size: int, *inputs: Tensor
) -> list[Tensor]:
    """Its outputs for all the rows. A GPU gets full batches, since it plans anew for each shape."""
    rows, found = len(inputs[0]), []
    if HAS_GPU:
        order = torch.arange(rows + -rows % size, device=DEVICE).clamp(max=rows - 1)
        inputs = tuple(tensor.to(DEVICE)[order] for tensor in inputs)
    for batch in zip(*(tensor.split(size) for tensor in inputs), strict=True):
        found.append(function(*batch))
    return [torch.cat(parts)[:rows].cpu() for parts in zip(*found, strict=True)]
