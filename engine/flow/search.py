"""Choose a slot for each syllable.

The single likeliest flow is a poor guess at which syllables fall on the beat, because many flows are nearly
as likely. So we sum over all flows for each syllable's chance of being on a beat, then take the natural
flow that agrees best with those chances (minimum Bayes risk decoding).
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .cues import Cue
from .habits import Array, Habits

_WORTH_A_BEAT = 0.35  # F1 is highest if we mark each syllable whose chance is above half of that F1
_AGREEMENT = 6.0  # the weight of agreeing with the chances, against the flow's own log likelihood
_ORDER = 1e3  # what a pin or a model's beat is worth: more than any habit
_NOVELTY = 1.2  # the cost, to an alternative flow, of each slot that an earlier one gave the same syllable
_NEVER = 1e-30


class Frame(NamedTuple):
    """The odds of each state for a line's first syllable, its last before any ad-lib, and every one."""

    first: Array
    last: Array
    each: Array  # zero where the line may not be


def choose_slots(
    chain: Habits,
    cues: Sequence[Cue],
    frame: Frame,
    *,
    pinned: Mapping[int, int],
    on_beat: Sequence[int],
    variant: int,
) -> list[int]:
    """The slot of each syllable, counted from the downbeat.

    `pinned` syllables get their slots, and just those in `on_beat` (if any) get beats, as far as can be.
    """
    fits = np.array([chain.fit(cue) for cue in cues]) * frame.each
    fits[0] *= frame.first
    fits[max((index for index, cue in enumerate(cues) if not cue.adlib), default=-1)] *= frame.last
    for index, slot in pinned.items():
        fits[index, chain.slots != slot] *= _NEVER
    steps = [chain.step(cue.pause) for cue in cues[:-1]]
    chances = _chances(fits, [odds for odds, _ in steps]) @ chain.on_beat
    gains = _AGREEMENT * (chances - _WORTH_A_BEAT)
    if on_beat and not variant:
        gains[:] = -_ORDER / 100
        gains[list(on_beat)] = _ORDER / 50
    with np.errstate(divide="ignore"):
        scores = np.log(fits) + gains[:, None] * chain.on_beat
    for index, slot in pinned.items():
        scores[index, chain.slots == slot] += _ORDER

    moves = [logs for _, logs in steps]
    flows = [chain.slots[_best_path(scores, moves)].tolist()]
    for _ in range(8 * variant):
        scores -= _NOVELTY * (chain.slots == np.array(flows[-1])[:, None])
        if (flow := chain.slots[_best_path(scores, moves)].tolist()) not in flows:
            flows.append(flow)
        if len(flows) > variant:
            break
    return flows[variant % len(flows)]


def _chances(fits: Array, moves: Sequence[Array]) -> Array:
    """The chance of each state for each syllable, over all paths (the forward-backward algorithm)."""
    forward, backward = fits.copy(), np.ones(fits.shape)
    for index, move in enumerate(moves):
        forward[index + 1] *= forward[index] @ move
        backward[-index - 2] = moves[-index - 1] @ (backward[-index - 1] * fits[-index - 1])
        if index % 4 == 3:  # Often enough to keep clear of underflow.
            forward[index + 1] /= forward[index + 1].max() or 1
            backward[-index - 2] /= backward[-index - 2].max() or 1
    both = forward * backward
    return both / np.maximum(both.sum(axis=1, keepdims=True), np.finfo(float).tiny)


def _best_path(scores: Array, moves: Sequence[Array]) -> list[int]:
    """The Viterbi algorithm."""
    best = [scores[0]]
    for score, move in zip(scores[1:], moves, strict=True):
        best.append((best[-1][:, None] + move).max(axis=0) + score)
    path = [int(best.pop().argmax())]
    for move in reversed(moves):
        path.append(int((best.pop() + move[:, path[-1]]).argmax()))
    return path[::-1]
