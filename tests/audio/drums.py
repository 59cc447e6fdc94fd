"""Drum loops at a known tempo, for the tests and benchmarks of the beat finder."""

import numpy as np

# Kick, snare and hats, a character to each sixteenth.
PATTERNS = {
    "plain": ("x.......x.......", "....x.......x...", "x.x.x.x.x.x.x.x."),
    "boom bap": ("x.........x.....", "....x.......x...", "x.x.x.x.x.x.x.x."),
    "busy": ("x..x...x..x.....", "....x.......x...", "xxxxxxxxxxxxxxxx"),
    "funk": ("x.x...x...x..x..", "....x.......x...", "x.x.x.x.x.x.x.x."),
    "house": ("x...x...x...x...", "....x.......x...", "..x...x...x...x."),
    "dembow": ("x...x...x...x...", "...x..x....x..x.", "x.x.x.x.x.x.x.x."),
    "sparse": ("x......x........", "....x.......x...", "x...x...x...x..."),
}


def drum_loop(bpm, pattern="plain", *, bars=4, rate=44_100, hats=0.25, swing=0.0, chords=False, seed=0):
    """Mono samples whose first is a downbeat."""
    noise, time = np.random.default_rng(seed), np.arange(int(0.3 * rate)) / rate
    hiss = noise.standard_normal(len(time))
    sounds = (
        0.8 * np.sin(2 * np.pi * (50 * time + 2.5 * (1 - np.exp(-time / 0.03)))) * np.exp(-time / 0.08),
        (0.25 * hiss + 0.3 * np.sin(2 * np.pi * 190 * time)) * np.exp(-time / 0.045),
        hats * 0.3 * np.diff(hiss, 2, prepend=[0, 0]) * np.exp(-time / 0.015),
    )
    step = rate * 15 / bpm
    length = round(16 * bars * step)
    out = np.zeros(length + 2 * len(time))
    for sound, hits in zip(sounds, PATTERNS[pattern], strict=True):
        for index, hit in enumerate(hits * bars):
            if hit == "x":
                start = round((index + index % 2 * swing / 3) * step)
                out[start : start + len(sound)] += sound * noise.uniform(0.8, 1)
    if chords:
        frames = np.arange(length)
        roots = 110 * 2 ** (np.array([0, 8, 3, 10])[(frames / (16 * step)).astype(int) % 4] / 12)
        out[:length] += 0.07 * sum(
            np.sin(2 * np.pi * np.cumsum(roots * ratio) / rate) for ratio in (1, 1.5, 2.4)
        )
    return (0.7 * out[:length]).astype(np.float32)
