"""Your loop stops while the centroids are still moving a little, and points are still changing
clusters. The limit is a total squared movement under 1e-6."""

TOLERANCE = 1e-4
