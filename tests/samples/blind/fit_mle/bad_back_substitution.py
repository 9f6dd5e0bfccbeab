import numpy as np


def fit_mle(X, y):
    Q, R = np.linalg.qr(X)
    b = Q.T @ y
    d = X.shape[1]
    w = np.zeros(d)
    for i in reversed(range(d)):
        total = b[i]
        for j in range(i + 1, d):
            total += R[i, j] * w[j]
        w[i] = total / R[i, i]
    return w
