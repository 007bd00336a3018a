"""The bundled k-means course: one folder per exercise, question or lesson."""
