"""What a round costs, in arithmetic and in memory."""

import numpy as np

from reference.datasets import four_blobs
from reference.figures.pictures import Values, bars, listed
from reference.nearest import BUDGET

ITEM = np.dtype(np.float64).itemsize
LARGE = (1_000_000, 100, 50)


def values() -> Values:
    X, _ = four_blobs()
    n, k, d = LARGE
    gigabytes = {
        "Differences (n, k, d)": n * k * d * ITEM / 1e9,
        "Distances (n, k)": n * k * ITEM / 1e9,
        "The data (n, d)": n * d * ITEM / 1e9,
    }
    return {
        "blobs_n": len(X),
        "blobs_bytes": 4 * X.nbytes,
        "item": ITEM,
        "n": n,
        "k": k,
        "d": d,
        "terms": n * k * d,
        "temporary_gb": gigabytes["Differences (n, k, d)"],
        "distances_gb": gigabytes["Distances (n, k)"],
        "data_gb": gigabytes["The data (n, d)"],
        "pairwise_tb": n * n * ITEM / 1e12,
        "budget_mb": BUDGET / 1e6,
        "chunk_rows": BUDGET // (k * d * ITEM),
        "memory": bars(
            f"Memory at n = {n:,}, k = {k}, d = {d}",
            f"Gigabytes for the differences, the distances and the data: "
            f"{listed(list(gigabytes.values()), 'g')}.",
            list(gigabytes),
            {"Gigabytes": list(gigabytes.values())},
            ("", "Gigabytes"),
        ),
    }
