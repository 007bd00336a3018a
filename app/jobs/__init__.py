"""The queue of work for grading processes, and what runs it."""
