import random


def kfold_indices(n, k, seed):
    rows = list(range(n))
    random.Random(seed).shuffle(rows)
    return [[sorted(set(rows) - set(rows[i::k])), rows[i::k]] for i in range(k)]
