"""Kyubyong Park and Seanie Lee's g2pM (Apache-2.0), which labels text for our faster model to learn from.

Its files are pickles. They are only disassembled, for their strings and numbers; nothing is unpickled.
"""

import pickletools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import torch

from .sources import package_file, tidy

_BATCH = 512


def _arguments(name: str, *opcodes: str) -> list[Any]:
    operations = pickletools.genops(package_file("g2pM", name).read_bytes())
    return [argument for opcode, argument, _ in operations if opcode.name.endswith(opcodes)]


def _weights() -> dict[str, torch.Tensor]:
    """Flat float32 arrays by name: each array's bytes follow its dotted name."""
    names = [name for name in _arguments("np_ckpt.pkl", "UNICODE") if "." in name]
    arrays = [data for data in _arguments("np_ckpt.pkl", "BYTES") if len(data) > 1]
    return {
        name: torch.frombuffer(bytearray(data), dtype=torch.float32)
        for name, data in zip(names, arrays, strict=True)
    }


def _numbered(name: str) -> dict[str, int]:
    return dict(zip(_arguments(name, "UNICODE"), _arguments(name, "BININT1", "BININT2"), strict=True))


class Teacher(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.characters = _numbered("char2idx.pkl")
        classes = _numbered("class2idx.pkl")
        self.readings = [tidy(reading) for reading in sorted(classes, key=classes.__getitem__)]
        self.embedding = torch.nn.Embedding(len(self.characters), 64)
        self.lstm = torch.nn.LSTM(64, 32, batch_first=True, bidirectional=True)
        self.logit_layer = torch.nn.Sequential(
            torch.nn.Linear(64, 32), torch.nn.ReLU(), torch.nn.Linear(32, len(classes))
        )
        weights = _weights()
        self.load_state_dict(
            {name: weights[name].view_as(empty) for name, empty in self.state_dict().items()}
        )

    def label(self, sentences: Sequence[str]) -> Iterator[tuple[str, list[str | None]]]:
        """Each sentence with a reading for each character. It is None where the teacher is unsure."""
        by_length = defaultdict(list)
        for sentence in sentences:
            by_length[len(sentence)].append(sentence)
        unknown = self.characters["<UNK>"]
        for group in by_length.values():
            for start in range(0, len(group), _BATCH):
                batch = group[start : start + _BATCH]
                # Its authors mark a sentence's start and end with these two Korean words.
                codes = torch.tensor(
                    [[self.characters.get(c, unknown) for c in f"시{text}끝"] for text in batch]
                )
                with torch.inference_mode():
                    chances, best = (
                        self.logit_layer(self.lstm(self.embedding(codes))[0][:, 1:-1]).softmax(2).max(2)
                    )
                for text, indices in zip(batch, best.where(chances > 0.7, -1).tolist(), strict=True):
                    yield text, [self.readings[index] if index >= 0 else None for index in indices]
