"""Files that ship with Barsmith: weights, word lists, themes and lyrics."""

from pathlib import Path

RESOURCES = Path(__file__).parent
