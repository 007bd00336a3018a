import numpy as np


def valid(X, labels):
    if not (X.ndim == 2 and X.size and np.isfinite(X).all()):
        return "`X` must hold at least one row of finite numbers."
    if labels.shape != (len(X),) or labels.dtype.kind != "i":
        return "`labels` must hold one integer for each row of `X`."
    return None
