import numpy as np


def kfold_indices(n, k, seed):
    rows = np.random.RandomState(seed).permutation(n)
    m = n // k
    return [(np.r_[rows[:i * m], rows[(i + 1) * m:]], rows[i * m:(i + 1) * m]) for i in range(k)]
