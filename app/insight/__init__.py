"""What a class finds hard, the mistakes that it makes, and which answers are alike."""
