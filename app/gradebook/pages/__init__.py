"""The gradebook's views, by what the user has come to do."""
