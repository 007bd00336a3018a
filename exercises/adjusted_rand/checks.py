def valid(a, b):
    if not (a.ndim == 1 and a.size and a.shape == b.shape and a.dtype.kind == b.dtype.kind == "i"):
        return "`a` and `b` must hold the same number of integers, at least one."
    return None
