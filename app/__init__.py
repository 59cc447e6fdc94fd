"""Entry points, the main window and the worker processes."""
