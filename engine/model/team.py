"""The processes that `torchrun` starts to train one model. Without it, the team is this process alone."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import torch
from torch import Tensor, distributed


def rank() -> int:
    """This process's number. Number 0 leads: it alone writes files and reports."""
    return int(os.environ["RANK"]) if distributed.is_torchelastic_launched() else 0


def size() -> int:
    return int(os.environ["WORLD_SIZE"]) if distributed.is_torchelastic_launched() else 1


@contextmanager
def joined() -> Iterator[torch.device]:
    """Yield this process's device: its share of CUDA's or Apple's GPUs, else the processor."""
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    if not distributed.is_torchelastic_launched():
        yield device
        return
    if device.type == "cuda":
        torch.cuda.set_device(device := torch.device("cuda", int(os.environ["LOCAL_RANK"])))
    else:
        device = torch.device("cpu")  # Apple's GPU cannot be shared.
    distributed.init_process_group(distributed.get_default_backend_for_device(device))
    try:
        yield device
    finally:
        distributed.destroy_process_group()


def add_up(tensors: Sequence[Tensor]) -> None:
    """Replace each tensor by its sum over the team. Every process waits here for the others."""
    if size() > 1:
        distributed.all_reduce(flat := torch.cat([tensor.flatten() for tensor in tensors]))
        for tensor, total in zip(tensors, flat.split([tensor.numel() for tensor in tensors]), strict=True):
            tensor.copy_(total.view_as(tensor))
