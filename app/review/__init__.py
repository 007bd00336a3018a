"""Spaced review: when each exercise is due again, and how well each topic is known."""
