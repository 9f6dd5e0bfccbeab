import numpy as np


def kfold_indices(n, k, seed):
    np.random.seed(seed)
    order = np.arange(n)
    np.random.shuffle(order)
    pairs, start = [], 0
    for i in range(k):
        stop = start + n // k + (i < n % k)
        pairs.append((np.r_[order[:start], order[stop:]], order[start:stop]))
        start = stop
    return pairs
