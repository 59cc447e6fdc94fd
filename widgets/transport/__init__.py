"""The controls in the top bar: play, loop, record, tempo, groove and mixer."""

from .bar import TransportBar

__all__ = ["TransportBar"]
