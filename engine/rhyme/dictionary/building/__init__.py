"""Makes the files in resources/dictionary from the vocabularies and from corpora."""
