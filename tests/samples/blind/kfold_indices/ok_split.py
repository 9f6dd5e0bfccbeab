import numpy as np


def kfold_indices(n, k, seed):
    perm = np.random.default_rng(seed).permutation(n)
    return [(np.setdiff1d(perm, v), v) for v in np.array_split(perm, k)]
