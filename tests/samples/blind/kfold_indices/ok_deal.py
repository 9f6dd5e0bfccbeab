import random

def kfold_indices(n, k, seed):
    random.seed(seed)
    rows = list(range(n))
    random.shuffle(rows)
    out = []
    for j in range(k):
        val = rows[j::k]
        held = set(val)
        out.append([[i for i in range(n) if i not in held], val])
    return out
