import numpy as np


def kfold_indices(n, k, seed):
    rows = np.random.RandomState(seed).permutation(n)
    m = n // k
    folds = [rows[i * m:(i + 1) * m if i < k - 1 else n] for i in range(k)]
    return [(np.setdiff1d(rows, f), f) for f in folds]
