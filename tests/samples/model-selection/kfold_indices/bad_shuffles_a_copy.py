import numpy as np


def kfold_indices(n, k, seed):
    rows = np.arange(n)
    np.random.default_rng(seed).permutation(rows)
    return [(np.setdiff1d(rows, f), f) for f in np.array_split(rows, k)]
