def values(rng):
    count, mean, shift = rng.choice([4, 9, 19]), rng.integers(2, 10), rng.integers(10, 25)
    outlier = mean + shift * (count + 1)
    return {
        "count": count,
        "total": count + 1,
        "mean": mean,
        "outlier": outlier,
        "answer": (count * mean + outlier) / (count + 1),
        "halfway": (mean + outlier) / 2,
        "shift": shift,
    }
