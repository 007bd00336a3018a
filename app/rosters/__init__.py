"""Reading class lists, and importing them into a course."""
