"""How the melody and piano models are made. Nothing here runs when a song is composed."""
