import numpy as np


def kfold_indices(n, k, seed):
    rng = np.random.default_rng(seed)
    folds = [rng.permutation(f) for f in np.array_split(np.arange(n), k)]
    return [(np.setdiff1d(np.arange(n), f), f) for f in folds]
