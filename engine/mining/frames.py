"""What the acoustic model hears and writes. This much is known without loading it."""

import numpy as np
from numpy.typing import NDArray

REPOSITORY, WEIGHTS = "facebook/wav2vec2-base-960h", "model.safetensors"
RATE, HOP = 16_000, 320
FPS = RATE // HOP
WAVEFORM_FPS = 100  # of the peaks that are kept for drawing
SYMBOLS = "_ etaonihsrdlumwcfgypbvk'xjqz"  # the first is the blank, for a frame in which no letter falls

Emissions = NDArray[np.float32]
"""Log probabilities, frames by `SYMBOLS`."""
