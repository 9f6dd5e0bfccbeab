import numpy as np


def kfold_indices(n, k, seed):
    order = np.argsort(np.random.RandomState(seed).rand(n))
    folds = sorted((np.sort(f) for f in np.array_split(order, k)), key=min)
    return list(zip([np.setdiff1d(order, f) for f in folds], folds))
