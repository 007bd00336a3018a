"""The learning path, and the lessons along it."""
