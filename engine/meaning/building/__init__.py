"""Makes the files in resources/meaning from published word lists and corpora."""
