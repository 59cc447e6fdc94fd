"""The flow lane: one line's syllables as blocks on the bar, over the beat's waveform."""

from .lane import FlowLane

__all__ = ["FlowLane"]
