import numpy as np


def kfold_indices(n, k, seed):
    idx = np.random.default_rng(seed).permutation(n)
    return [(np.delete(idx, val), val) for val in np.array_split(idx, k)]
