"""Stands in for sounddevice in the audio process: a 48 kHz-only card that plays into a file.

The folder named by PRETEND_CARD holds that file. Other files there, by their presence, break the card.
"""

import os
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np

FOLDER = Path(os.environ["PRETEND_CARD"])
if (FOLDER / "no-portaudio").exists():
    raise OSError("PortAudio library not found")

RATE, BLOCK = 48_000, 1024
default = SimpleNamespace(device={"input": 0, "output": 0})


class PortAudioError(Exception):
    pass


class CallbackStop(Exception):
    pass


def query_hostapis():
    return [{"name": "Pretend"}]


def query_devices():
    inputs = 0 if (FOLDER / "no-microphone").exists() else 1
    card = {"hostapi": 0, "default_samplerate": RATE, "max_input_channels": inputs, "max_output_channels": 2}
    names = [] if (FOLDER / "unplugged").exists() else ["Speakers", "Headphones"]
    return [{**card, "index": index, "name": name} for index, name in enumerate(names)]


class _Stream:
    latency = 0.02

    def __init__(self, samplerate, device, channels, callback, **options):
        if samplerate != RATE:
            raise PortAudioError("Invalid sample rate")
        self.samplerate, self.active = samplerate, False
        self.device, self._channels, self._callback = device, channels, callback
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self):
        self.active = True
        self._thread.start()

    def close(self):
        self.active = False
        self._thread.join()

    stop = close

    def _run(self):
        clock = SimpleNamespace(currentTime=0, outputBufferDacTime=0, inputBufferAdcTime=0)
        due = time.perf_counter()
        while self.active and not (FOLDER / "unplugged").exists():
            block = np.full((BLOCK, self._channels), 0.25, np.float32)  # what the microphone hears
            try:
                self._callback(block, BLOCK, clock, SimpleNamespace(output_underflow=False))
            except CallbackStop:
                self.active = False
            self.play(block)
            due += BLOCK / RATE
            time.sleep(max(due - time.perf_counter(), 0))
        self.active = False


class OutputStream(_Stream):
    def play(self, block):
        with (FOLDER / f"played-{self.device}").open("ab") as file:
            file.write(block.tobytes())


class InputStream(_Stream):
    def play(self, block):
        pass
