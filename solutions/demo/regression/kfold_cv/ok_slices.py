import numpy as np


def kfold_cv(X, y, lam, k):
    n, start, total = len(y), 0, 0.0
    for i in range(k):
        stop = start + n // k + (1 if i < n % k else 0)
        X_train = np.concatenate([X[:start], X[stop:]])
        y_train = np.concatenate([y[:start], y[stop:]])
        residual = y[start:stop] - X[start:stop] @ fit_ridge(X_train, y_train, lam)
        total += residual @ residual / (stop - start)
        start = stop
    return total / k
