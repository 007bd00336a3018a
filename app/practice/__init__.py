"""Answering an exercise of any kind: drafts, submissions, gradings and history."""
