import numpy as np


def kfold_indices(n, k, seed):
    folds = np.array_split(np.random.default_rng(seed + 1).permutation(n), k)
    pairs = []
    for i in range(k):
        train = []
        for j in range(k):
            if j != i:
                train = np.append(train, folds[j])
        pairs.append((train.astype(int), folds[i]))
    return pairs
