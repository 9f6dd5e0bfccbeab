import numpy as np


def kfold_indices(n, k, seed):
    rng = np.random.default_rng(seed)
    pairs = []
    for i in range(k):
        fold = np.array_split(rng.permutation(n), k)[i]
        pairs.append((np.setdiff1d(np.arange(n), fold), fold))
    return pairs
