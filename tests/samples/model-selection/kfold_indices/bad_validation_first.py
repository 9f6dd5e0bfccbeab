import numpy as np


def kfold_indices(n, k, seed):
    rows = np.random.default_rng(seed).permutation(n)
    return [(f, np.setdiff1d(rows, f)) for f in np.array_split(rows, k)]
