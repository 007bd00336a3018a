import numpy as np


def pca(X, m):
    """The (n, m) coordinates of the centred rows of X along the m leading components."""
    # Your code here.
