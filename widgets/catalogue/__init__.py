"""The Catalogue page and its views."""
