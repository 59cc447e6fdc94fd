"""Clicks, voices, mixing and playback."""
