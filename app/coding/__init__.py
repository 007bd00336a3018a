"""What code exercises add to practice: runs, own inputs, uploads and the solution."""
