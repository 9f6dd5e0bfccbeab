import numpy as np


def kfold_indices(n, k, seed):
    rng = np.random.default_rng(seed)
    result = []
    for j in range(k):
        parts = np.array_split(rng.permutation(n), k)
        result.append((np.concatenate(parts[:j] + parts[j + 1:]), parts[j]))
    return result
