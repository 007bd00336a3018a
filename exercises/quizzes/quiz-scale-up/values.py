def values(rng):
    seconds, points, clusters = rng.integers(2, 7), rng.choice([4, 5, 10]), rng.integers(2, 4)
    return {
        "seconds": seconds,
        "points": points,
        "clusters": clusters,
        "answer": seconds * points * clusters,
        "quadratic": seconds * points**2 * clusters,
        "points_only": seconds * points,
    }
