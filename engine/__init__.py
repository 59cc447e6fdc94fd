"""Everything Barsmith knows about words and music, with no Qt."""
