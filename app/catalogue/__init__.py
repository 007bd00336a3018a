"""Exercises and their versions in the database, and the list of them."""
