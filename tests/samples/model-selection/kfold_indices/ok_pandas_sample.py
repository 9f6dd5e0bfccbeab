import pandas as pd


def kfold_indices(n, k, seed):
    order = pd.Series(range(n)).sample(frac=1, random_state=seed).index
    folds = [order[i * n // k:(i + 1) * n // k] for i in range(k)]
    return [(order.difference(fold), fold) for fold in folds]
