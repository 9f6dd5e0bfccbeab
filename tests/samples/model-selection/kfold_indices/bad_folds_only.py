import numpy as np


def kfold_indices(n, k, seed):
    return np.array_split(np.random.default_rng(seed).permutation(n), k)
