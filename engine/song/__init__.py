"""A song, its analysis and its file."""
