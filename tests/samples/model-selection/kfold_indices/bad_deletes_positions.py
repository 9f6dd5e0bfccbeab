import numpy as np


def kfold_indices(n, k, seed):
    rows = np.random.default_rng(seed).permutation(n)
    return [(np.delete(rows, f), f) for f in np.array_split(rows, k)]
