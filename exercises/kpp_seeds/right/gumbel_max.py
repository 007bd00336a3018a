def kpp_seeds(X, k, rng):
    drawn = [rng.gumbel(size=len(X)).argmax()]
    while len(drawn) < k:
        with np.errstate(divide="ignore"):
            logits = np.log(sqdist(X, X[drawn]).min(axis=1))
        drawn.append((logits + rng.gumbel(size=len(X))).argmax())
    return X[drawn]
