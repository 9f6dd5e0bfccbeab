import numpy as np


def kfold_indices(n, k, seed):
    np.random.seed(seed)
    fold = np.arange(n) % k
    np.random.shuffle(fold)
    print("sizes", np.bincount(fold))
    return [(np.where(fold != j)[0], np.where(fold == j)[0]) for j in range(k)]
