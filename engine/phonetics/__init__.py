"""From typed text to syllables."""
