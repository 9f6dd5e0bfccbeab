import numpy as np


def kfold_indices(n, k, seed):
    idx = np.random.RandomState(seed).permutation(n)
    size = n // k
    pairs = []
    for j in range(k):
        lo = j * size
        hi = n if j == k - 1 else lo + size
        pairs.append((np.concatenate([idx[:lo], idx[hi:]]), idx[lo:hi]))
    return pairs
