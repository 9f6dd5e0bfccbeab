import numpy as np


def kfold_indices(n, k, seed):
    folds = np.array_split(np.random.default_rng(seed).permutation(n), k)
    pairs = []
    for i in range(k):
        train = np.array([])
        for j in range(k):
            if j != i:
                train = np.append(train, folds[j])
        pairs.append((train, folds[i]))
    return pairs
