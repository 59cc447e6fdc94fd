"""The Lines panel: what to ask the line model for, and what it wrote."""
