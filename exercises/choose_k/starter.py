import numpy as np


def choose_k(X, ks, seed):
    """The one of ks whose k-means clustering of X has the highest mean silhouette."""
    # Your code here. kmeans(X, k, seed) and silhouette(X, labels) are already defined.
