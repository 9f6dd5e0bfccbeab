import numpy as np


def kfold_indices(n, k, seed):
    np.random.seed(seed)
    rows = np.random.shuffle(np.arange(n))
    return [(np.setdiff1d(rows, rows[i::k]), rows[i::k]) for i in range(k)]
