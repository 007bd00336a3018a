"""Your labels are right while the data are small, but you hold too many differences at once. For r
rows they take r × k × d × 8 bytes, and `sqdist` builds them too."""


def nearest_chunked(X, C):
    return sqdist(X, C).argmin(axis=1)
