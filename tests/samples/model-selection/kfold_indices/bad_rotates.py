import numpy as np


def kfold_indices(n, k, seed):
    rows = np.roll(np.arange(n), np.random.default_rng(seed).integers(n))
    return [(np.setdiff1d(rows, f), f) for f in np.array_split(rows, k)]
