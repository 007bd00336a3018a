"""What the page of a quiz question needs beyond the page that all exercises share."""
