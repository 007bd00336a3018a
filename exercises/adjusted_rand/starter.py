import numpy as np


def adjusted_rand(a, b):
    """The adjusted Rand index of two labellings of the same points."""
    # Your code here.
