"""Turns a recording and its lyrics into a song with its flow as performed, after section 3 of DeepRapper."""
