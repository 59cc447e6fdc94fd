"""Qt views over the engine."""
