"""Exercise folders and answers in, reports out. Knows nothing of the web or of any subject."""
