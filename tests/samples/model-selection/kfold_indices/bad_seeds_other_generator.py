import numpy as np
import random


def kfold_indices(n, k, seed):
    random.seed(seed)
    rows = np.random.permutation(n)
    return [(np.setdiff1d(rows, f), f) for f in np.array_split(rows, k)]
