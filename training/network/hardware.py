"""Where the networks run: on a GPU if there is one."""

import torch

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
HAS_GPU = DEVICE.type == "cuda"
PRECISION = torch.bfloat16 if HAS_GPU else torch.float32
