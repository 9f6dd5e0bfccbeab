import numpy as np


def kfold_indices(n, k, seed):
    rng = np.random.default_rng(seed)
    folds = np.array_split(np.arange(n), k)
    pairs = []
    for j in rng.permutation(k):
        val = rng.permutation(folds[j])
        pairs.append((np.setdiff1d(np.arange(n), val), val))
    return pairs
