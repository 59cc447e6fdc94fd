"""What a line network is trained to do: predict the next token, and whether the last word is on a beat."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional as F

from .examples import IGNORED, Batch
from .network import LineNetwork

BEAT_WEIGHT = 0.3


def losses(network: LineNetwork, outputs: Sequence[int], batch: Batch) -> tuple[Tensor, Tensor]:
    """The summed token loss and beat loss, in nats."""
    steps, targets, beats = (tensor.to(network.mark_outputs.device) for tensor in batch)
    states, rows = network(steps), network.output_rows(outputs)
    chosen, labelled = targets != IGNORED, beats != IGNORED
    # Column 0 is [BEAT]. It takes no position of its own, so it does not compete with the next token.
    tokens = F.cross_entropy(F.linear(states[chosen], rows[1:]).float(), targets[chosen] - 1, reduction="sum")
    beat_logits = F.linear(states[labelled], rows[:1]).float().squeeze(-1)
    return tokens, F.binary_cross_entropy_with_logits(beat_logits, beats[labelled].float(), reduction="sum")


def training_loss(network: LineNetwork, outputs: Sequence[int], batch: Batch) -> Tensor:
    tokens, beats = losses(network, outputs, batch)
    return (tokens + BEAT_WEIGHT * beats) / torch.count_nonzero(batch.targets != IGNORED)
