"""The rhyme dictionary. `query` says what is wanted, and `lookup.Dictionary` finds it."""
