"""The course's algorithms in plain NumPy, written to be read.

Throughout, `X` holds n points in d dimensions, one to a row, and `C` holds k centroids.
"""
