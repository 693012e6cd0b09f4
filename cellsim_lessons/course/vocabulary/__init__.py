"""French functions through which the lessons reach the engines."""
