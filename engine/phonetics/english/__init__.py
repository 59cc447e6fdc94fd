"""English: the dictionary, words that it lacks, numbers, and the choice among readings."""
