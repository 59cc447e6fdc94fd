"""From a poem or lyric to a sung demo, after LingGe. docs/compose.md maps the paper to these modules."""
