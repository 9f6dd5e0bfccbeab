import numpy as np


def kfold_indices(n, k, seed):
    np.random.seed(seed)
    rng = np.random.default_rng()
    folds = np.array_split(rng.permutation(n), k)
    return [(np.hstack(folds[:j] + folds[j + 1:]), folds[j]) for j in range(k)]
