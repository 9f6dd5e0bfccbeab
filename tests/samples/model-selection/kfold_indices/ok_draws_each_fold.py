import numpy as np


def kfold_indices(n, k, seed):
    rng = np.random.default_rng(seed)
    remaining, pairs = np.arange(n), []
    for left in range(k, 0, -1):
        fold = rng.choice(remaining, len(remaining) // left, replace=False)
        remaining = np.setdiff1d(remaining, fold)
        pairs.append((np.delete(np.arange(n), fold), fold))
    return tuple(pairs)
