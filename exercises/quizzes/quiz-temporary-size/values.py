import numpy as np


def values(rng):
    n = rng.choice([200_000, 500_000, 1_000_000, 2_000_000])
    k, d = rng.choice([20, 50, 100, 200]), rng.choice([10, 30, 40, 300])
    size = np.broadcast_to(np.float64(0), (n, k, d)).nbytes
    return {
        "n": n,
        "k": k,
        "d": d,
        "size": size,
        "answer": size / 1e9,
        "elements": size / 8e9,
        "single": size / 2e9,
        "distances": size / d / 1e9,
        "binary": size / 2**30,
    }
