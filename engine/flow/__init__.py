"""Where syllables fall on the bar."""
