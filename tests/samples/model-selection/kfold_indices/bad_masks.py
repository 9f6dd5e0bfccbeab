import numpy as np


def kfold_indices(n, k, seed):
    labels = np.random.default_rng(seed).permutation(n) % k
    return [(labels != i, labels == i) for i in range(k)]
