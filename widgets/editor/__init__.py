"""The lyric editor."""

from .editor import LyricEditor

__all__ = ["LyricEditor"]
