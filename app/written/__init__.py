"""Written answers: their feedback, marking by a person, disputes, and fetching the model."""
