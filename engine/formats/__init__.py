"""Lyric and music files that other programs read and write."""
