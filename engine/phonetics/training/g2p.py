"""Trains the unknown-word model: `python -m barsmith.engine.phonetics.training.g2p`."""

import json
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator

import torch
from safetensors.torch import save
from torch import Tensor, nn
from torch.nn import functional

from ...storage import replacing
from ..english import network, spelling
from . import cmu

WIDTH, DEPTH = 192, 5
BATCH_WORDS = 384
CPU_SECONDS = 220
RAREST_SOUND = 8  # A spelling seen less often than this is a slip in the dictionary, or a foreign name.

Examples = dict[str, list[str]]  # word -> what each of its letters spells


class Tagger(nn.Module):
    """The network that `english.network` runs in numpy."""

    def __init__(self, sounds: int) -> None:
        super().__init__()
        self.inputs = nn.Linear(network.FEATURES, WIDTH, bias=False)
        self.blocks = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH, bias=False) for _ in range(DEPTH))
        self.outputs = nn.Linear(WIDTH, sounds, bias=False)
        nn.init.normal_(self.inputs.weight, std=0.1)

    def forward(self, features: Tensor) -> Tensor:  # (words, letters, features) -> (words, letters, sounds)
        one_hot = torch.zeros(*features.shape[:2], network.FEATURES, dtype=torch.bfloat16)
        state = self.inputs(one_hot.scatter_(2, features, 1))
        for block in self.blocks:
            padded = functional.pad(functional.layer_norm(state, [WIDTH]), (0, 0, 1, 1))
            state = state + block(torch.cat((padded[:, :-2], padded[:, 1:-1], padded[:, 2:]), 2)).relu()
        return self.outputs(functional.layer_norm(state, [WIDTH]))

    def export(self) -> dict[str, Tensor]:
        blocks = torch.stack([weight.T for weight in self.blocks.parameters()])
        tensors = {"inputs": self.inputs.weight.T, "blocks": blocks, "outputs": self.outputs.weight.T}
        return {name: tensor.detach().half().contiguous() for name, tensor in tensors.items()}


def aligned_words() -> Examples:
    examples = {}
    for word, (phones, *_) in cmu.entries().items():
        if cmu.is_plain(word) and not cmu.is_held_out(word):
            sounds = spelling.align(word, phones)
            if sounds and spelling.is_regular(word, sounds):
                examples[word] = [" ".join(sound) for sound in sounds]
    counts = Counter(sound for sounds in examples.values() for sound in sounds)
    return {
        word: sounds
        for word, sounds in examples.items()
        if min(map(counts.__getitem__, sounds)) >= RAREST_SOUND
    }


def batches(examples: Examples, sounds: list[str]) -> Iterator[tuple[Tensor, Tensor]]:
    """Endless shuffled batches, each of words of one length, so that none needs padding."""
    labels = {sound: index for index, sound in enumerate(sounds)}
    by_length = defaultdict(list)
    for word in examples:
        by_length[len(word)].append(word)
    groups = [
        (
            torch.tensor([network.features(word) for word in words]),
            torch.tensor([[labels[sound] for sound in examples[word]] for word in words]),
        )
        for words in by_length.values()
        if len(words) >= BATCH_WORDS // 4
    ]
    while True:
        epoch = [
            (features[rows], targets[rows])
            for features, targets in groups
            for rows in torch.randperm(len(features)).chunk(len(features) // BATCH_WORDS + 1)
        ]
        random.shuffle(epoch)
        yield from epoch


def train(examples: Examples, sounds: list[str]) -> Tagger:
    model = Tagger(len(sounds))
    schedule = [
        (torch.optim.Muon(model.blocks.parameters(), weight_decay=0.05), 0.02),
        (torch.optim.AdamW([model.inputs.weight, model.outputs.weight], weight_decay=0.02), 0.006),
    ]
    started = time.process_time()
    for step, (features, targets) in enumerate(batches(examples, sounds)):
        left = 1 - (time.process_time() - started) / CPU_SECONDS
        if left <= 0:
            break
        with torch.autocast("cpu", torch.bfloat16):
            loss = functional.cross_entropy(model(features).flatten(0, 1), targets.flatten())
        loss.backward()
        for optimiser, rate in schedule:
            optimiser.param_groups[0]["lr"] = rate * min(left, (step + 1) / 30)
            optimiser.step()
            optimiser.zero_grad()
        if step % 200 == 0:
            print(f"step {step}: loss {loss.item():.3f}, {left:.0%} of the time left", flush=True)
    return model


def main() -> None:
    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    examples = aligned_words()
    sounds = sorted({sound for sounds in examples.values() for sound in sounds})
    print(f"{len(examples)} words, {len(sounds)} sounds", flush=True)
    weights = save(train(examples, sounds).export(), {"sounds": json.dumps(sounds)})
    with replacing(network.WEIGHTS) as draft:
        draft.write_bytes(weights)


if __name__ == "__main__":
    main()
