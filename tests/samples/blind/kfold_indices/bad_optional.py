import numpy as np


def kfold_indices(n, k, seed=None):
    if seed:
        np.random.seed(seed)
    idx = np.random.permutation(n)
    return [(np.setdiff1d(idx, v), v) for v in np.array_split(idx, k)]
