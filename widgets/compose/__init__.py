"""The Compose page: the choices, the lyric's phrases, and a piano roll."""
