"""The grapheme-to-phoneme model: a small convolutional network that gives each letter its sounds."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from ....resources import RESOURCES

WEIGHTS = RESOURCES / "phonetics" / "g2p.safetensors"
ALPHABET = " 'abcdefghijklmnopqrstuvwxyz"
REACH = 4  # letters on each side that the first layer sees
PLACES = 12  # distances from either end of the word that it tells apart
FEATURES = (2 * REACH + 1) * len(ALPHABET) + 2 * PLACES


def features(word: str) -> list[list[int]]:
    """For each letter, the input rows to sum: its neighbours, and its distance from each end."""
    codes = [0] * REACH + [ALPHABET.index(letter) for letter in word] + [0] * REACH
    return [
        [slot * len(ALPHABET) + code for slot, code in enumerate(codes[at : at + 2 * REACH + 1])]
        + [
            FEATURES - 2 * PLACES + min(at, PLACES - 1),
            FEATURES - PLACES + min(len(word) - 1 - at, PLACES - 1),
        ]
        for at in range(len(word))
    ]


class Network:
    def __init__(self, path: Path = WEIGHTS) -> None:
        with safe_open(path, "numpy") as file:
            self._sounds = [tuple(sound.split()) for sound in json.loads(file.metadata()["sounds"])]
            self._inputs, self._blocks, self._outputs = (
                file.get_tensor(name).astype(np.float32) for name in ("inputs", "blocks", "outputs")
            )
        self._has_primary = np.array([any(phone[-1] == "1" for phone in sound) for sound in self._sounds])

    def sounds(self, word: str) -> list[tuple[str, ...]]:
        """The phones that each letter of a lower-case word spells, with exactly one primary stress."""
        scores = self._scores(word)
        unstressed = np.where(self._has_primary, -np.inf, scores)
        stressed = np.where(self._has_primary, scores, -np.inf)
        chosen = unstressed.argmax(1)
        accent = (stressed.max(1) - unstressed.max(1)).argmax()
        chosen[accent] = stressed[accent].argmax()
        return [self._sounds[index] for index in chosen]

    def _scores(self, word: str) -> NDArray[np.float32]:
        state = self._inputs[features(word)].sum(1)  # (letters, width)
        padded = np.zeros((len(word) + 2, state.shape[1]), np.float32)
        for block in self._blocks:  # (3 * width, width)
            padded[1:-1] = _normalised(state)
            state += np.maximum(np.concatenate((padded[:-2], padded[1:-1], padded[2:]), 1) @ block, 0)
        return _normalised(state) @ self._outputs  # (letters, sounds)


def _normalised(state: NDArray[np.float32]) -> NDArray[np.float32]:
    centred = state - state.sum(1, keepdims=True) / state.shape[1]
    return centred / np.sqrt((centred * centred).sum(1, keepdims=True) / state.shape[1] + 1e-5)
