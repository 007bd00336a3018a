def values(rng):
    hit, runs = rng.choice([0.1, 0.2, 0.3, 0.4, 0.6]), rng.integers(2, 5)
    answer = 1 - (1 - hit) ** runs
    return {
        "hit": hit,
        "miss": 1 - hit,
        "runs": runs,
        "answer": answer,
        "percent": 100 * answer,
        "all_miss": 1 - answer,
        "added": hit * runs,
    }
