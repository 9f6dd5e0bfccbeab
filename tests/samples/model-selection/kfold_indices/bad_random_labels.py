import numpy as np


def kfold_indices(n, k, seed):
    labels = np.random.default_rng(seed).integers(k, size=n)
    return [(np.where(labels != i)[0], np.where(labels == i)[0]) for i in range(k)]
