"""Train both models: `python -m barsmith.engine.compose.training SCORES WORK`.

Stop it at any time and run it again to go on. It writes melody.safetensors and piano.safetensors in WORK.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from ...model.seen import SeenLines
from ...model.training import Schedule, train
from ..features import Ints, interval_counts, runs_of
from ..network import MelodyNetwork, NoteNetwork, PianoNetwork, save_network
from .examples import batch, melody_examples, piano_examples, pitch_patterns, with_less_help
from .pieces import Piece, load_pieces

MELODY, PIANO = Schedule(600, 3e-3, 0.8), Schedule(1400, 3e-3, 0.8)
SEQUENCES = 32  # in a batch


def melody_loss(network: MelodyNetwork, rows: Ints) -> Tensor:
    steps = torch.from_numpy(with_less_help(rows))
    return F.cross_entropy(network.pitch_logits(network(steps[..., :-1])).mT, steps[..., -1])


def piano_loss(network: PianoNetwork, rows: Ints) -> Tensor:
    steps = torch.from_numpy(rows)
    states, keys, gaps = network(steps[..., :-2]), steps[..., -2], steps[..., -1]
    key_loss = F.cross_entropy(network.pitch_logits(states).mT, keys)
    return key_loss + F.cross_entropy(network.gap_logits(states, keys).mT, gaps)


def fit(
    network: NoteNetwork,
    loss: Callable[[Ints], Tensor],
    examples: Sequence[tuple[Piece, Ints]],
    schedule: Schedule,
    checkpoint: Path,
) -> None:
    known = np.concatenate([rows for piece, rows in examples if not piece.held_out])
    unseen = np.concatenate([rows for piece, rows in examples if piece.held_out and piece.harmony.pop])
    print(
        f"{checkpoint.stem}: {len(known):,} notes, {sum(map(Tensor.numel, network.parameters())):,} weights"
    )
    for step, value in train(network, lambda step: loss(batch(known, step, SEQUENCES)), schedule, checkpoint):
        if step % 200 == 0:
            network.eval()
            with torch.no_grad():
                held_out = loss(batch(unseen, 0, 4 * SEQUENCES)).item()
            network.train()
            print(
                f"{time.process_time():.0f} s, step {step}: {value:.3f}, held out {held_out:.3f}", flush=True
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scores", type=Path, help="the folder of archives that docs/compose.md lists")
    parser.add_argument("work", type=Path, help="a folder for checkpoints and the models")
    arguments = parser.parse_args()
    work = arguments.work
    work.mkdir(parents=True, exist_ok=True)
    pieces = load_pieces(arguments.scores, work / "pieces.npz")
    known = [piece for piece in pieces if not piece.held_out]
    torch.manual_seed(0)

    melody, examples = MelodyNetwork(), [(piece, melody_examples(piece)) for piece in pieces]
    fit(melody, lambda rows: melody_loss(melody, rows), examples, MELODY, work / "melody.checkpoint")
    seen = SeenLines.of({run for piece in known for run in runs_of(piece.pitches)})
    intervals = np.sum([interval_counts(piece.pitches) for piece in known if piece.harmony.pop], 0)
    extras = {"intervals": intervals / intervals.sum(), **pitch_patterns(known), **seen.filters}
    save_network(work / "melody.safetensors", melody, extras)

    piano, examples = PianoNetwork(), [(piece, piano_examples(piece)) for piece in pieces if len(piece.piano)]
    fit(piano, lambda rows: piano_loss(piano, rows), examples, PIANO, work / "piano.checkpoint")
    save_network(work / "piano.safetensors", piano, {})


if __name__ == "__main__":
    main()
