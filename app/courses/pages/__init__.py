"""Pages beside the list of courses and their settings, a blueprint for each group."""
