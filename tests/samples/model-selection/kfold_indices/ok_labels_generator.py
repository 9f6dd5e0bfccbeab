import numpy as np


def kfold_indices(n, k, seed):
    labels = np.random.RandomState(seed).permutation(np.arange(n) % k)
    for fold in range(k):
        yield np.flatnonzero(labels != fold), np.flatnonzero(labels == fold)
