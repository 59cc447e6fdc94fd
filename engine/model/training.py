"""The training loop. It knows nothing of lyrics, and resumes exactly where a kill left it."""

import time
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from ..storage import replacing
from . import team

SECONDS_BETWEEN_CHECKPOINTS = 45


@dataclass(frozen=True)
class Schedule:
    """A short warm-up, a steady rate, and a straight fall to zero over the last `cooling` of the steps."""

    steps: int
    rate: float
    cooling: float = 0.6
    warming: int = 20  # steps

    def factor(self, step: int) -> float:
        falling = (self.steps - step) / (self.cooling * self.steps) if self.cooling else 1.0
        return min(1.0, (step + 1) / self.warming, falling)


def best_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 is several times faster than float32 where the hardware has it, and far slower elsewhere."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.bfloat16 if native else torch.float32


def precision(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=best_dtype(device) == torch.bfloat16)


def train(
    network: nn.Module, loss_at: Callable[[int], Tensor], schedule: Schedule, checkpoint: Path
) -> Generator[tuple[int, float], None, None]:
    """Yield each step's number and loss, going on from `checkpoint` if it is there.

    Under `torchrun`, `loss_at` should give each process another batch.
    """
    parameters = {name: p for name, p in network.named_parameters() if p.requires_grad}
    optimizers = _optimizers(parameters, schedule.rate)
    start = restore(checkpoint, network, optimizers) if checkpoint.exists() else 0
    device = next(iter(parameters.values())).device
    saved = time.monotonic()
    for step in range(start, schedule.steps):
        with precision(device):
            loss = loss_at(step)
        (loss / team.size()).backward()
        team.add_up([p.grad for p in parameters.values() if p.grad is not None])
        nn.utils.clip_grad_norm_(parameters.values(), 1.0)
        for optimizer in optimizers:
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * schedule.factor(step)
            optimizer.step()
            optimizer.zero_grad()
        due = step + 1 == schedule.steps or time.monotonic() - saved > SECONDS_BETWEEN_CHECKPOINTS
        if due and team.rank() == 0:
            _save(checkpoint, step + 1, parameters, optimizers)
            saved = time.monotonic()
        yield step + 1, loss.item()


def _optimizers(parameters: dict[str, nn.Parameter], rate: float) -> list[torch.optim.Optimizer]:
    """Muon for whole matrices, which it trains in about half the steps, and AdamW for the rest."""
    matrices = {n: p for n, p in parameters.items() if p.dim() == 2 and n.endswith(".weight")}
    adapters = {n: p for n, p in parameters.items() if n.endswith((".up", ".down"))}
    others = {n: p for n, p in parameters.items() if n not in matrices and n not in adapters}
    groups = [
        # The extra embeddings start at zero, and under an adapter must soon be as large as the base's own.
        {"params": list(others.items()), "peak": rate * (4 if adapters else 1.5)},
        {"params": list(adapters.items()), "peak": rate},
    ]
    adam = torch.optim.AdamW(
        [g for g in groups if g["params"]], betas=(0.9, 0.98), weight_decay=0.01, fused=True
    )
    if not matrices:
        return [adam]
    muon_group = {"params": list(matrices.items()), "peak": rate}
    return [adam, torch.optim.Muon([muon_group], weight_decay=0.1, adjust_lr_fn="match_rms_adamw")]


def _named(optimizer: torch.optim.Optimizer) -> Iterator[tuple[str, nn.Parameter]]:
    for group in optimizer.param_groups:
        yield from zip(group["param_names"], group["params"], strict=True)


def _save(
    path: Path, step: int, parameters: dict[str, nn.Parameter], optimizers: list[torch.optim.Optimizer]
) -> None:
    tensors = {"step": torch.tensor(step), **{name: p.detach() for name, p in parameters.items()}}
    for optimizer in optimizers:
        for name, parameter in _named(optimizer):
            tensors |= {f"{name}/{key}": value for key, value in optimizer.state[parameter].items()}
    with replacing(path) as draft:
        save_file(tensors, draft)


def restore(path: Path, network: nn.Module, optimizers: list[torch.optim.Optimizer] | None = None) -> int:
    """Load a checkpoint, and return the number of steps that made it."""
    tensors = load_file(path)
    network.load_state_dict(tensors, strict=False)
    for optimizer in optimizers or ():
        for name, parameter in _named(optimizer):
            state = {
                key.removeprefix(f"{name}/"): t for key, t in tensors.items() if key.startswith(f"{name}/")
            }
            optimizer.state[parameter] = {key: t.to(parameter.device, copy=True) for key, t in state.items()}
    return int(tensors["step"])
