"""Where the networks run: on a GPU if there is one."""

import torch

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
HAS_GPU = DEVICE.type == "cuda"
# On other processors, 16 bits are slower.
PRECISION = torch.bfloat16 if HAS_GPU or torch.cpu._is_avx512_bf16_supported() else torch.float32
