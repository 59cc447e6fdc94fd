"""Makes the files in resources/rewrite from dated and labelled corpora."""
