import numpy as np
import math
from scipy.linalg import cho_factor, cho_solve


def kfold_cv(X, y, lam, k):
    n, start, total = len(y), 0, 0.0
    for left in range(k, 0, -1):
        val = range(start, start + math.ceil((n - start) / left))
        tr = [i for i in range(n) if i not in val]
        w = cho_solve(cho_factor(X[tr].T @ X[tr] + lam * np.eye(X.shape[1])), X[tr].T @ y[tr])
        total += sum((y[i] - X[i] @ w) ** 2 for i in val) / len(val)
        start = val.stop
    return total / k
