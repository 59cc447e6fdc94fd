"""Mandarin: word boundaries, and the choice among the readings of a character."""
