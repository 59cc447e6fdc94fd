"""Scoring, detecting and looking up rhymes."""
