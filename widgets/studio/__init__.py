"""Studio: the list of songs brought in, and the view that a mined one is reviewed in."""
