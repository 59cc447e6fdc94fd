"""The Rewrite panel."""
