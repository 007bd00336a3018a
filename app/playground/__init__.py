"""The k-means playground. The server computes every trace, and the browser only draws it."""
